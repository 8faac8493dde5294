// Backtracking with forward checking, over the rows of one quarter. A state has a mask of the safe
// squares in each row that is left, so it dies as soon as any of those rows has none.
#ifndef NQ_KERNEL_FORWARD_H
#define NQ_KERNEL_FORWARD_H

#include "kernel/frontier.h"

enum {
  FORWARD_MAX_ROWS = 16,
  FORWARD_MAX_FIELDS = FORWARD_MAX_ROWS + 2, // an even number
  FORWARD_MOST_BATCH = 1024,
  // A level is worked once it has a batch, so it holds under two. The slack is for stores of whole
  // vectors, and keeps the arrays out of each other's cache sets.
  FORWARD_SLACK = 96,
  FORWARD_CAPACITY = 2 * FORWARD_MOST_BATCH + FORWARD_SLACK,
  // Of all the levels: each has up to two more than the rows that it has left.
  FORWARD_ALL_FIELDS = FORWARD_MAX_ROWS * (FORWARD_MAX_ROWS + 5) / 2,
  FORWARD_COUNTS = 1 << 15,
};

// The states that have so many rows left. Each is 16-bit fields: field 0 has the free columns, and
// field k the safe squares of the kth row from the end. So a state gets shorter as the search goes
// deeper. The kernel lays them out.
typedef struct {
  uint16_t *states;
  // For each field, 1 + 2^d and 2^(16 - d), where its row is d squares on from the next to be
  // filled. A queen's bit times these gives, in the low and the high half, what she attacks there.
  uint16_t leftwards[FORWARD_MAX_FIELDS], rightwards[FORWARD_MAX_FIELDS];
  size_t count;
} ForwardLevel;

// The sets of one size differ in more than their lowest bit, so that is left out.
static inline size_t forward_place(uint32_t columns) { return (~columns & 0xFFFF) >> 1; }

// The caller sets all but the levels and their states.
typedef struct {
  SearchRow rows[FORWARD_MAX_ROWS]; // in any order. Their sum_shifts differ, by under 16
  int row_count;                    // at least 1
  const atomic_bool *stop;          // once set, the search ends early and its result means nothing
  // By the forward_place() of its columns, each placement adds 1 to a count of 40 bits. The low
  // bytes are kept apart, so that they stay in the first-level cache.
  uint8_t low_counts[FORWARD_COUNTS];
  uint32_t high_counts[FORWARD_COUNTS];
  ForwardLevel levels[FORWARD_MAX_ROWS + 1]; // by the rows left
  _Alignas(64) uint16_t states[FORWARD_ALL_FIELDS * FORWARD_CAPACITY];
} ForwardSearch;

#endif
