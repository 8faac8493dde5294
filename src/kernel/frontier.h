// The frontier is the usual bitmask backtracking, arranged for vectors. Each depth of the search
// holds a batch of states, and one pass advances them all, so no branch depends on a single state.
#ifndef NQ_KERNEL_FRONTIER_H
#define NQ_KERNEL_FRONTIER_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
  FRONTIER_MAX_ROWS = 32,
  // A depth gathers so many states before it is expanded. Longer batches waste fewer lanes, and
  // shorter ones keep the busy depths in the first-level cache.
  FRONTIER_BATCH = 256,
  // A depth receives states only while it holds less than a batch, and one pass adds at most a
  // batch. The other 16 entries let a whole vector be stored at the end.
  FRONTIER_CAPACITY = 2 * FRONTIER_BATCH + 16,
};

// These masks have a bit for each line that earlier queens have taken: the columns, the diagonals
// of constant row + column, and those of constant row - column.
typedef struct {
  uint32_t columns, sums, diffs;
} Taken;

// This is one row of a search. Bit j of `allowed` is its square j, which lies on the diagonals j +
// sum_shift and j + diff_shift.
typedef struct {
  uint32_t allowed;
  uint32_t sum_shift, diff_shift;
} SearchRow;

static inline uint32_t safe_in_row(Taken taken, SearchRow row) {
  return row.allowed &
         ~(taken.columns | taken.sums >> row.sum_shift | taken.diffs >> row.diff_shift);
}

static inline Taken with_queen(Taken taken, SearchRow row, uint32_t square) {
  return (Taken){taken.columns | square, taken.sums | square << row.sum_shift,
                 taken.diffs | square << row.diff_shift};
}

// Moves on to the next row of a whole board. That has up to 63 diagonals in each direction, so only
// the 32 that cross the current row are kept. A row's shifts are then 0, and the masks move by one
// bit from each row to the next.
static inline Taken rolled(Taken taken) {
  return (Taken){taken.columns, taken.sums >> 1, taken.diffs << 1};
}

typedef struct {
  uint32_t columns[FRONTIER_CAPACITY], sums[FRONTIER_CAPACITY], diffs[FRONTIER_CAPACITY];
  // These are the squares of this depth's row that each state has yet to try.
  uint32_t safe[FRONTIER_CAPACITY];
  size_t count;
} FrontierLevel;

// The caller sets the first three fields.
typedef struct {
  uint32_t allowed[FRONTIER_MAX_ROWS]; // These are the allowed squares of consecutive rows.
  int row_count;                       // There must be at least one row.
  const atomic_bool *stop; // Once this is set, the search ends early and its result means nothing.
  // These two counters grow by at most one each clock cycle, so 64 bits last for a century.
  uint64_t leaves, nodes;
  FrontierLevel levels[FRONTIER_MAX_ROWS];
} Frontier;

#endif
