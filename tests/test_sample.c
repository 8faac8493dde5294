// Random solutions, against exact counts. Every test is seeded. With NQ_SLOW_TESTS set they draw
// more, and print the figures of docs/internals/searches.md.
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

#include "search/catalogue.h"
#include "search/rejection.h"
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

// Rejection sampling that is ready, with what it rests on.
typedef struct {
  Subboard subboard;
  Rejection rejection;
  void *scratch;
} Prepared;

static void prepare(Prepared *prepared, const Puzzle *puzzle, uint64_t seed) {
  Context context = {.machine.threads = 1};
  Rejection *rejection = &prepared->rejection;
  assert_int_equal(subboard_init(&prepared->subboard, &puzzle->setup), NQ_OK);
  assert_int_equal(rejection_init(rejection, &context, &prepared->subboard, seed), NQ_OK);
  while (!rejection->is_ready) assert_int_equal(rejection_prepare(rejection, &context), NQ_OK);
  prepared->scratch = calloc(population_scratch_bytes(&rejection->pilot.filter), 1);
}

static void release(Prepared *prepared) {
  free(prepared->scratch);
  pilot_release(&prepared->rejection.pilot);
  subboard_release(&prepared->subboard);
}

// So small a board would be listed. Its populations are made tiny, so that they differ widely and
// any fault in their weights would show.
static void assert_rejection_is_even(const char *name, const Puzzle *puzzle, RowOrder order) {
  Census census = {0};
  assert_int_equal(nq_each_solution(SMALL, &puzzle->options, enrol, &census), NQ_OK);
  Prepared prepared;
  prepare(&prepared, puzzle, 1);
  Pilot *pilot = &prepared.rejection.pilot;
  assert_int_equal(guide_reorder(&pilot->guide, &(Context){.machine.threads = 1}, order), NQ_OK);
  pilot->filter = (Filter){&pilot->guide, .particles = 8, .endgame_rows = 5};
  prepared.rejection.log_ceiling += log(4);
  Generator generator = generator_for(2, 0);
  while (census.draws < (slow_tests() ? 30 : 10) * SMALL_TOTAL) {
    int filling[SMALL], columns[SMALL];
    if (!rejection_draw(&prepared.rejection, &generator, &never, prepared.scratch, filling))
      continue;
    assert_int_equal(subboard_complete(&prepared.subboard, filling, columns), NQ_OK);
    assert_true(tick_off(columns, SMALL, &census));
  }
  assert_even(name, &census);
  release(&prepared);
}

TEST(so_they_are_by_rejection) {
  Puzzle puzzle = puzzle_new(SMALL);
  assert_rejection_is_even("N = 10 by rejection", &puzzle, ORDER_DOWN);
  puzzle_place(&puzzle, 2, 6);
  for (int column = 0; column < 6; column++) puzzle_block(&puzzle, 8, column);
  for (RowOrder order = 0; order < ROW_ORDERS; order++)
    assert_rejection_is_even("with constraints", &puzzle, order);
  puzzle_free(&puzzle);
}

// ---- Counts by square ----

enum { MOST_TALLIED = 22 };

static bool tally_squares(const int *columns, int n, void *drawn) {
  for (int row = 0; row < n; row++) ((int *)drawn)[row * n + columns[row]]++;
  return true;
}

// Each row is a multinomial of its own, and is tested apart, since the rows are not independent.
static void assert_squares_are_even(Puzzle puzzle, int draws) {
  int n = puzzle.setup.n, drawn[MOST_TALLIED * MOST_TALLIED] = {0};
  nq_uint128 counts[MOST_TALLIED * MOST_TALLIED];
  assert_int_equal(nq_count_by_square(n, &puzzle.options, counts), NQ_OK);
  double total = 0;
  for (int column = 0; column < n; column++) total += (double)counts[column].low;
  assert_int_equal(nq_sample(n, &puzzle.options, (uint64_t)draws, tally_squares, drawn), NQ_OK);
  for (int row = 0; row < n; row++) {
    double statistic = 0;
    int possible = 0;
    for (int square = row * n; square < (row + 1) * n; square++) {
      double expected = draws * (double)counts[square].low / total;
      if (expected == 0) continue;
      statistic += pow(drawn[square] - expected, 2) / expected;
      possible++;
    }
    assert_chi_square("a row", statistic, possible - 1);
  }
  puzzle_free(&puzzle);
}

TEST(the_squares_are_used_as_often_as_they_should_be) {
  assert_squares_are_even(puzzle_new(slow_tests() ? 18 : 16), slow_tests() ? 40000 : 1000);
}

TEST(so_they_are_on_a_half_blocked_board) {
  Puzzle puzzle = puzzle_randomly_blocked(slow_tests() ? 21 : 19, 50, &(uint64_t){1});
  // Its solutions are too many for the first turn of the list, so the draws are by rejection.
  Subboard subboard;
  Catalogue catalogue = {.subboard = &subboard};
  assert_int_equal(subboard_init(&subboard, &puzzle.setup), NQ_OK);
  assert_int_equal(catalogue_extend(&catalogue, &(Context){.machine.threads = 1}), NQ_OK);
  assert_false(catalogue.is_whole);
  catalogue_release(&catalogue);
  subboard_release(&subboard);
  assert_squares_are_even(puzzle, slow_tests() ? 2000 : 200);
}

// The share of the estimates above the ceiling bounds how far the draws are from uniform.
static double share_above_the_ceiling(const char *name, Puzzle puzzle, int seeds, int proposals) {
  double above = 0, all = 0;
  for (int seed = 0; seed < seeds; seed++) {
    Prepared prepared;
    prepare(&prepared, &puzzle, (uint64_t)seed);
    Generator generator = generator_for((uint64_t)seed, 0);
    for (int i = 0; i < proposals / seeds; i++) {
      const Filter *filter = &prepared.rejection.pilot.filter;
      double log_count =
          grow_population(filter, &generator, &never, prepared.scratch, NULL).log_count;
      double height = exp(log_count - prepared.rejection.log_ceiling);
      all += height;
      above += fmax(height - 1, 0);
    }
    release(&prepared);
  }
  print_message(
      "N = %d, %s: %.3f%% of %d proposals' weight is above the ceiling; 1 in %.1f is taken\n",
      puzzle.setup.n, name, 100 * above / all, proposals, proposals / (all - above));
  puzzle_free(&puzzle);
  return above / all;
}

TEST(little_lies_above_the_ceiling) {
  assert_true(share_above_the_ceiling("open", puzzle_new(24), 5, slow_tests() ? 10000 : 300) <
              0.001);
  if (!slow_tests()) return;
  assert_true(share_above_the_ceiling("open", puzzle_new(100), 10, 2000) < 0.01);
  assert_true(share_above_the_ceiling("open", puzzle_new(1000), 1, 50) < 0.02);
  assert_true(share_above_the_ceiling("a hole", puzzle_with_a_hole(22, 10), 20, 4000) < 0.01);
  assert_true(share_above_the_ceiling("half blocked",
                                      puzzle_randomly_blocked(100, 50, &(uint64_t){1}), 10,
                                      1000) < 0.02);
  Puzzle placed = puzzle_from_solution(1000, 100, &(uint64_t){1});
  assert_true(share_above_the_ceiling("900 placed", placed, 4, 200) < 0.02);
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

// Nearly every population dies here, so the list must be finished.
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

TEST(so_is_a_large_half_blocked_one) {
  Puzzle puzzle = puzzle_randomly_blocked(100, 50, &(uint64_t){1});
  Witness witness = {.puzzle = &puzzle};
  assert_int_equal(nq_sample(100, &puzzle.options, 1, witness_solution, &witness), NQ_OK);
  assert_int_equal(witness.visits, 1);
  puzzle_free(&puzzle);
}

TEST(no_solution_stopping_and_bad_arguments) {
  Witness unused = {0};
  assert_int_equal(nq_sample(3, NULL, 1, witness_solution, &unused), NQ_NO_SOLUTION);
  assert_int_equal(nq_sample(8, NULL, 0, witness_solution, &unused), NQ_OK);

  int reports = 0, n = NQ_MAX_SAMPLE_SIZE;
  nq_options options = {.progress = refuse_the_fifth, .progress_context = &reports};
  assert_int_equal(nq_sample(n, &options, 1, witness_solution, &unused), NQ_STOPPED);

  assert_int_equal(nq_sample(8, NULL, 1, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_sample(n + 1, NULL, 1, witness_solution, &unused), NQ_ERROR_SIZE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_solutions_of_size_10_are_equally_likely),
      cmocka_unit_test(so_they_are_by_rejection),
      cmocka_unit_test(the_squares_are_used_as_often_as_they_should_be),
      cmocka_unit_test(so_they_are_on_a_half_blocked_board),
      cmocka_unit_test(little_lies_above_the_ceiling),
      cmocka_unit_test(draws_keep_to_the_board_and_depend_on_the_seed_alone),
      cmocka_unit_test(a_large_board_with_few_solutions_is_sampled_too),
      cmocka_unit_test(so_is_a_large_half_blocked_one),
      cmocka_unit_test(no_solution_stopping_and_bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
