// The counter's choices of method and of how to spend memory, each fitted to measurements. None of
// them changes a unit's value.
#ifndef NQ_ENGINE_SPLIT_TUNING_H
#define NQ_ENGINE_SPLIT_TUNING_H

#include "engine/split/quarter.h"
#include "engine/split/team.h"

// A thread's budget: what it needs, and what it can put to use.
size_t least_bytes_for(const SplitBoard *board);
size_t most_bytes_for(const SplitBoard *board);

// Whether to slice a team with quarters of so many rows. If not, it goes on the frontier.
bool suits_slicing(int one, int other);
static inline bool is_sliced(const Team *team) {
  return suits_slicing(team->pooled_queens, team->streamed_queens);
}
Parity rows_to_pool(const SplitBoard *board, const Box *box, Colour colour);
Sliding sliding_for(const SplitBoard *board, const Box *box, const Team *team, Axis axis);
// A multiple of the kernel's group_step.
size_t band_sets_for(const SplitBoard *board, const Team *team, size_t streamed_sets,
                     const Counter *counter);
// How many column sets of that size to list together, sharing their partial placements.
size_t batch_sets_for(const SplitBoard *board, int size);
// Summaries have the longest diagonals.
static inline int summary_shift_for(const SplitBoard *board) {
  return board->n > 16 ? (board->n - 16) / 2 : 0;
}
// See SlicedTally.
size_t sparse_below(const SplitBoard *board, const Team *team, size_t groups);
bool overflows_cache(size_t cells);

// A pool takes so many column sets with each row set, until it has `full` placements.
typedef struct {
  size_t column_sets, full;
  size_t room; // for the placements that it is likely to get
} PoolSize;

PoolSize pool_size_for(const SplitBoard *board, const Team *team, size_t row_sets,
                       size_t column_sets, size_t budget);
// For counts by square: how many choices of a row set and a column set go in one pool.
size_t credited_slots_for(const SplitBoard *board, const Team *team, size_t band_sets,
                          size_t budget);

// The step that goes through a count in the fewest equal parts of at most `most`.
static inline size_t even_step(size_t count, size_t most) {
  size_t parts = (count + most - 1) / most;
  return (count + parts - 1) / parts;
}

bool tables_fit(const SplitBoard *board, const Team teams[2], const Counter *counter);
// The list to halve when they do not. It has more than one member, if any has.
List *list_to_cut(Box *box, const Team teams[2]);

#endif
