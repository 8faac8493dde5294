// The counter's choices of method and of how to spend memory, each fitted to measurements. None of
// them changes a unit's value.
#ifndef NQ_ENGINE_SPLIT_TUNING_H
#define NQ_ENGINE_SPLIT_TUNING_H

#include "engine/split/quarter.h"
#include "engine/split/team.h"

// A thread's budget: what it needs, and what it can put to use.
size_t least_bytes_for(const SplitBoard *board);
size_t most_bytes_for(const SplitBoard *board);
// Of huge pages for its buffers. 0 if it is to use none.
size_t region_bytes_for(const SplitBoard *board, const Counter *counter);

// Whether to slice a team with quarters of so many rows. If not, it is searched.
bool suits_slicing(int one, int other);
static inline bool is_sliced(const Team *team) {
  return suits_slicing(team->queens.pooled, team->queens.streamed);
}
Parity rows_to_pool(const SplitBoard *board, const Box *box, Colour colour);
bool suits_sliding(const SplitBoard *board, const Box *box, Colour colour);
// How many column sets of that size to list together, sharing their partial placements.
size_t batch_sets_for(const SplitBoard *board, int size);
// Summaries have the longest diagonals.
static inline int summary_shift_for(const SplitBoard *board) {
  return board->n > 16 ? (board->n - 16) / 2 : 0;
}
bool overflows_cache(size_t cells);

// The arrays go by Axis.
typedef struct {
  size_t stream_sets[2], pool_sets[2]; // in each
  size_t slot_cells;                   // a stream's groups, rounded up to whole vectors
  size_t likely_pool, full_pool;       // placements. A full pool takes no more row sets
  double sparse_steps;                 // a block with fewer for each group counts as sparse
} SliceSizes;

typedef enum { FOR_TALLY, FOR_SQUARES } PoolUse;

SliceSizes slice_sizes_for(const SplitBoard *board, const Counter *counter, PoolUse use,
                           const SetList pooled[2], const SetList streamed[2]);

bool tables_fit(const SplitBoard *board, const Team teams[2], const Counter *counter);
// The list to halve when they do not. It has more than one member, if any has.
MemberList *list_to_cut(Box *box, const Team teams[2]);

#endif
