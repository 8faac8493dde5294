// The oracle: a plain search on array boards, with no bitboards, no symmetry and no code shared
// with the engines that it checks.
#include <stdlib.h>

#include "engine/engine.h"
#include "engine/reference/unit.h"

// The column of a row's only allowed square, or NQ_NO_QUEEN. Such queens are set down first:
// otherwise a queen placed in a late row would prune nothing before it.
static int forced_column(const Problem *problem, int row) {
  int found = NQ_NO_QUEEN;
  for (int column = 0; column < problem->n; column++) {
    if (!problem_allows(problem, row, column)) continue;
    if (found != NQ_NO_QUEEN) return NQ_NO_QUEEN;
    found = column;
  }
  return found;
}

static int starting_column(const ReferenceUnit *unit, int row) {
  return row == 0 ? unit->column : forced_column(unit->problem, row);
}

// Each of the rows leaves at most a rowful of boards waiting.
typedef struct {
  nq_board *boards[PROBLEM_MAX_SIZE * PROBLEM_MAX_SIZE];
  int count;
} Stack;

static nq_status push_start(Stack *stack, const ReferenceUnit *unit) {
  const Problem *problem = unit->problem;
  nq_board *board;
  nq_status status = nq_board_new(problem->n, &board);
  if (status != NQ_OK) return status;
  for (int row = 0; row < problem->n; row++) {
    int column = starting_column(unit, row);
    if (column != NQ_NO_QUEEN) nq_board_force(board, row, column);
  }
  if (problem_allows(problem, 0, unit->column) && nq_board_is_valid(board))
    stack->boards[stack->count++] = board;
  else
    nq_board_free(board);
  return NQ_OK;
}

static nq_status push_children(Stack *stack, const Problem *problem, const nq_board *board) {
  int row = 0;
  while (nq_board_row_has_queen(board, row)) row++;
  for (int column = 0; column < problem->n; column++) {
    if (!problem_allows(problem, row, column) || !nq_board_can_place(board, row, column)) continue;
    nq_board *child;
    nq_status status = nq_board_clone(board, &child);
    if (status != NQ_OK) return status;
    nq_board_place(child, row, column);
    stack->boards[stack->count++] = child;
  }
  return NQ_OK;
}

static nq_status count_unit(Counter *counter, const void *description, uint128 *value) {
  const ReferenceUnit *unit = description;
  const Problem *problem = unit->problem;
  Stack stack = {.count = 0};
  nq_status status = push_start(&stack, unit);
  *value = 0;
  while (stack.count) { // after a failure, this only frees what is left
    nq_board *board = stack.boards[--stack.count];
    if (status == NQ_OK && counter_stopped(counter)) status = NQ_STOPPED;
    if (nq_board_is_solved(board)) {
      ++*value;
      for (int row = 0; counter->squares && row < problem->n; row++)
        credit_square(counter, row, nq_board_column_of(board, row), 1);
    } else if (status == NQ_OK) {
      status = push_children(&stack, problem, board);
    }
    nq_board_free(board);
  }
  return status;
}

// The recount does without the array board, and compares queens in pairs.
static bool is_attacked(int n, const int *columns, int row, int column) {
  for (int other = 0; other < n; other++)
    if (other != row && columns[other] != NQ_NO_QUEEN &&
        (columns[other] == column || abs(columns[other] - column) == abs(other - row)))
      return true;
  return false;
}

static uint128 completions(const Counter *counter, const Problem *problem, int *columns, int row) {
  if (row == problem->n) return 1;
  if (columns[row] != NQ_NO_QUEEN) return completions(counter, problem, columns, row + 1);
  uint128 count = 0;
  for (int column = 0; column < problem->n && !counter_stopped(counter); column++) {
    if (!problem_allows(problem, row, column) || is_attacked(problem->n, columns, row, column))
      continue;
    columns[row] = column;
    count += completions(counter, problem, columns, row + 1);
  }
  columns[row] = NQ_NO_QUEEN;
  return count;
}

static nq_status recount_unit(Counter *counter, const void *description, uint128 *value) {
  const ReferenceUnit *unit = description;
  const Problem *problem = unit->problem;
  int columns[PROBLEM_MAX_SIZE] = {0};
  bool valid = problem_allows(problem, 0, unit->column);
  for (int row = 0; row < problem->n; row++) {
    columns[row] = starting_column(unit, row);
    if (columns[row] != NQ_NO_QUEEN && is_attacked(row, columns, row, columns[row])) valid = false;
  }
  *value = valid ? completions(counter, problem, columns, 0) : 0;
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

const Engine reference_engine = {
    .name = "reference",
    .max_size = PROBLEM_MAX_SIZE,
    .count = count_unit,
    .recount = recount_unit,
};
