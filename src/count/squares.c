#include "count/squares.h"

#include <stdlib.h>
#include <string.h>

#include "count/total.h"

nq_status count_squares(Context *context, Choice choice, const Problem *problem, uint128 *squares,
                        uint128 *total) {
  uint128 *sums = calloc(square_sum_count(problem) + 1, sizeof *sums);
  if (!sums) return NQ_ERROR_MEMORY;
  Plan plan;
  nq_status status = plan_build(&plan, choice_for_count(choice, problem, true), problem);
  report_engine(context, plan.engine);
  if (status == NQ_OK) status = count_all_units(context, &plan, sums, total);
  if (status == NQ_OK) status = plan_squares(&plan, sums, *total, squares);
  plan_release(&plan);
  free(sums);
  return status;
}

// A queen in row 0 breaks an open board's symmetry, so the split counts all its squares faster.
bool counts_each_column(Choice choice, const Problem *problem) {
  return problem_is_constrained(problem) || choice_for(choice, problem).engine != &split_engine;
}

int distinct_columns(const Problem *problem) {
  return problem_is_constrained(problem) ? problem->n : (problem->n + 1) / 2;
}

static nq_status count_each_column(Context *context, Choice choice, const Problem *problem,
                                   uint128 *columns, uint128 *total) {
  int n = problem->n, counted = distinct_columns(problem);
  const Engine *reported = NULL;
  for (int column = 0; column < counted; column++) {
    Problem part = *problem;
    problem_place(&part, 0, column);
    Choice chosen = choice_for(choice, &part);
    if (column == 0 || problem_allows(problem, 0, column)) reported = chosen.engine;
    progress_stage(&context->progress, (double)column / counted, (column + 1.0) / counted);
    nq_status status = count_total(context, chosen, &part, &columns[column]);
    report_engine(context, reported);
    if (status != NQ_OK) return status;
  }
  for (int column = counted; column < n; column++) columns[column] = columns[n - 1 - column];
  *total = 0;
  for (int column = 0; column < n; column++)
    if (!wide_add(total, columns[column])) return NQ_ERROR_CHECK;
  return NQ_OK;
}

nq_status count_columns(Context *context, Choice choice, const Problem *problem, uint128 *columns,
                        uint128 *total) {
  if (counts_each_column(choice, problem))
    return count_each_column(context, choice, problem, columns, total);
  size_t n = (size_t)problem->n;
  uint128 *squares = calloc(n * n, sizeof *squares);
  if (!squares) return NQ_ERROR_MEMORY;
  nq_status status = count_squares(context, choice, problem, squares, total);
  memcpy(columns, squares, n * sizeof *columns);
  free(squares);
  return status;
}
