// These functions choose how a box is counted, and how a thread spends its memory. Each was fitted
// to measurements, and none of them changes a unit's value.
#ifndef NQ_ENGINE_SPLIT_TUNING_H
#define NQ_ENGINE_SPLIT_TUNING_H

#include "engine/split/quarter.h"
#include "engine/split/team.h"

// A thread needs at least the first amount of memory, and has no use for more than the second.
size_t least_bytes_for(const SplitBoard *board);
size_t most_bytes_for(const SplitBoard *board);
// A thread that only helps with inner loops needs this much. It is 0 where it does not pay to give
// the rest of its memory to others.
size_t helper_bytes_for(const SplitBoard *board);
// Gives the size of the region of huge pages for a thread's buffers, or 0 if it should have none.
size_t region_bytes_for(const SplitBoard *board, const Counter *counter);

bool can_be_sliced(Queens queens);
// Tells whether to tally a team by the forward search. If not, it is sliced.
bool suits_search(const SplitBoard *board, const Box *box, Colour colour);
Parity rows_to_pool(const SplitBoard *board, const Box *box, Colour colour);
bool suits_sliding(const SplitBoard *board, const Box *box, Colour colour);
// Tells how many column sets of this size to list together, so that they share partial placements.
size_t batch_sets_for(const SplitBoard *board, int size);
// A summary has room for only some diagonals. This shift selects the longest, which clash most.
static inline int summary_shift_for(const SplitBoard *board) {
  return board->n > 16 ? (board->n - 16) / 2 : 0;
}
bool overflows_cache(size_t cells);
// Gives the `capacity` of a ForwardSearch.
size_t search_capacity_for(const SplitBoard *board, const Counter *counter);

typedef struct {
  // One stream and one pool each hold this many sets. The arrays are indexed by Axis.
  size_t stream_sets[2], pool_sets[2];
  // A slot has a cell for each of a stream's groups, rounded up to whole vectors.
  size_t slot_cells;
  // A pool is likely to hold the first number of placements. At the second it takes no more sets.
  size_t likely_pool, full_pool;
  // A block is sparse if it has fewer steps than this for each group.
  double sparse_steps;
} SliceSizes;

typedef enum { FOR_TALLY, FOR_SQUARES } PoolUse;

// The thread's tables may take `table_bytes` meanwhile.
SliceSizes slice_sizes_for(const SplitBoard *board, const Counter *counter, size_t table_bytes,
                           PoolUse use, const SetList pooled[2], const SetList streamed[2]);

// Gives the memory for a box's tables. The pool may have what they and the stream leave.
size_t table_bytes_for(const SplitBoard *board, const Team teams[2], const Counter *counter);
bool tables_fit(const SplitBoard *board, const Team teams[2], const Counter *counter);
// Chooses the list to halve when the tables do not fit. Gives null if no list has two members.
MemberList *list_to_cut(Box *box, const Team teams[2]);

#endif
