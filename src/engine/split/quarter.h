// A quarter: some rows of one parity, and the columns of one parity. Its square j is column
// 2j + parity. A colour's queens stand on two quarters, which meet only in their diagonals.
#ifndef NQ_ENGINE_SPLIT_QUARTER_H
#define NQ_ENGINE_SPLIT_QUARTER_H

#include "engine/split/plan.h"
#include "kernel/frontier.h"
#include "kernel/sliced.h"

// Rows and diagonals count from the quarter's own origin, so that quarters of the same shape have
// the same placements wherever they lie on an open board.
typedef struct {
  LineSet shape;
  int row_count, width, diagonals;
  SearchRow rows[HALF_MAX]; // centre first, where squares are scarcest
  SlicedRow origin;         // what to add to its diagonals to get the board's
} Quarter;

Quarter quarter_of(const OpenBoard *board, uint32_t rows, int column_parity);
// The same rows with the board's numbering of diagonals.
Quarter quarter_on_board(Quarter quarter);

// A team's sets of columns: the plan's list, with `flip` making complements for the second team.
typedef struct {
  const LineSet *sets;
  size_t count;
  LineSet flip;
} Columns;

typedef struct {
  uint32_t sums, diffs;
  uint32_t squares; // as in a Stream, if the rows are few enough for one
  uint32_t set;     // its place in the Columns
} Placement;

// A growing array, to be used again and again.
typedef struct {
  Placement *items;
  size_t count, capacity;
} Placements;

// Replaces `found` by every placement on each of the sets in turn. False when out of memory.
bool find_placements(const Quarter *quarter, Columns columns, Placements *found);

static inline Signature signature_of(const Placement *placement, int diagonals) {
  int skipped = diagonals > 16 ? (diagonals - 16) / 2 : 0;
  return (placement->sums >> skipped & 0xFFFF) | placement->diffs >> skipped << 16;
}

#endif
