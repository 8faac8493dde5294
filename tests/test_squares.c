// Counts by square against the reference engine, and against a tally of the listed solutions.
#include "support/check.h"

#include <stdlib.h>

#include "count/squares.h"
#include "engine/registry.h"
#include "search/enumerate.h"
#include "support/random.h"

enum { LARGEST = 13 };

static bool tally_solution(const int *columns, int n, void *squares) {
  for (int row = 0; row < n; row++) ((uint128 *)squares)[row * n + columns[row]]++;
  return true;
}

static void assert_counts(Choice choice, const Problem *problem, const uint128 *expected,
                          uint128 expected_total) {
  Context context = {.machine.threads = problem->n == 12 ? 2 : 1};
  uint128 squares[LARGEST * LARGEST], total;
  assert_int_equal(count_squares(&context, choice, problem, squares, &total), NQ_OK);
  assert_true(total == expected_total);
  assert_memory_equal(squares, expected, (size_t)(problem->n * problem->n) * sizeof *squares);
}

static bool assert_all_agree(const Problem *problem) {
  uint128 listed[LARGEST * LARGEST] = {0}, total = 0;
  assert_int_equal(enumerate_solutions(problem, NULL, tally_solution, listed), NQ_OK);
  for (int column = 0; column < problem->n; column++) total += listed[column];
  assert_counts((Choice){0}, problem, listed, total);
  const char *const plans[] = {"split-2", "split-1", "backtrack-1", "constrained-2",
                               "constrained-1"};
  for (int i = 0; i < (problem->n <= 11 ? 5 : 3); i++)
    assert_counts(plan_named(plans[i]), problem, listed, total);
  // The reference takes minutes on the larger boards.
  if (problem->n <= 9 || slow_tests())
    assert_counts((Choice){.engine = &reference_engine}, problem, listed, total);
  return total != 0;
}

TEST(open_boards) {
  for (int n = 1; n <= LARGEST; n++) {
    Problem open = problem_open_board(n);
    assert_all_agree(&open);
  }
}

// Some are mirrored or turned, which must not be taken for an open board's symmetry.
static Problem random_problem(uint64_t *seed, int n, int kind) {
  Problem problem = problem_open_board(n);
  for (int blocked = random_below(seed, n * n / 6 + 2); blocked > 0; blocked--) {
    int row = random_below(seed, n), column = random_below(seed, n);
    problem_block(&problem, row, column);
    if (kind == 1) problem_block(&problem, row, n - 1 - column);
    if (kind == 2) problem_block(&problem, column, row);
    if (kind == 3) problem_block(&problem, n - 1 - row, n - 1 - column);
  }
  if (kind == 4) problem_place(&problem, random_below(seed, n), random_below(seed, n));
  return problem;
}

TEST(random_constraints) {
  uint64_t seed = 12;
  int solvable = 0;
  for (int n = 1; n <= LARGEST; n++)
    for (int kind = 0; kind < 5; kind++) {
      Problem problem = random_problem(&seed, n, kind);
      solvable += assert_all_agree(&problem);
    }
  assert_in_range(solvable, 35, 60);
}

TEST(a_wrong_square_does_not_add_up) {
  Problem problem = problem_open_board(3);
  problem_block(&problem, 1, 1);
  assert_true(square_sums_fit(&problem, (uint128[]){1, 2, 0, 1, 2, 1, 1, 1}, 3));
  assert_false(square_sums_fit(&problem, (uint128[]){1, 2, 0, 1, 2, 1, 1, 1}, 4));
  assert_false(square_sums_fit(&problem, (uint128[]){2, 1, 0, 1, 2, 1, 1, 1}, 3));
  assert_false(square_sums_fit(&problem, (uint128[]){2, 2, 0, 0, 2, 1, 1, 1}, 3));
  assert_false(square_sums_fit(&problem, (uint128[]){~(uint128)0, 2, 2, 3, 0, 1, 1, 1}, 3));
}

// Moving 1 around a rectangle of squares keeps the sum of every line, so only the divisor shows it.
TEST(sums_that_the_divisor_does_not_divide_are_refused) {
  Problem problem = problem_open_board(3);
  problem_block(&problem, 1, 1);
  Plan plan = {.rules = plan_named("split-2").rules, .problem = problem};
  uint128 sums[] = {12, 24, 0, 12, 24, 12, 12, 12}, squares[3 * 3];
  assert_int_equal(plan_squares(&plan, sums, 3, squares), NQ_OK);
  sums[0]++, sums[1]--, sums[5]--, sums[6]++;
  assert_true(square_sums_fit(&problem, sums, 36));
  assert_int_equal(plan_squares(&plan, sums, 3, squares), NQ_ERROR_CHECK);
}

static bool refuse(double fraction, void *context) {
  (void)fraction, (void)context;
  return false;
}

TEST(the_public_function) {
  nq_uint128 counts[8 * 8];
  assert_int_equal(nq_count_by_square(8, NULL, counts), NQ_OK);
  assert_int_equal(counts[3].low, 18);
  nq_options options = {.placed = &(nq_square){0, 3}, .placed_count = 1};
  assert_int_equal(nq_count_by_square(8, &options, counts), NQ_OK);
  assert_true(counts[3].low == 18 && counts[3 * 8].low == 0 && counts[4].low == 0);
  options.progress = refuse;
  assert_int_equal(nq_count_by_square(8, &options, counts), NQ_STOPPED);
  assert_int_equal(counts[3].low, 18);
  assert_int_equal(nq_count_by_square(8, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_by_square(NQ_MAX_SIZE + 1, NULL, counts), NQ_ERROR_SIZE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_boards),
      cmocka_unit_test(random_constraints),
      cmocka_unit_test(a_wrong_square_does_not_add_up),
      cmocka_unit_test(sums_that_the_divisor_does_not_divide_are_refused),
      cmocka_unit_test(the_public_function),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
