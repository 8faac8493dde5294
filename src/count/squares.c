#include "count/squares.h"

#include <stdlib.h>
#include <string.h>

#include "board/symmetry.h"
#include "count/total.h"

static bool allows(const Problem *problem, int square) {
  return problem_allows(problem, square / problem->n, square % problem->n);
}

static bool has_symmetry(const Problem *problem, int symmetry) {
  for (int square = 0; square < problem->n * problem->n; square++)
    if (allows(problem, square) != allows(problem, image_of_square(problem->n, square, symmetry)))
      return false;
  return true;
}

// For each square, the first that a symmetry of the problem gives the same count.
static void find_equivalents(const Problem *problem, int *first) {
  int n = problem->n;
  for (int square = 0; square < n * n; square++) first[square] = square;
  for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
    if (!has_symmetry(problem, symmetry)) continue;
    for (int square = 0; square < n * n; square++)
      if (image_of_square(n, square, symmetry) < first[square])
        first[square] = image_of_square(n, square, symmetry);
  }
}

// One of a number of totals, which have equal stages of the progress.
static nq_status count_part(Context *context, Choice choice, const Problem *problem, int part,
                            int parts, uint128 *total) {
  progress_stage(&context->progress, (double)part / parts, (part + 1.0) / parts);
  return count_total(context, choice, problem, total);
}

// For any engine: one count for the total, and one with a queen on each square that has no earlier
// equivalent.
static nq_status count_each_square(Context *context, Choice choice, const Problem *problem,
                                   uint128 *squares, uint128 *total) {
  Problem tight = problem_tightened(problem);
  int n = problem->n, first[PROBLEM_MAX_SIZE * PROBLEM_MAX_SIZE], parts = 1, done = 0;
  find_equivalents(&tight, first);
  for (int square = 0; square < n * n; square++)
    parts += first[square] == square && allows(&tight, square);

  nq_status status = count_part(context, choice, problem, done++, parts, total);
  memset(squares, 0, (size_t)(n * n) * sizeof *squares);
  for (int square = 0; square < n * n && status == NQ_OK && *total; square++) {
    if (first[square] != square) {
      squares[square] = squares[first[square]];
    } else if (allows(&tight, square)) {
      Problem part = *problem;
      problem_place(&part, square / n, square % n);
      status = count_part(context, choice, &part, done++, parts, &squares[square]);
    }
  }
  return status;
}

static nq_status count_in_one_job(Context *context, Choice choice, const Problem *problem,
                                  uint128 *squares, uint128 *total) {
  uint128 *sums = calloc(square_sum_count(problem) + 1, sizeof *sums);
  if (!sums) return NQ_ERROR_MEMORY;
  Plan plan;
  nq_status status = plan_init(&plan, choice, problem);
  if (status == NQ_OK) status = count_plan(context, &plan, sums, total);
  if (status == NQ_OK) status = plan_squares(&plan, sums, *total, squares);
  plan_release(&plan);
  free(sums);
  return status;
}

bool squares_add_up(int n, const uint128 *squares, uint128 total) {
  for (int line = 0; line < n; line++) {
    uint128 row = 0, column = 0;
    for (int i = 0; i < n; i++)
      if (!wide_add(&row, squares[line * n + i]) || !wide_add(&column, squares[i * n + line]))
        return false;
    if (row != total || column != total) return false;
  }
  return true;
}

nq_status count_squares(Context *context, Choice choice, const Problem *problem, uint128 *squares,
                        uint128 *total) {
  Choice chosen = choice_for(choice, problem);
  nq_status status = chosen.engine->counts_squares
                         ? count_in_one_job(context, chosen, problem, squares, total)
                         : count_each_square(context, choice, problem, squares, total);
  report_engine(context, chosen.engine);
  if (status != NQ_OK) return status;
  return squares_add_up(problem->n, squares, *total) ? NQ_OK : NQ_ERROR_CHECK;
}

static nq_status count_each_column(Context *context, Choice choice, const Problem *problem,
                                   uint128 *columns, uint128 *total) {
  int n = problem->n, counted = problem_is_constrained(problem) ? n : (n + 1) / 2;
  const Engine *reported = NULL;
  for (int column = 0; column < counted; column++) {
    Problem part = *problem;
    problem_place(&part, 0, column);
    Choice chosen = choice_for(choice, &part);
    if (column == 0 || problem_allows(problem, 0, column)) reported = chosen.engine;
    nq_status status = count_part(context, chosen, &part, column, counted, &columns[column]);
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
  // A queen in row 0 breaks an open board's symmetry, so all its squares cost less than that row.
  if (problem_is_constrained(problem) || !choice_for(choice, problem).engine->counts_squares)
    return count_each_column(context, choice, problem, columns, total);
  size_t n = (size_t)problem->n;
  uint128 *squares = calloc(n * n, sizeof *squares);
  if (!squares) return NQ_ERROR_MEMORY;
  nq_status status = count_squares(context, choice, problem, squares, total);
  memcpy(columns, squares, n * sizeof *columns);
  free(squares);
  return status;
}
