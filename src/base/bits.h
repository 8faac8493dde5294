// A word often stands for a set, with a bit for each member.
#ifndef NQ_BASE_BITS_H
#define NQ_BASE_BITS_H

#include <stdint.h>

// Gives a word with the lowest `count` bits set, for a count of 0 to 64.
static inline uint64_t low_bits(int count) { return count ? UINT64_MAX >> (64 - count) : 0; }

#endif
