// Approximate counts and their errors, against exact counts. Every test is seeded.
#include "support/check.h"

#include <math.h>

#include "base/random.h"
#include "count/published.h"
#include "search/moments.h"
#include "support/puzzle.h"
#include "support/random.h"

static double errors_off(const Puzzle *puzzle, uint64_t rounds, double count) {
  nq_approximation found;
  assert_int_equal(nq_approximate(puzzle->setup.n, &puzzle->options, 0, rounds, &found), NQ_OK);
  assert_int_equal(found.rounds, rounds);
  return (1 - count / pow(10, found.log10)) / fmax(found.relative_error, 1e-12); // for rounding
}

TEST(the_error_is_neither_too_small_nor_too_large) {
  int within_one = 0, within_two = 0;
  double sum = 0;
  for (int run = 0; run < 100; run++) {
    Puzzle open = puzzle_new(20 + run % 10);
    open.options.seed = (uint64_t)run;
    uint128 count;
    assert_true(published_count(NQ_SEQUENCE_TOTAL, open.setup.n, &count));
    double off = errors_off(&open, slow_tests() ? 50 : 3, (double)count);
    within_one += fabs(off) <= 1;
    within_two += fabs(off) <= 2;
    sum += off;
    puzzle_free(&open);
  }
  print_message("of 100 runs, %d are within one error and %d within two\n", within_one, within_two);
  assert_in_range(within_one, 54, 82);
  assert_in_range(within_two, 88, 100);
  assert_true(fabs(sum) < 40);
}

// The weights have a heavy tail here, unless the filter is suited to the board.
// scripts/check-approximations.py tries more boards and longer runs.
TEST(it_holds_for_one_round_on_a_board_with_a_hole) {
  enum { RUNS = 20 };
  Puzzle puzzle = puzzle_with_a_hole(16, 6);
  nq_uint128 count;
  assert_int_equal(nq_count(16, &puzzle.options, &count), NQ_OK);
  int within_two = 0;
  for (; puzzle.options.seed < RUNS; puzzle.options.seed++)
    within_two += fabs(errors_off(&puzzle, 1, (double)count.low)) <= 2;
  assert_in_range(within_two, RUNS - 3, RUNS);
  puzzle_free(&puzzle);
}

// A filter made for an open board misses so much here that it can be ten errors off.
TEST(so_it_does_with_a_larger_hole) {
  Puzzle puzzle = puzzle_with_a_hole(22, 10);
  puzzle.options.seed = 47;
  assert_true(fabs(errors_off(&puzzle, 10, 2234840)) < 3);
  puzzle_free(&puzzle);
}

// Log-normal estimates, twice as spread as the pilot allows. The plain standard error of 16 holds
// about 85 times in 100.
TEST(the_error_allows_for_the_tail_that_a_short_run_misses) {
  enum { RUNS = 2000 };
  Generator generator = generator_for(1, 0);
  int within_two = 0;
  for (int run = 0; run < RUNS; run++) {
    Moments moments = {0};
    while (moments.count < 16) {
      double radius = sqrt(-2 * log(1 - generate_fraction(&generator)));
      moments_add(&moments,
                  radius * cos(2 * M_PI * generate_fraction(&generator)) - 0.5); // the mean is 1
    }
    within_two += fabs(exp(-moments_log_mean(&moments)) - 1) <= 2 * moments_error(&moments);
  }
  assert_in_range(within_two, RUNS * 90 / 100, RUNS * 98 / 100);
}

// No exact count is known at a size where the population grows from stage to stage. The figure to
// compare with is from populations of one size throughout, and has an error of 1.4%.
TEST(a_growing_population_gives_the_same_count) {
  nq_approximation found;
  assert_int_equal(nq_approximate(250, NULL, 0, 4, &found), NQ_OK);
  assert_true(fabs(found.log10 - 390.417) * M_LN10 < 3 * hypot(found.relative_error, 0.014));
  assert_true(found.relative_error < 0.08);
}

TEST(constrained_counts_are_approximated_too) {
  uint64_t seed = 3;
  for (int n = 12; n < 700; n *= 2) {
    Puzzle puzzle = puzzle_from_solution(n, n < 90 ? n / 4 + 7 : 26, &seed);
    if (n == 12) puzzle_block(&puzzle, 5, 5);
    nq_uint128 count;
    assert_int_equal(nq_count(n, &puzzle.options, &count), NQ_OK);
    assert_true(fabs(errors_off(&puzzle, 4, (double)count.low)) < 4);
    puzzle_free(&puzzle);
  }
}

// Here the guide is fitted to lines with no square or with one, and most particles die.
TEST(so_are_those_of_boards_that_are_mostly_blocked) {
  enum { N = 16, TRIALS = 8 };
  uint64_t seed = 4;
  int solvable = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    Puzzle puzzle = puzzle_new(N);
    for (int square = 0; square < N * N; square++)
      if (random_below(&seed, 100) < (square / N % 7 ? 40 + 4 * trial : 85))
        puzzle_block(&puzzle, square / N, square % N);
    nq_uint128 count;
    nq_approximation found;
    assert_int_equal(nq_count(N, &puzzle.options, &count), NQ_OK);
    if (count.low)
      assert_true(fabs(errors_off(&puzzle, 4, (double)count.low)) < 4);
    else
      assert_true(nq_approximate(N, &puzzle.options, 0, 1, &found) == NQ_OK &&
                  found.log10 == -INFINITY);
    solvable += count.low > 0;
    puzzle_free(&puzzle);
  }
  assert_in_range(solvable, 2, TRIALS - 2);
}

TEST(an_approximation_depends_on_the_seed_alone) {
  nq_approximation alone, together, timed;
  nq_options options = {.threads = 1, .seed = 9};
  assert_int_equal(nq_approximate(60, &options, 1e-9, 0, &timed), NQ_OK);
  assert_int_equal(nq_approximate(60, &options, 0, 1, &alone), NQ_OK);
  assert_memory_equal(&alone, &timed, sizeof alone);
  assert_int_equal(nq_approximate(60, &options, 0, 5, &alone), NQ_OK);
  options.threads = 3;
  assert_int_equal(nq_approximate(60, &options, 1e9, 5, &together), NQ_OK);
  assert_memory_equal(&alone, &together, sizeof alone);

  Puzzle hole = puzzle_with_a_hole(22, 10); // where the pilot has choices to make
  assert_int_equal(nq_approximate(22, &hole.options, 0, 1, &alone), NQ_OK);
  hole.options.threads = 3;
  assert_int_equal(nq_approximate(22, &hole.options, 1e-9, 0, &timed), NQ_OK);
  assert_memory_equal(&alone, &timed, sizeof alone);
  puzzle_free(&hole);
}

TEST(no_solution_stopping_and_bad_arguments) {
  nq_approximation found;
  assert_int_equal(nq_approximate(3, NULL, 0, 1, &found), NQ_OK);
  assert_true(found.log10 == -INFINITY && found.relative_error == INFINITY);

  int reports = 0, n = NQ_MAX_SAMPLE_SIZE;
  nq_options options = {.progress = refuse_the_fifth, .progress_context = &reports};
  assert_int_equal(nq_approximate(n, &options, 1e9, 0, &found), NQ_STOPPED);

  assert_int_equal(nq_approximate(n + 1, NULL, 1, 0, &found), NQ_ERROR_SIZE);
  assert_int_equal(nq_approximate(8, NULL, 1, 0, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_approximate(8, NULL, -1, 1, &found), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_approximate(8, NULL, NAN, 1, &found), NQ_ERROR_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_error_is_neither_too_small_nor_too_large),
      cmocka_unit_test(it_holds_for_one_round_on_a_board_with_a_hole),
      cmocka_unit_test(so_it_does_with_a_larger_hole),
      cmocka_unit_test(the_error_allows_for_the_tail_that_a_short_run_misses),
      cmocka_unit_test(a_growing_population_gives_the_same_count),
      cmocka_unit_test(constrained_counts_are_approximated_too),
      cmocka_unit_test(so_are_those_of_boards_that_are_mostly_blocked),
      cmocka_unit_test(an_approximation_depends_on_the_seed_alone),
      cmocka_unit_test(no_solution_stopping_and_bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
