// These are the lists from which the plan split-1 makes its units: the sets of lines that the
// queens on light squares may take. Stored records depend on their order, so it must never change.
#ifndef NQ_ENGINE_SPLIT_PLAN_FAMILIES_H
#define NQ_ENGINE_SPLIT_PLAN_FAMILIES_H

#include "engine/split/plan/board.h"

// A family's sets are sorted by size, then rank, then value. Those of size k begin at start[k].
typedef struct {
  size_t start[HALF_MAX + 2];
  LineSet *sets;
} Family;

// Each array is indexed by the parity of the lines. Where a symmetry makes several sets equivalent,
// only one is listed. On an even board, a set of rows stands for all its rotations.
typedef struct {
  Family rows[2], columns[2];
} Families;

// Returns false if memory runs out.
bool families_init(Families *families, const SplitBoard *board);
void families_release(Families *families);
SetList family_of_size(const Family *family, int size);

// The ranks of row sets and column sets are compared, so that only one of a solution and its
// transpose is counted. On an even board, a set's rank is the least set of the same size that
// rotation, reversal and complement lead to. On other boards it is the set itself.
LineSet rank_of(const SplitBoard *board, LineSet set);

// Only the first `limit` sets of a list are combined with a given set of even rows. Those from
// `tied` on have the same rank as that set.
typedef struct {
  size_t tied, limit;
} Cutoff;

Cutoff cutoff_of(const SplitBoard *board, SetList list, int parity, LineSet even_rows);

typedef struct {
  size_t from, to;
} Range;

static inline size_t parts_needed(size_t count, size_t most) { return (count + most - 1) / most; }
// Cuts a range into `parts` nearly equal parts, and returns one of them.
Range part_of(Range whole, size_t part, size_t parts);
// Works like part_of(), but moves each cut down to the first set of its rank. A part may then be
// empty.
Range part_in_ranks(const SplitBoard *board, SetList list, Range whole, size_t part, size_t parts);

// Returns 2 for an even set of an odd board that also stands for its reverse, and otherwise 1.
static inline unsigned mirror_weight(const SplitBoard *board, LineSet set) {
  return board->scheme == ODD_BOARD && reversed(set, (board->n + 1) / 2) != set ? 2 : 1;
}

#endif
