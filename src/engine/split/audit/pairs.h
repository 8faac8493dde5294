// For an audit's recount, this lists placements of queens on squares of one colour. It then counts
// the pairs, one from each of two lists, that share no diagonal.
#ifndef NQ_ENGINE_SPLIT_AUDIT_PAIRS_H
#define NQ_ENGINE_SPLIT_AUDIT_PAIRS_H

#include "base/buffer.h"
#include "engine/engine.h"
#include "engine/split/plan/unit.h"

typedef struct {
  // Bit i stands for diagonal 2i or 2i + 1, since a colour has only one of the two.
  uint32_t sums, diffs;
  uint32_t label;
} Listed;

// It must be zeroed before its first use.
typedef struct {
  Buffer memory;
  size_t count;
  bool failed; // Memory ran out, so the list is incomplete.
} PlacementList;

// Appends every placement of one queen on each of these rows and columns.
void list_placements(PlacementList *list, const SplitBoard *board, uint32_t rows, uint32_t columns,
                     uint32_t label);

// Sorts a list into the order that count_pairs() needs for `many`.
void order_placements(PlacementList *list, int n);

// Each pair adds 1 to the cell whose index is the sum of its two labels. order_placements() must
// have sorted `many`. The result is NQ_ERROR_CHECK if a cell overflows.
nq_status count_pairs(const Counter *counter, int n, const PlacementList *many,
                      const PlacementList *few, uint32_t *cells, Buffer *scratch);

#endif
