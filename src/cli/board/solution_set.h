// Some solutions of an open board, to be compared with all of them.
#ifndef NQ_CLI_BOARD_SOLUTION_SET_H
#define NQ_CLI_BOARD_SOLUTION_SET_H

#include "base/buffer.h"
#include "board/position.h"

typedef struct {
  int n;
  Buffer columns; // n bytes for each solution
  size_t count;
} SolutionSet;

// Ends the program unless the number of solutions is known for this size.
SolutionSet solution_set_new(int n);
void solution_set_add(SolutionSet *set, const Position *solution);
// Says on standard error how many are repeated and missing, with an example of each, and frees the
// set. True if it held every solution exactly once.
bool solution_set_close(SolutionSet *set);

#endif
