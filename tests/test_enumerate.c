#include <stdlib.h>
#include <string.h>

#include "engine/choice.h"
#include "engine/engine.h"
#include "search/enumerate.h"
#include "support/check.h"

typedef struct {
  const Problem *problem;
  int previous[PROBLEM_MAX_SIZE];
  uint64_t count, stop_at;
} Listing;

static void assert_solution(const Problem *problem, const int *columns) {
  for (int row = 0; row < problem->n; row++) {
    assert_true(problem_allows(problem, row, columns[row]));
    for (int other = 0; other < row; other++)
      assert_true(columns[other] != columns[row] &&
                  abs(columns[other] - columns[row]) != row - other);
  }
}

// Valid, strictly rising and as many as the reference counts: so they are all there, in order.
static bool check_solution(const int *columns, int n, void *context) {
  Listing *listing = context;
  assert_int_equal(n, listing->problem->n);
  assert_solution(listing->problem, columns);
  int row = 0;
  while (row < n && columns[row] == listing->previous[row]) row++;
  if (listing->count) assert_true(row < n && columns[row] > listing->previous[row]);
  memcpy(listing->previous, columns, (size_t)n * sizeof *columns);
  return ++listing->count != listing->stop_at;
}

static uint64_t reference_count(const Problem *problem) {
  Plan plan;
  assert_int_equal(plan_init(&plan, (Choice){.engine = &reference_engine}, problem), NQ_OK);
  atomic_bool stop = false;
  Counter counter = counter_for(&plan, NULL, &stop);
  uint128 total = 0, value;
  for (uint64_t unit = 0; unit < plan.units; unit++, total += value)
    assert_int_equal(plan_count(&plan, unit, reference_engine.count, &counter, &value), NQ_OK);
  counter_release(&counter);
  plan_release(&plan);
  return (uint64_t)total;
}

static uint64_t assert_lists_all(const Problem *problem) {
  Listing listing = {.problem = problem};
  assert_int_equal(enumerate_solutions(problem, NULL, check_solution, &listing), NQ_OK);
  assert_int_equal(listing.count, reference_count(problem));
  return listing.count;
}

TEST(open_boards) {
  for (int n = 1; n <= 11; n++) {
    Problem problem = problem_open_board(n);
    assert_lists_all(&problem);
  }
}

TEST(randomly_blocked_boards) {
  unsigned seed = 2;
  uint64_t solutions = 0;
  for (int round = 0; round < 68; round++) {
    int n = 1 + round % 17;
    Problem problem = problem_open_board(n);
    for (int square = 0; square < n * n; square++)
      if (rand_r(&seed) % (n + 1) >= 6) problem_block(&problem, square / n, square % n);
    solutions += assert_lists_all(&problem);
  }
  assert_true(solutions > 100);
}

TEST(completions_on_the_widest_board) {
  enum { N = PROBLEM_MAX_SIZE };
  unsigned seed = 3;
  for (int open_rows = 0; open_rows <= 18; open_rows++) {
    Problem problem = problem_open_board(N);
    for (int row = 0, left = open_rows; row < N; row++)
      if (rand_r(&seed) % (N - row) < left)
        left--;
      else // odd columns, then even ones: a solution as N mod 6 is 4
        problem_place(&problem, row, row < N / 2 ? 2 * row + 1 : 2 * row - N);
    assert_true(assert_lists_all(&problem) > 0);
  }
}

static bool stop_at_once(double fraction, void *data) {
  (void)fraction, (void)data;
  return false;
}

TEST(a_visit_or_a_poll_stops_it) {
  Problem problem = problem_open_board(20);
  Listing listing = {.problem = &problem, .stop_at = 100};
  assert_int_equal(enumerate_solutions(&problem, NULL, check_solution, &listing), NQ_STOPPED);
  assert_int_equal(listing.count, 100);
  problem = problem_open_board(PROBLEM_MAX_SIZE);
  listing = (Listing){.problem = &problem};
  assert_int_equal(
      enumerate_solutions(&problem, &(Progress){.hook = stop_at_once}, check_solution, &listing),
      NQ_STOPPED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_boards),
      cmocka_unit_test(randomly_blocked_boards),
      cmocka_unit_test(completions_on_the_widest_board),
      cmocka_unit_test(a_visit_or_a_poll_stops_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
