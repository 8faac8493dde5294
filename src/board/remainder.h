// What remains of a problem once some queens stand, and the step of the fewest-squares search. A
// square is safe if it is allowed and no queen attacks it. The constrained plans are defined by
// this step, so the line that it picks and the order of the branches must stay as they are.
#ifndef NQ_BOARD_REMAINDER_H
#define NQ_BOARD_REMAINDER_H

#include "board/problem.h"
#include "nqueens.h"

// The rows that still need a queen, in order, each with its safe squares.
typedef struct {
  int count;
  uint64_t columns; // those that still need a queen
  uint8_t row[PROBLEM_MAX_SIZE];
  uint64_t safe[PROBLEM_MAX_SIZE];
} Remainder;

// Before any queen stands.
Remainder remainder_of(const Problem *problem);

// The safe squares of one line. For a row, `index` is a place in Remainder.row and the bits are
// columns. For a column it is the other way round.
typedef struct {
  bool is_column;
  int index;
  uint64_t squares;
} Branches;

// The first row with the fewest safe squares, unless a column has fewer: then the first such.
Branches fewest_branches(const Remainder *rest);
nq_square first_branch_square(const Remainder *rest, Branches line);
// Places a queen on the line's first square. False if that leaves some line without a safe one.
bool take_first_branch(const Remainder *rest, Branches line, Remainder *next);

#endif
