// The frontier: bitmask backtracking over batches of states, with no unpredictable branch.
#ifndef NQ_KERNEL_FRONTIER_H
#define NQ_KERNEL_FRONTIER_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
  FRONTIER_MAX_ROWS = 32,
  // States gathered at a depth before it is expanded. Longer batches waste fewer lanes, and
  // shorter ones keep the busy depths in the first-level cache.
  FRONTIER_BATCH = 256,
  // A depth is below one batch when it is fed, and a pass feeds it at most a batch. The rest is
  // room for a whole vector to be stored at the end.
  FRONTIER_CAPACITY = 2 * FRONTIER_BATCH + 16,
};

// What earlier queens have taken: a bit for each column and each diagonal in both directions.
typedef struct {
  uint32_t columns, sums, diffs;
} Taken;

// Square j of this row lies on diagonals j + sum_shift and j + diff_shift.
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

// A whole board has 63 diagonals each way. Only the 32 that cross the current row are kept, so the
// shifts are 0 and the diagonals roll by one place from each row to the next.
static inline Taken rolled(Taken taken) {
  return (Taken){taken.columns, taken.sums >> 1, taken.diffs << 1};
}

typedef struct {
  uint32_t columns[FRONTIER_CAPACITY], sums[FRONTIER_CAPACITY], diffs[FRONTIER_CAPACITY];
  uint32_t safe[FRONTIER_CAPACITY]; // the squares of this depth's row that are still to be tried
  size_t count;
} FrontierLevel;

// The caller sets the first three fields.
typedef struct {
  uint32_t allowed[FRONTIER_MAX_ROWS]; // in consecutive rows
  int row_count;                       // at least 1
  const atomic_bool *stop; // once set, the search ends early and its result means nothing
  // Both grow by at most one a clock cycle, so 64 bits last for a century.
  uint64_t leaves, nodes;
  FrontierLevel levels[FRONTIER_MAX_ROWS];
} Frontier;

#endif
