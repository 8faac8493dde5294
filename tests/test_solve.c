// One solution, and the completions of large boards, against plain backtracking.
#include "support/check.h"

#include <stdlib.h>

#include "search/forced.h"
#include "search/sweep.h"
#include "support/puzzle.h"
#include "support/random.h"

enum { LARGEST = 1000 };

static void assert_solves(const Puzzle *puzzle, bool is_solvable) {
  int columns[LARGEST];
  assert_int_equal(nq_solve(puzzle->setup.n, &puzzle->options, columns),
                   is_solvable ? NQ_OK : NQ_NO_SOLUTION);
  assert_true(!is_solvable || puzzle_is_solved_by(puzzle, columns));
}

// The exact search alone, which solving reaches only where the local one fails.
static void assert_sweeps(const Puzzle *puzzle, uint64_t expected, int threads) {
  Context context = {.machine.threads = threads};
  Subboard subboard;
  assert_int_equal(subboard_init(&subboard, &puzzle->setup), NQ_OK);
  for (int seeks_one = 0; seeks_one < 2 && !subboard.has_clash; seeks_one++) {
    Sweep sweep;
    int filling[LARGEST], columns[LARGEST];
    assert_int_equal(sweep_init(&sweep, &context, &subboard), NQ_OK);
    while (sweep.branch_count)
      assert_int_equal(sweep_round(&sweep, &context, seeks_one ? filling : NULL), NQ_OK);
    assert_int_equal((uint64_t)sweep.solutions, seeks_one ? expected > 0 : expected);
    if (seeks_one && expected)
      assert_int_equal(subboard_complete(&subboard, filling, columns), NQ_OK);
    sweep_release(&sweep);
  }
  assert_true(!subboard.has_clash || !expected);
  subboard_release(&subboard);
}

// Forced queens must be in every solution, so placing them loses none. Returns how many there are.
static int assert_forced_lose_nothing(Puzzle *puzzle, uint64_t count) {
  Subboard subboard;
  int filling[LARGEST], forced = 0;
  assert_int_equal(subboard_init(&subboard, &puzzle->setup), NQ_OK);
  nq_status status = subboard.has_clash
                         ? NQ_NO_SOLUTION
                         : find_forced_queens(&(Context){.machine.threads = 1}, &subboard, filling);
  for (int i = 0; status == NQ_OK && i < subboard.count; i++)
    if (filling[i] != NO_COLUMN) puzzle_place(puzzle, subboard.rows[i], filling[i]), forced++;
  assert_int_equal(status == NQ_OK ? puzzle_count(puzzle) : 0, count);
  subboard_release(&subboard);
  return forced;
}

static Puzzle random_puzzle(uint64_t *seed, int n, int percent_blocked, int queens) {
  Puzzle puzzle = puzzle_randomly_blocked(n, percent_blocked, seed);
  while (queens--) puzzle_place(&puzzle, random_below(seed, n), random_below(seed, n));
  return puzzle;
}

TEST(open_boards) {
  for (int n = 1; n <= LARGEST; n += n < 70 ? 1 : 93) {
    Puzzle open = puzzle_new(n);
    assert_solves(&open, n != 2 && n != 3);
    if (n == 12) assert_sweeps(&open, 14200, 3);
    puzzle_free(&open);
  }
}

TEST(small_boards_are_solved_exactly_when_they_can_be) {
  uint64_t seed = 1;
  int solvable = 0, forced = 0;
  for (int trial = 0; trial < 300; trial++) {
    Puzzle puzzle = random_puzzle(&seed, 1 + trial % 11, random_below(&seed, 40), trial % 3);
    uint64_t count = puzzle_count(&puzzle);
    assert_solves(&puzzle, count);
    assert_sweeps(&puzzle, count, 1);
    forced += assert_forced_lose_nothing(&puzzle, count);
    solvable += count > 0;
    puzzle_free(&puzzle);
  }
  assert_in_range(solvable, 50, 250);
  assert_true(forced > 30);
}

// At about this share, half the boards have a solution, and those are hard to find.
TEST(hard_boards_agree_with_the_count_on_any_number_of_threads) {
  enum { N = 36, TRIALS = 12 };
  uint64_t seed = 2;
  int solvable = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    Puzzle puzzle = random_puzzle(&seed, N, 82, 0);
    nq_uint128 count;
    assert_int_equal(nq_count(N, &puzzle.options, &count), NQ_OK);
    assert_sweeps(&puzzle, count.low, 1);
    int alone[N], together[N];
    nq_status expected = count.low ? NQ_OK : NQ_NO_SOLUTION;
    assert_int_equal(nq_solve(N, &puzzle.options, alone), expected);
    puzzle.options.threads = 3;
    assert_int_equal(nq_solve(N, &puzzle.options, together), expected);
    if (count.low) assert_memory_equal(alone, together, sizeof alone);
    solvable += count.low > 0;
    puzzle_free(&puzzle);
  }
  assert_in_range(solvable, 2, TRIALS - 2);
}

TEST(parts_of_a_large_solution_are_completed) {
  static const int rows_left[] = {0, 1, 10, 25, 40, 65, 100, 500, 999};
  uint64_t seed = 3;
  for (size_t i = 0; i < sizeof rows_left / sizeof *rows_left; i++) {
    Puzzle puzzle = puzzle_from_solution(LARGEST, rows_left[i], &seed);
    assert_solves(&puzzle, true);
    puzzle_free(&puzzle);
  }
}

// The two constructions of Hoffman, Loessi and Moore, for an even size.
static int textbook_column(int n, int row) {
  if (n % 6 != 2) return row < n / 2 ? 2 * row + 1 : 2 * row - n;
  return row < n / 2 ? (2 * row + n / 2 - 1) % n : n - 1 - textbook_column(n, n - 1 - row);
}

static void assert_completes_textbook(int n, bool is_transposed, int first, int end) {
  Puzzle puzzle = puzzle_new(n);
  for (int i = 0; i < n; i++) {
    int other = textbook_column(n, i), row = is_transposed ? other : i;
    if (row < first || row >= end) puzzle_place(&puzzle, row, is_transposed ? i : other);
  }
  int *columns = malloc((size_t)n * sizeof *columns);
  assert_int_equal(nq_solve(n, &puzzle.options, columns), NQ_OK);
  assert_int_equal(setup_check_solution(&puzzle.setup, columns), NQ_OK);
  free(columns);
  puzzle_free(&puzzle);
}

TEST(so_are_textbook_solutions_with_a_stretch_of_rows_cleared) {
  static const int percent[][2] = {{0, 20}, {10, 30}, {45, 75}, {0, 55}, {50, 100}};
  for (int n = 2000; n <= 2002; n += 2)
    for (size_t i = 0; i < sizeof percent / sizeof *percent; i++)
      for (int is_transposed = 0; is_transposed < 2; is_transposed++)
        assert_completes_textbook(n, is_transposed, n * percent[i][0] / 100,
                                  n * percent[i][1] / 100);
  assert_completes_textbook(20000, false, 0, 4000);
  assert_completes_textbook(100000, false, 0, 3000);
}

// The first rows may each use two columns, and the very first only one. So each forces the next.
TEST(forced_queens_are_placed_before_the_rest_is_searched) {
  enum { N = 300, CHAIN = 100 };
  Puzzle full = puzzle_from_solution(N, 0, &(uint64_t){7}), puzzle = puzzle_new(N);
  for (int row = 0; row < CHAIN; row++)
    for (int column = 0; column < N; column++)
      if (column != full.placed[row].column && (!row || column != full.placed[row - 1].column))
        puzzle_block(&puzzle, full.placed[row].row, column);
  Subboard whole, rest;
  int filling[N];
  assert_int_equal(subboard_init(&whole, &puzzle.setup), NQ_OK);
  assert_int_equal(find_forced_queens(&(Context){.machine.threads = 1}, &whole, filling), NQ_OK);
  for (int row = 0; row < CHAIN; row++)
    assert_int_equal(filling[full.placed[row].row], full.placed[row].column);
  assert_int_equal(subboard_init_rest(&rest, &whole, filling), NQ_OK);
  assert_int_equal(rest.count, N - CHAIN);
  assert_solves(&puzzle, true);
  subboard_release(&rest);
  subboard_release(&whole);
  puzzle_free(&full);
  puzzle_free(&puzzle);
}

TEST(rows_with_too_few_columns_between_them_have_no_solution) {
  enum { N = 80, ROWS = 30 };
  Puzzle puzzle = puzzle_new(N);
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < N; column++)
      if (column % 2 || column >= 2 * (ROWS - 1)) puzzle_block(&puzzle, 2 * row, column);
  assert_solves(&puzzle, false);
  puzzle_free(&puzzle);
}

TEST(a_blocked_line_is_a_proof_at_any_size) {
  enum { N = 9000 };
  static int columns[N];
  for (int is_row = 0; is_row < 2; is_row++) {
    Puzzle puzzle = puzzle_new(N);
    for (int i = 1; i < N; i++) puzzle_block(&puzzle, is_row ? 77 : i, is_row ? i : 77);
    assert_int_equal(nq_solve(N, &puzzle.options, columns), NQ_OK);
    assert_int_equal(columns[is_row ? 77 : 0], is_row ? 0 : 77);
    puzzle_block(&puzzle, is_row ? 77 : 0, is_row ? 0 : 77);
    assert_int_equal(nq_solve(N, &puzzle.options, columns), NQ_NO_SOLUTION);
    puzzle_free(&puzzle);
  }
}

TEST(the_check_refuses_each_kind_of_wrong_answer) {
  static const int wrong[][4] = {
      {1, 3, 0, 4}, {1, 3, 0, -1}, {1, 3, 1, 3}, {0, 1, 2, 3}, {3, 2, 1, 0}};
  const int right[] = {1, 3, 0, 2};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
    assert_int_equal(setup_check_solution(&(Setup){.n = 4}, wrong[i]), NQ_ERROR_CHECK);
  const Square used = {2, 0}, unused = {2, 1};
  assert_int_equal(setup_check_solution(&(Setup){4, &used, &unused, 1, 1}, right), NQ_OK);
  assert_int_equal(setup_check_solution(&(Setup){4, &unused, NULL, 1, 0}, right), NQ_ERROR_CHECK);
  assert_int_equal(setup_check_solution(&(Setup){4, NULL, &used, 0, 1}, right), NQ_ERROR_CHECK);
}

static uint64_t assert_counts(const Puzzle *puzzle) {
  nq_uint128 count;
  assert_int_equal(nq_count(puzzle->setup.n, &puzzle->options, &count), NQ_OK);
  assert_int_equal(count.low, puzzle_count(puzzle));
  return count.low;
}

TEST(completions_of_large_boards) {
  uint64_t seed = 4, most = 0;
  for (int left = 0; left <= 18; left++) {
    int n = 65 + random_below(&seed, 60);
    Puzzle puzzle = puzzle_from_solution(n, left, &seed);
    puzzle.options.threads = 1 + left / 16;
    for (int i = 0; i < left % 2 * 3; i++)
      puzzle_block(&puzzle, random_below(&seed, n), random_below(&seed, n));
    uint64_t count = assert_counts(&puzzle);
    most = count > most ? count : most;
    puzzle_free(&puzzle);
  }
  assert_true(most > 50);
}

// On a board of a size prime to 6, the queens at r, 2r mod n are a solution. Putting any solution
// in place of each of them gives another, and so does putting this one in place of each queen of
// any.
TEST(rows_and_columns_at_equal_steps_are_counted_as_a_small_board) {
  enum { SIDE = 11, N = SIDE * SIDE };
  for (int is_spread = 0; is_spread < 2; is_spread++) {
    Puzzle puzzle = puzzle_new(N);
    for (int row = 0; row < N; row++)
      if ((is_spread ? row % SIDE : row / SIDE) != 3)
        puzzle_place(&puzzle, row, 2 * (row / SIDE) % SIDE * SIDE + 2 * row % SIDE);
    assert_true(assert_counts(&puzzle) > 1);
    puzzle_free(&puzzle);
  }
}

TEST(too_many_rows_left_are_refused_unless_the_queens_clash) {
  uint64_t seed = 5;
  Puzzle puzzle = puzzle_from_solution(5000, NQ_MAX_CONSTRAINED_SIZE + 1, &seed);
  nq_uint128 count = {7, 7};
  assert_int_equal(nq_count(5000, &puzzle.options, &count), NQ_ERROR_SIZE);
  puzzle_block(&puzzle, puzzle.placed[9].row, puzzle.placed[9].column);
  assert_int_equal(nq_count(5000, &puzzle.options, &count), NQ_OK);
  assert_int_equal(count.low, 0);
  puzzle_free(&puzzle);
}

static bool refuse_once_begun(double fraction, void *context) {
  (void)context;
  return fraction == 0;
}

TEST(endless_searches_can_be_stopped) {
  uint64_t seed = 6;
  Puzzle hard = puzzle_new(60), vast = puzzle_from_solution(300, 64, &seed);
  // One colour has too few diagonals, which no search here can see.
  for (int square = 0; square < 60 * 60; square++)
    if ((square / 60 + square) % 2) puzzle_block(&hard, square / 60, square % 60);
  hard.options.progress = vast.options.progress = refuse_once_begun;
  assert_int_equal(nq_solve(60, &hard.options, (int[60]){0}), NQ_STOPPED);
  assert_int_equal(nq_count(300, &vast.options, &(nq_uint128){0}), NQ_STOPPED);
  puzzle_free(&hard);
  puzzle_free(&vast);
}

TEST(bad_arguments) {
  int columns[8];
  assert_int_equal(nq_solve(8, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_solve(0, NULL, columns), NQ_ERROR_SIZE);
  assert_int_equal(nq_solve(NQ_MAX_SOLVE_SIZE + 1, NULL, columns), NQ_ERROR_SIZE);
  nq_options options = {.placed = &(nq_square){8, 0}, .placed_count = 1};
  assert_int_equal(nq_solve(8, &options, columns), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_solve(8, &(nq_options){.memory = 1}, columns), NQ_ERROR_MEMORY);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_boards),
      cmocka_unit_test(small_boards_are_solved_exactly_when_they_can_be),
      cmocka_unit_test(hard_boards_agree_with_the_count_on_any_number_of_threads),
      cmocka_unit_test(parts_of_a_large_solution_are_completed),
      cmocka_unit_test(so_are_textbook_solutions_with_a_stretch_of_rows_cleared),
      cmocka_unit_test(forced_queens_are_placed_before_the_rest_is_searched),
      cmocka_unit_test(rows_with_too_few_columns_between_them_have_no_solution),
      cmocka_unit_test(a_blocked_line_is_a_proof_at_any_size),
      cmocka_unit_test(the_check_refuses_each_kind_of_wrong_answer),
      cmocka_unit_test(completions_of_large_boards),
      cmocka_unit_test(rows_and_columns_at_equal_steps_are_counted_as_a_small_board),
      cmocka_unit_test(too_many_rows_left_are_refused_unless_the_queens_clash),
      cmocka_unit_test(endless_searches_can_be_stopped),
      cmocka_unit_test(bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
