#include "search/completions.h"

#include "count/total.h"
#include "search/sweep.h"

// Rows and columns at one and the same spacing meet the diagonals as those of a small board do.
static bool is_a_small_board(const Subboard *subboard) {
  for (int i = 1; i < subboard->count; i++) {
    int spacing = subboard->rows[1] - subboard->rows[0];
    if (subboard->rows[i] - subboard->rows[i - 1] != spacing ||
        subboard->columns[i] - subboard->columns[i - 1] != spacing)
      return false;
  }
  return subboard->count > 0;
}

static nq_status count_as_small_board(Context *context, const Subboard *subboard, uint128 *total) {
  Problem problem = problem_open_board(subboard->count);
  for (int row = 0; row < subboard->count; row++)
    for (int column = 0; column < subboard->count; column++)
      if (!subboard_is_safe(subboard, subboard->rows[row], subboard->columns[column]))
        problem_block(&problem, row, column);
  return count_total(context, (Choice){0}, &problem, total);
}

static nq_status count_by_sweep(Context *context, const Subboard *subboard, uint128 *total) {
  Sweep sweep;
  nq_status status = sweep_init(&sweep, context, subboard);
  while (status == NQ_OK && sweep.branch_count) status = sweep_round(&sweep, context, NULL);
  *total = sweep.solutions;
  sweep_release(&sweep);
  return status;
}

static nq_status count_fillings(Context *context, const Subboard *subboard, uint128 *total) {
  report_engine(context, &constrained_engine); // whose method the sweep shares
  *total = 0;
  if (subboard->has_clash) return NQ_OK;
  if (subboard->count > PROBLEM_MAX_SIZE)
    return failure(context, NQ_ERROR_SIZE,
                   "size %d with %d rows left to fill, and a count takes at most %d", subboard->n,
                   subboard->count, PROBLEM_MAX_SIZE);
  return (is_a_small_board(subboard) ? count_as_small_board : count_by_sweep)(context, subboard,
                                                                              total);
}

nq_status count_large_board(Context *context, const Setup *setup, uint128 *total) {
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  if (status == NQ_OK) status = count_fillings(context, &subboard, total);
  subboard_release(&subboard);
  return status;
}
