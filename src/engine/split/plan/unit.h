// This is how a plan describes a unit of work to the colour split's counters: which solutions the
// unit has, and what each weighs.
//
// A cell is a choice of four sets: the even rows, odd rows, even columns and odd columns that the
// queens on light squares take. A box is four lists of sets, and has a cell for each choice of one
// set from each list. A unit's value is the sum, over the cells of its boxes, of the cell's weight
// times its number of solutions.
//
// The counters rely on two things. First, in every box the even sets of both axes have one size,
// and the odd sets have the size that odd_size_for() gives. Second, a cell's weight is under 2^9,
// and is an integer however many sets tie for the top rank.
#ifndef NQ_ENGINE_SPLIT_PLAN_UNIT_H
#define NQ_ENGINE_SPLIT_PLAN_UNIT_H

#include "engine/split/plan/board.h"

// Weights are scaled by 12, so that they can be divided among up to four ties.
enum { SPLIT_DIVISOR = 12 };

// A member is one set in a box's list. A cell and its transpose have equally many solutions, so
// ranks pick one of the two. A cell counts only if one of its row sets has the highest rank of its
// four sets, and its weight is divided by how many sets tie for that rank. A set of rank 0 takes no
// part in this.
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
  // The lists are indexed by Axis and Parity. Each has sets of one size, in order of rank.
  MemberList lists[2][2];
  unsigned weight;
  // The plan has shaped the box for a forward search of this Colour's team. That changes no value.
  bool is_searched[2];
} Box;

// A unit's lists point into the plan or into its own `room`, so it must not be copied.
typedef struct {
  const SplitBoard *board;
  int box_count;
  Box boxes[2];
  Member room[2][2][HALF_MAX];
} SplitUnit;

// `rows` and `columns` are indexed by Parity.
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

// Returns how many queens of a colour the box has on the rows of one parity.
static inline int queens_in(const SplitBoard *board, const Box *box, Colour colour, Parity parity) {
  return set_size(set_for(colour, board, ROWS, parity, box->lists[ROWS][parity].members[0].set));
}

// A stretch is a run of a list's members that all have the same effect on a cell's weight. This
// returns the end of the stretch that starts at index `from`. The box must not be empty.
size_t stretch_end(const Box *box, Axis axis, Parity parity, size_t from);

// Returns a hash of a SplitUnit's cells and weights, for its plan's signature.
uint64_t split_fingerprint(const void *description);

#endif
