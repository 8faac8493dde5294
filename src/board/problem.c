#include "board/problem.h"

#include <stdio.h>
#include <string.h>

Problem problem_open_board(int n) {
  Problem problem = {.n = n};
  for (int row = 0; row < n; row++) problem.allowed[row] = low_bits(n);
  return problem;
}

void problem_block(Problem *problem, int row, int column) {
  problem->allowed[row] &= ~(UINT64_C(1) << column);
}

void problem_place(Problem *problem, int row, int column) {
  problem->allowed[row] &= UINT64_C(1) << column;
}

void problem_set_light_rows(Problem *problem, uint64_t rows) {
  for (int row = 0; row < problem->n; row++)
    problem->allowed[row] &= rows >> row & 1 ? light_squares(row) : ~light_squares(row);
}

bool problem_is_constrained(const Problem *problem) {
  Problem open = problem_open_board(problem->n);
  return !problem_equal(problem, &open);
}

bool problem_equal(const Problem *a, const Problem *b) {
  return a->n == b->n && memcmp(a->allowed, b->allowed, sizeof a->allowed) == 0;
}

void problem_block_attacked(Problem *problem, int row, int column) {
  uint64_t queen = UINT64_C(1) << column;
  for (int other = 0; other < problem->n; other++) {
    int distance = other > row ? other - row : row - other;
    if (distance) problem->allowed[other] &= ~attacked_at(queen, distance);
  }
}

// One pass over the rows. False when some line has no square left.
static bool apply_forced_queens(Problem *problem) {
  uint64_t once = 0, twice = 0;
  for (int row = 0; row < problem->n; row++) {
    twice |= once & problem->allowed[row];
    once |= problem->allowed[row];
  }
  for (int row = 0; row < problem->n; row++) {
    uint64_t only_here = problem->allowed[row] & ~twice;
    uint64_t left = only_here ? only_here & -only_here : problem->allowed[row];
    if (!left) return false;
    problem->allowed[row] = left;
    if (!(left & (left - 1))) problem_block_attacked(problem, row, __builtin_ctzll(left));
  }
  return once == low_bits(problem->n);
}

Problem problem_tightened(const Problem *problem) {
  Problem now = *problem, before;
  do {
    before = now;
    if (!apply_forced_queens(&now)) return (Problem){.n = problem->n};
  } while (!problem_equal(&before, &now));
  return now;
}

// The ways to pick a square in each row bound any search. The open board of size 10 is the largest
// that passes: the fast engines count it in a fraction of a millisecond.
bool problem_is_tiny(const Problem *problem) {
  Problem tight = problem_tightened(problem);
  double choices = 1;
  for (int row = 0; row < tight.n; row++) choices *= __builtin_popcountll(tight.allowed[row]);
  return choices <= 1e10;
}

ProblemName problem_name(const Problem *problem) {
  int squares = 0;
  for (int row = 0; row < problem->n; row++) squares += __builtin_popcountll(problem->allowed[row]);
  ProblemName name;
  if (problem_is_constrained(problem))
    snprintf(name.text, sizeof name.text, "size %d with %d squares open", problem->n, squares);
  else
    snprintf(name.text, sizeof name.text, "size %d", problem->n);
  return name;
}
