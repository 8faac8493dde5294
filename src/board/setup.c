#include "board/setup.h"

#include <stdlib.h>

Problem setup_problem(const Setup *setup) {
  Problem problem = problem_open_board(setup->n);
  for (size_t i = 0; i < setup->placed_count; i++)
    problem_place(&problem, setup->placed[i].row, setup->placed[i].column);
  for (size_t i = 0; i < setup->blocked_count; i++)
    problem_block(&problem, setup->blocked[i].row, setup->blocked[i].column);
  return problem;
}

// `seen` is 2n bytes, with a bit in each for a column and for a diagonal of either slope.
static bool queens_are_apart(int n, const int *columns, uint8_t *seen) {
  enum { COLUMN = 1, SUM = 2, DIFFERENCE = 4 };
  for (int row = 0; row < n; row++) {
    int column = columns[row];
    if (column < 0 || column >= n) return false;
    if (seen[column] & COLUMN || seen[row + column] & SUM || seen[n + row - column] & DIFFERENCE)
      return false;
    seen[column] |= COLUMN;
    seen[row + column] |= SUM;
    seen[n + row - column] |= DIFFERENCE;
  }
  return true;
}

nq_status setup_check_solution(const Setup *setup, const int *columns) {
  for (size_t i = 0; i < setup->placed_count; i++)
    if (columns[setup->placed[i].row] != setup->placed[i].column) return NQ_ERROR_CHECK;
  for (size_t i = 0; i < setup->blocked_count; i++)
    if (columns[setup->blocked[i].row] == setup->blocked[i].column) return NQ_ERROR_CHECK;
  uint8_t *seen = calloc((size_t)setup->n, 2);
  if (!seen) return NQ_ERROR_MEMORY;
  bool apart = queens_are_apart(setup->n, columns, seen);
  free(seen);
  return apart ? NQ_OK : NQ_ERROR_CHECK;
}
