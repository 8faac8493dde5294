// Random solutions and approximate counts, against exact counts. Every test is seeded. With
// NQ_SLOW_TESTS set they draw more, and print the figures of docs/large-boards.md.
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

#include "run/published.h"
#include "search/lottery.h"
#include "support/puzzle.h"
#include "support/random.h"

static atomic_bool never;

// Within four standard deviations of its mean, by Wilson and Hilferty's cube root.
static void assert_chi_square(const char *name, double statistic, int freedom) {
  double variance = 2.0 / (9 * freedom);
  double deviations = (cbrt(statistic / freedom) - 1 + variance) / sqrt(variance);
  print_message("%s: chi-square %.0f for %d degrees of freedom\n", name, statistic, freedom);
  assert_true(fabs(deviations) < 4);
}

// ---- Every solution of a small board ----

enum { SMALL = 10, SMALL_TOTAL = 724 };

typedef struct {
  int solutions;
  uint64_t key[SMALL_TOTAL]; // rising
  int drawn[SMALL_TOTAL], draws, repeats;
  const uint64_t *last;
} Census;

static uint64_t key_of(const int *columns) {
  uint64_t key = 0;
  for (int row = 0; row < SMALL; row++) key = key * SMALL + (uint64_t)columns[row];
  return key;
}

static int compare_keys(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool enrol(const int *columns, int n, void *context) {
  (void)n;
  Census *census = context;
  census->key[census->solutions++] = key_of(columns);
  return true;
}

static bool tick_off(const int *columns, int n, void *context) {
  (void)n;
  Census *census = context;
  uint64_t key = key_of(columns);
  const uint64_t *found =
      bsearch(&key, census->key, (size_t)census->solutions, sizeof key, compare_keys);
  if (!found) return false;
  census->drawn[found - census->key]++;
  census->draws++;
  census->repeats += found == census->last;
  census->last = found;
  return true;
}

static void assert_even(const char *name, const Census *census) {
  double expected = (double)census->draws / census->solutions, statistic = 0;
  for (int i = 0; i < census->solutions; i++)
    statistic += pow(census->drawn[i] - expected, 2) / expected;
  assert_chi_square(name, statistic, census->solutions - 1);
  assert_true(fabs(census->repeats - expected) < 4 * sqrt(expected)); // as independent draws do
}

TEST(the_solutions_of_size_10_are_equally_likely) {
  Census census = {0};
  assert_int_equal(nq_each_solution(SMALL, NULL, enrol, &census), NQ_OK);
  assert_int_equal(nq_sample(SMALL, NULL, 100 * SMALL_TOTAL, tick_off, &census), NQ_OK);
  assert_int_equal(census.draws, 100 * SMALL_TOTAL);
  assert_even("N = 10", &census);
}

// A lottery that is ready, with what it rests on.
typedef struct {
  Subboard subboard;
  Guide guide;
  Lottery lottery;
  void *scratch;
} Stall;

static void open_stall(Stall *stall, const Puzzle *puzzle, uint64_t seed) {
  Driver driver = {.crew.threads = 1};
  assert_int_equal(subboard_init(&stall->subboard, &puzzle->setup), NQ_OK);
  assert_int_equal(guide_init(&stall->guide, &driver, &stall->subboard), NQ_OK);
  stall->lottery = (Lottery){.guide = &stall->guide};
  while (!stall->lottery.is_fair)
    assert_int_equal(lottery_rehearse(&stall->lottery, &driver, seed), NQ_OK);
  stall->scratch = calloc(lottery_scratch_bytes(&stall->lottery), 1);
}

static void close_stall(Stall *stall) {
  free(stall->scratch);
  guide_release(&stall->guide);
  subboard_release(&stall->subboard);
}

// So small a board would be listed. Its tickets are made tiny, so that they differ widely and any
// fault in their weights would show.
static void assert_lottery_is_even(const char *name, const Puzzle *puzzle, uint64_t populations) {
  Census census = {0};
  assert_int_equal(nq_each_solution(SMALL, &puzzle->options, enrol, &census), NQ_OK);
  Stall stall;
  open_stall(&stall, puzzle, 1);
  stall.lottery.members = 4;
  stall.lottery.populations = populations;
  stall.lottery.log_ceiling += log(4);
  Dice dice = dice_for(2, 0);
  while (census.draws < 30 * SMALL_TOTAL) {
    int filling[SMALL], columns[SMALL];
    if (!lottery_wins(&stall.lottery, &dice, &never, stall.scratch, filling)) continue;
    assert_int_equal(subboard_complete(&stall.subboard, filling, columns), NQ_OK);
    assert_true(tick_off(columns, SMALL, &census));
  }
  assert_even(name, &census);
  close_stall(&stall);
}

TEST(so_they_are_by_lottery) {
  Puzzle puzzle = puzzle_new(SMALL);
  assert_lottery_is_even("N = 10 by lottery", &puzzle, 1);
  puzzle_place(&puzzle, 2, 6);
  for (int column = 0; column < 6; column++) puzzle_block(&puzzle, 8, column);
  assert_lottery_is_even("with constraints", &puzzle, 3);
  puzzle_free(&puzzle);
}

// ---- Counts by square ----

enum { MEDIUM = 18 };

static bool tally_squares(const int *columns, int n, void *drawn) {
  for (int row = 0; row < n; row++) ((int *)drawn)[row * n + columns[row]]++;
  return true;
}

// Each row is a multinomial of its own, and is tested apart, since the rows are not independent.
TEST(the_squares_are_used_as_often_as_they_should_be) {
  int n = MEDIUM, draws = slow_tests() ? 40000 : 2000, drawn[MEDIUM * MEDIUM] = {0};
  nq_uint128 counts[MEDIUM * MEDIUM], total;
  assert_int_equal(nq_count(n, NULL, &total), NQ_OK);
  assert_int_equal(nq_count_by_square(n, NULL, counts), NQ_OK);
  assert_int_equal(nq_sample(n, NULL, (uint64_t)draws, tally_squares, drawn), NQ_OK);
  for (int row = 0; row < n; row++) {
    double statistic = 0;
    for (int square = row * n; square < (row + 1) * n; square++) {
      double expected = draws * (double)counts[square].low / (double)total.low;
      statistic += pow(drawn[square] - expected, 2) / expected;
    }
    assert_chi_square("a row", statistic, n - 1);
  }
}

// The share of the estimates above the ceiling bounds how far the draws are from uniform.
static double share_above_the_ceiling(int n, int rows_left, int seeds, int tickets) {
  Puzzle puzzle = puzzle_from_solution(n, rows_left, &(uint64_t){1});
  double above = 0, all = 0;
  for (int seed = 0; seed < seeds; seed++) {
    Stall stall;
    open_stall(&stall, &puzzle, (uint64_t)seed);
    Dice dice = dice_for((uint64_t)seed, 0);
    for (int ticket = 0; ticket < tickets / seeds; ticket++) {
      double estimate = lottery_ticket(&stall.lottery, &dice, &never, stall.scratch, NULL);
      double height = exp(estimate - stall.lottery.log_ceiling);
      all += height;
      above += fmax(height - 1, 0);
    }
    close_stall(&stall);
  }
  puzzle_free(&puzzle);
  print_message("N = %d, %d rows left: %.3f%% of %d tickets' weight is above the ceiling, and 1 in "
                "%.1f wins\n",
                n, rows_left, 100 * above / all, tickets, tickets / (all - above));
  return above / all;
}

TEST(little_lies_above_the_ceiling) {
  assert_true(share_above_the_ceiling(24, 24, 10, slow_tests() ? 50000 : 1000) < 0.001);
  if (!slow_tests()) return;
  assert_true(share_above_the_ceiling(100, 100, 20, 5000) < 0.01);
  assert_true(share_above_the_ceiling(300, 300, 10, 1500) < 0.02);
  assert_true(share_above_the_ceiling(1000, 1000, 4, 400) < 0.02);
  assert_true(share_above_the_ceiling(1000, 100, 4, 400) < 0.05);
}

// ---- Any board ----

typedef struct {
  const Puzzle *puzzle;
  uint64_t hash;
  int visits, wanted;
} Witness;

static bool witness_solution(const int *columns, int n, void *context) {
  Witness *witness = context;
  assert_true(puzzle_is_solved_by(witness->puzzle, columns));
  for (int row = 0; row < n; row++) witness->hash = mix(witness->hash + (uint64_t)columns[row]);
  return ++witness->visits != witness->wanted;
}

TEST(draws_keep_to_the_board_and_depend_on_the_seed_alone) {
  static const int boards[][2] = {{8, 0}, {30, 30}, {70, 69}, {300, 20}, {300, 27}, {120, 50}};
  uint64_t seed = 1;
  for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
    int n = boards[i][0];
    Puzzle puzzle = puzzle_from_solution(n, boards[i][1], &seed);
    Witness alone = {.puzzle = &puzzle}, together = {.puzzle = &puzzle, .wanted = 5}, other = alone;
    assert_int_equal(nq_sample(n, &puzzle.options, 5, witness_solution, &alone), NQ_OK);
    puzzle.options.threads = 3;
    assert_int_equal(nq_sample(n, &puzzle.options, 99, witness_solution, &together), NQ_STOPPED);
    assert_true(alone.visits == 5 && together.visits == 5 && alone.hash == together.hash);
    puzzle.options.seed++;
    assert_int_equal(nq_sample(n, &puzzle.options, 5, witness_solution, &other), NQ_OK);
    assert_int_equal(other.hash == alone.hash, boards[i][1] == 0);
    puzzle_free(&puzzle);
  }
}

// The lottery's tickets are nearly all blank here, so the list must be finished.
TEST(a_large_board_with_few_solutions_is_sampled_too) {
  enum { N = 100 };
  uint64_t seed = 2;
  Puzzle full = puzzle_from_solution(N, 0, &seed), puzzle = puzzle_new(N);
  for (int square = 0; square < N * N; square++)
    if (full.placed[square / N].column != square % N && random_below(&seed, N) > 1)
      puzzle_block(&puzzle, square / N, square % N);
  Witness witness = {.puzzle = &puzzle};
  assert_int_equal(nq_sample(N, &puzzle.options, 3, witness_solution, &witness), NQ_OK);
  assert_int_equal(witness.visits, 3);
  puzzle_free(&full);
  puzzle_free(&puzzle);
}

// ---- Approximate counts ----

static double errors_off(const Puzzle *puzzle, uint64_t rounds, double count) {
  nq_approximation found;
  assert_int_equal(nq_approximate(puzzle->setup.n, &puzzle->options, 0, rounds, &found), NQ_OK);
  assert_int_equal(found.rounds, rounds);
  return (1 - count / pow(10, found.log10)) / found.relative_error;
}

TEST(the_error_is_neither_too_small_nor_too_large) {
  int within_one = 0, within_two = 0;
  double sum = 0;
  for (int run = 0; run < 100; run++) {
    Puzzle open = puzzle_new(20 + run % 10);
    open.options.seed = (uint64_t)run;
    uint128 count;
    assert_true(published_count(SEQUENCE_TOTAL, open.setup.n, &count));
    double off = errors_off(&open, slow_tests() ? 50 : 4, (double)count);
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

TEST(constrained_counts_are_approximated_too) {
  uint64_t seed = 3;
  for (int n = 12; n < 700; n *= 2) {
    Puzzle puzzle = puzzle_from_solution(n, n < 90 ? n / 4 + 7 : 26, &seed);
    if (n == 12) puzzle_block(&puzzle, 5, 5);
    nq_uint128 count;
    assert_int_equal(nq_count(n, &puzzle.options, &count), NQ_OK);
    assert_true(fabs(errors_off(&puzzle, 40, (double)count.low)) < 4);
    puzzle_free(&puzzle);
  }
}

// Here the guide is fitted to lines with no square or with one, and most members die.
TEST(so_are_those_of_boards_that_are_mostly_blocked) {
  enum { N = 16, TRIALS = 16 };
  uint64_t seed = 4;
  int solvable = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    Puzzle puzzle = puzzle_new(N);
    for (int square = 0; square < N * N; square++)
      if (random_below(&seed, 100) < (square / N % 7 ? 40 + 2 * trial : 85))
        puzzle_block(&puzzle, square / N, square % N);
    nq_uint128 count;
    nq_approximation found;
    assert_int_equal(nq_count(N, &puzzle.options, &count), NQ_OK);
    assert_int_equal(nq_approximate(N, &puzzle.options, 0, 1, &found), NQ_OK);
    if (count.low)
      assert_true(fabs(errors_off(&puzzle, 100, (double)count.low)) < 4);
    else
      assert_true(found.log10 == -INFINITY);
    solvable += count.low > 0;
    puzzle_free(&puzzle);
  }
  assert_in_range(solvable, 3, TRIALS - 3);
}

TEST(an_approximation_depends_on_the_seed_alone) {
  nq_approximation alone, together, timed;
  nq_options options = {sizeof options, .threads = 1, .seed = 9};
  assert_int_equal(nq_approximate(60, &options, 1e-9, 0, &timed), NQ_OK);
  assert_int_equal(nq_approximate(60, &options, 0, 1, &alone), NQ_OK);
  assert_memory_equal(&alone, &timed, sizeof alone);
  assert_int_equal(nq_approximate(60, &options, 0, 5, &alone), NQ_OK);
  options.threads = 3;
  assert_int_equal(nq_approximate(60, &options, 1e9, 5, &together), NQ_OK);
  assert_memory_equal(&alone, &together, sizeof alone);
}

static bool refuse_soon(double fraction, void *reports) {
  (void)fraction;
  return ++*(int *)reports < 5;
}

TEST(no_solution_stopping_and_bad_arguments) {
  Witness unused = {0};
  nq_approximation found;
  assert_int_equal(nq_sample(3, NULL, 1, witness_solution, &unused), NQ_NO_SOLUTION);
  assert_int_equal(nq_sample(8, NULL, 0, witness_solution, &unused), NQ_OK);
  assert_int_equal(nq_approximate(3, NULL, 0, 1, &found), NQ_OK);
  assert_true(found.log10 == -INFINITY && found.relative_error == INFINITY);

  int reports = 0, n = NQ_MAX_SAMPLE_SIZE;
  nq_options options = {sizeof options, .progress = refuse_soon, .progress_context = &reports};
  assert_int_equal(nq_sample(n, &options, 1, witness_solution, &unused), NQ_STOPPED);
  reports = 0;
  assert_int_equal(nq_approximate(n, &options, 1e9, 0, &found), NQ_STOPPED);

  assert_int_equal(nq_sample(8, NULL, 1, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_sample(n + 1, NULL, 1, witness_solution, &unused), NQ_ERROR_SIZE);
  assert_int_equal(nq_approximate(n + 1, NULL, 1, 0, &found), NQ_ERROR_SIZE);
  assert_int_equal(nq_approximate(8, NULL, 1, 0, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_approximate(8, NULL, -1, 1, &found), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_approximate(8, NULL, NAN, 1, &found), NQ_ERROR_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_solutions_of_size_10_are_equally_likely),
      cmocka_unit_test(so_they_are_by_lottery),
      cmocka_unit_test(the_squares_are_used_as_often_as_they_should_be),
      cmocka_unit_test(little_lies_above_the_ceiling),
      cmocka_unit_test(draws_keep_to_the_board_and_depend_on_the_seed_alone),
      cmocka_unit_test(a_large_board_with_few_solutions_is_sampled_too),
      cmocka_unit_test(the_error_is_neither_too_small_nor_too_large),
      cmocka_unit_test(constrained_counts_are_approximated_too),
      cmocka_unit_test(so_are_those_of_boards_that_are_mostly_blocked),
      cmocka_unit_test(an_approximation_depends_on_the_seed_alone),
      cmocka_unit_test(no_solution_stopping_and_bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
