// This engine suits boards with few safe squares. It backtracks on whichever row or column has the
// fewest of them.
#include "engine/engine.h"
#include "engine/constrained/unit.h"

// In a count by square, each queen's square also gets the solutions below her in the search.
static uint128 count_from(const Counter *counter, const Remainder *rest) {
  if (rest->count == 0) return 1;
  uint128 count = 0;
  Remainder next;
  for (Branches line = fewest_branches(rest); line.squares && !counter_stopped(counter);
       line.squares &= line.squares - 1) {
    if (!take_first_branch(rest, line, &next)) continue;
    uint128 below = count_from(counter, &next);
    count += below;
    if (!counter->squares) continue;
    nq_square queen = first_branch_square(rest, line);
    credit_square(counter, queen.row, queen.column, below);
  }
  return count;
}

static nq_status count_unit(Counter *counter, const void *description, uint128 *value) {
  const Start *start = description;
  *value = count_from(counter, &start->rest);
  for (uint64_t rows = start->rows; counter->squares && rows; rows &= rows - 1)
    credit_square(counter, __builtin_ctzll(rows), start->columns[__builtin_ctzll(rows)], *value);
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

// An audit branches only on rows, and keeps a plain array of them. It takes the row with the fewest
// squares each time.
static uint128 count_by_rows(const Counter *counter, const Problem *board, uint64_t rows_left) {
  if (!rows_left) return 1;
  int row = __builtin_ctzll(rows_left);
  for (int other = row + 1; other < board->n; other++)
    if (rows_left >> other & 1 &&
        __builtin_popcountll(board->allowed[other]) < __builtin_popcountll(board->allowed[row]))
      row = other;
  uint128 count = 0;
  for (uint64_t safe = board->allowed[row]; safe && !counter_stopped(counter); safe &= safe - 1) {
    Problem next = *board;
    problem_block_attacked(&next, row, __builtin_ctzll(safe));
    count += count_by_rows(counter, &next, rows_left ^ UINT64_C(1) << row);
  }
  return count;
}

static nq_status recount_unit(Counter *counter, const void *description, uint128 *value) {
  const Remainder *rest = &((const Start *)description)->rest;
  Problem board = {.n = rest->count ? rest->row[rest->count - 1] + 1 : 0};
  uint64_t rows_left = 0;
  for (int i = 0; i < rest->count; i++) {
    board.allowed[rest->row[i]] = rest->safe[i];
    rows_left |= UINT64_C(1) << rest->row[i];
  }
  *value = count_by_rows(counter, &board, rows_left);
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

static double recount_slowdown(const Plan *plan) {
  (void)plan;
  return 2.5; // This was measured on the open board of 14.
}

const Engine constrained_engine = {
    .name = "constrained",
    .max_size = PROBLEM_MAX_SIZE,
    .count = count_unit,
    .recount = recount_unit,
    .recount_slowdown = recount_slowdown,
};
