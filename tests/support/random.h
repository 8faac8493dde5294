// Seeded random numbers, the same on every machine.
#ifndef NQ_TESTS_SUPPORT_RANDOM_H
#define NQ_TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint32_t random_bits(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (uint32_t)(*state >> 32);
}

static inline int random_below(uint64_t *state, int bound) {
  return (int)((uint64_t)random_bits(state) * (uint64_t)bound >> 32);
}

// `size` of the lowest `width` bits.
static inline uint32_t random_set(uint64_t *state, int width, int size) {
  uint32_t set = 0;
  while (__builtin_popcount(set) < size) set |= 1U << random_below(state, width);
  return set;
}

#endif
