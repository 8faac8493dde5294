// This predicts how long the split's units take. It is a fit to measurements and may change,
// because it has no say in what a unit is. The counters also use it to share out their memory.
#ifndef NQ_ENGINE_SPLIT_PLAN_COST_H
#define NQ_ENGINE_SPLIT_PLAN_COST_H

#include "engine/split/plan/unit.h"

// Estimates how many placements there are on one choice of `rows` rows and as many columns, in the
// quarter of the board that has the fewest blocked squares.
double placements_per_set(const SplitBoard *board, int rows);

// This describes some boxes that are alike enough to share one prediction.
typedef struct {
  int sizes[2];             // These are the sizes of their sets, indexed by Parity.
  double cells;             // Each box has so many cells.
  double odd_columns_share; // Each box has this fraction of all the odd column sets of that size.
  // If a box is shaped for a search of this Colour's team, that goes through so many row sets.
  size_t searched_row_sets[2];
} BoxKind;

// Returns the predicted time for each cell, in nanoseconds of one core.
double cell_cost(const SplitBoard *board, BoxKind kind);

#define BOX_COST 20000.0 // A box takes so many nanoseconds, besides the time for its cells.

#endif
