// These random numbers are repeatable: the same seed gives the same numbers on every machine.
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include "base/wide.h"

// This is the finaliser of SplitMix64 (Steele, Lea and Flood).
static inline uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

// This is the generator SplitMix64.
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

// Gives a number from 0 to bound - 1. Their chances are equal to within bound / 2^64.
static inline uint64_t generate_below(Generator *generator, uint64_t bound) {
  return (uint64_t)((uint128)generate_bits(generator) * bound >> 64);
}

// Gives a number that is at least 0, and less than 1.
static inline double generate_fraction(Generator *generator) {
  return (double)(generate_bits(generator) >> 11) * 0x1p-53;
}

// Gives one place of a seeded permutation of 0 to size - 1, which takes no memory. Its first K
// places are a random sample.
uint64_t shuffled(uint64_t position, uint64_t size, uint64_t seed);

#endif
