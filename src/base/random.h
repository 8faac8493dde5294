// Repeatable randomness: the same seed gives the same numbers on every machine.
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include "base/wide.h"

// The finaliser of SplitMix64 (Steele, Lea and Flood).
static inline uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

// SplitMix64 itself.
typedef struct {
  uint64_t state;
} Generator;

// Each seed has many streams, so that every task can have its own.
static inline Generator generator_for(uint64_t seed, uint64_t stream) {
  return (Generator){mix(mix(~seed) + stream)};
}

static inline uint64_t generate_bits(Generator *generator) {
  return mix(generator->state += UINT64_C(0x9e3779b97f4a7c15));
}

// From 0 up to the bound, evenly to within bound / 2^64.
static inline uint64_t generate_below(Generator *generator, uint64_t bound) {
  return (uint64_t)((uint128)generate_bits(generator) * bound >> 64);
}

// From 0 up to 1.
static inline double generate_fraction(Generator *generator) {
  return (double)(generate_bits(generator) >> 11) * 0x1p-53;
}

// A seeded permutation of 0 to size - 1, in no memory: its first K values are a random sample.
uint64_t shuffled(uint64_t position, uint64_t size, uint64_t seed);

#endif
