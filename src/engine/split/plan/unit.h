// What a plan hands to the colour split's counters: which solutions a unit has, and their weights.
//
// A cell is a choice of four sets: the even rows, odd rows, even columns and odd columns that the
// light queens take. A box is four lists of sets, and has a cell for each choice of one from each.
// A unit's value is the sum, over the cells of its boxes, of weight times solutions.
//
// The counters rely on two things. In every box, the even sets of both axes have one size, and the
// odd sets its odd_size_for(). A cell's weight is under 2^9, and whole however many sets tie.
#ifndef NQ_ENGINE_SPLIT_PLAN_UNIT_H
#define NQ_ENGINE_SPLIT_PLAN_UNIT_H

#include "engine/split/plan/board.h"

enum { SPLIT_DIVISOR = 12 }; // a weight is shared between up to four ties

// A set in a list. A cell and its transpose have the same solutions, so ranks pick one of them: a
// cell counts only if a set of its rows has the top rank, and shares its weight among the sets that
// tie for that. Rank 0 is for sets that take no part in this.
typedef struct {
  LineSet set;
  uint8_t weight;
  uint32_t rank;
} Member;

typedef struct {
  const Member *members;
  size_t count;
} MemberList;

typedef struct {
  MemberList lists[2][2]; // by Axis and Parity. Each has sets of one size, in order of rank
  unsigned weight;
} Box;

// Its lists point into the plan or into its own room, so it cannot be copied.
typedef struct {
  const SplitBoard *board;
  int box_count;
  Box boxes[2];
  Member room[2][2][HALF_MAX];
} SplitUnit;

// `rows` and `columns` go by Parity.
static inline unsigned cell_weight(const Box *box, const Member rows[2], const Member columns[2]) {
  uint32_t top = rows[EVEN].rank > rows[ODD].rank ? rows[EVEN].rank : rows[ODD].rank;
  unsigned weight = box->weight, ties = 0;
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    if (columns[parity].rank > top) return 0;
    weight *= (unsigned)rows[parity].weight * columns[parity].weight;
    ties += (unsigned)(rows[parity].rank == top) + (columns[parity].rank == top);
  }
  return top ? weight / ties : weight;
}

static inline MemberList list_part(MemberList list, size_t from, size_t to) {
  return (MemberList){list.members + from, to - from};
}

static inline double box_cells(const Box *box) {
  return (double)(box->lists[ROWS][EVEN].count * box->lists[ROWS][ODD].count) *
         (double)(box->lists[COLUMNS][EVEN].count * box->lists[COLUMNS][ODD].count);
}

// How many queens of a colour the box has on the rows of one parity.
static inline int queens_in(const SplitBoard *board, const Box *box, Colour colour, Parity parity) {
  return set_size(set_for(colour, board, ROWS, parity, box->lists[ROWS][parity].members[0].set));
}

// Where a stretch ends that starts at place `from` in one of a box's lists. Its members all have
// the same effect on the weight of a cell. The box has cells.
size_t stretch_end(const Box *box, Axis axis, Parity parity, size_t from);

// The PlanRules.fingerprint of a SplitUnit.
uint64_t split_fingerprint(const void *description);

#endif
