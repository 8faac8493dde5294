#include <stdlib.h>
#include <string.h>

#include "nqueens.h"
#include "support/check.h"

enum { SIZE = 6 };

// The same questions answered by walking a table of squares.
typedef struct {
  bool queen[SIZE][SIZE];
} Model;

static int queens_seeing(const Model *model, int row, int column) {
  int count = 0;
  for (int r = 0; r < SIZE; r++)
    for (int c = 0; c < SIZE; c++)
      count += model->queen[r][c] && (r == row || c == column || abs(r - row) == abs(c - column));
  return count;
}

static int with_queen_at(int so_far, int place) {
  return so_far == NQ_NO_QUEEN ? place : NQ_SEVERAL_QUEENS;
}

static void assert_lines_match(const nq_board *board, const Model *model, int line) {
  int column = NQ_NO_QUEEN, row = NQ_NO_QUEEN;
  for (int along = 0; along < SIZE; along++) {
    if (model->queen[line][along]) column = with_queen_at(column, along);
    if (model->queen[along][line]) row = with_queen_at(row, along);
  }
  assert_int_equal(nq_board_column_of(board, line), column);
  assert_int_equal(nq_board_row_of(board, line), row);
  assert_int_equal(nq_board_row_has_queen(board, line), column != NQ_NO_QUEEN);
  assert_int_equal(nq_board_column_has_queen(board, line), row != NQ_NO_QUEEN);
}

static void assert_matches(const nq_board *board, const Model *model) {
  int queens = 0;
  bool valid = true;
  for (int row = 0; row < SIZE; row++) {
    assert_lines_match(board, model, row);
    for (int column = 0; column < SIZE; column++) {
      bool queen = model->queen[row][column];
      assert_int_equal(nq_board_has_queen(board, row, column), queen);
      assert_int_equal(nq_board_can_place(board, row, column), !queens_seeing(model, row, column));
      queens += queen;
      if (queen && queens_seeing(model, row, column) > 1) valid = false;
    }
  }
  assert_int_equal(nq_board_queens(board), queens);
  assert_int_equal(nq_board_is_valid(board), valid);
  assert_int_equal(nq_board_is_solved(board), valid && queens == SIZE);
}

static void make_random_move(nq_board *board, Model *model, unsigned *seed) {
  int row = rand_r(seed) % SIZE, column = rand_r(seed) % SIZE, kind = rand_r(seed) % 16;
  bool *queen = &model->queen[row][column];
  bool legal = kind == 0 ? !*queen : kind < 6 ? !queens_seeing(model, row, column) : *queen;
  nq_status status = kind == 0  ? nq_board_force(board, row, column)
                     : kind < 6 ? nq_board_place(board, row, column)
                                : nq_board_remove(board, row, column);
  assert_int_equal(status, legal ? NQ_OK : NQ_ERROR_MOVE);
  if (legal) *queen = !*queen;
}

TEST(random_moves_match_a_plain_model) {
  nq_board *board;
  Model model = {0};
  unsigned seed = 1;
  assert_int_equal(nq_board_new(SIZE, &board), NQ_OK);
  for (int move = 0; move < 20000; move++) {
    make_random_move(board, &model, &seed);
    assert_matches(board, &model);
  }
  nq_board_free(board);
}

TEST(the_largest_board_is_solved_and_its_clone_is_independent) {
  enum { N = NQ_BOARD_MAX_SIZE };
  nq_board *board, *clone;
  assert_int_equal(nq_board_new(N, &board), NQ_OK);
  for (int row = 0; row < N; row++) // odd columns, then even ones: a solution as N mod 6 is 4
    assert_int_equal(nq_board_place(board, row, row < N / 2 ? 2 * row + 1 : 2 * row - N), NQ_OK);
  assert_int_equal(nq_board_clone(board, &clone), NQ_OK);
  assert_int_equal(nq_board_force(board, N - 1, N - 1), NQ_OK);
  assert_false(nq_board_is_valid(board));
  assert_true(nq_board_is_solved(clone));
  assert_int_equal(nq_board_size(clone), N);
  nq_board_free(board);
  nq_board_free(clone);
}

TEST(bad_arguments_are_refused) {
  nq_board *board;
  assert_int_equal(nq_board_new(0, &board), NQ_ERROR_SIZE);
  assert_int_equal(nq_board_new(NQ_BOARD_MAX_SIZE + 1, &board), NQ_ERROR_SIZE);
  assert_null(board);
  assert_int_equal(nq_board_new(4, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_board_clone(NULL, &board), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_board_place(NULL, 0, 0), NQ_ERROR_ARGUMENT);
  assert_false(nq_board_is_valid(NULL));
  assert_int_equal(nq_board_new(4, &board), NQ_OK);
  assert_int_equal(nq_board_place(board, 4, 0), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_board_force(board, 0, -1), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_board_remove(board, -1, 0), NQ_ERROR_ARGUMENT);
  assert_false(nq_board_can_place(board, 0, 4));
  assert_int_equal(nq_board_row_of(board, 4), NQ_NO_QUEEN);
  nq_board_free(board);
}

TEST(it_prints_with_row_0_at_the_bottom) {
  const char *expected = "2 | - - -\n"
                         "1 | - - -\n"
                         "0 | - - Q\n"
                         "  +------\n"
                         "    0 1 2\n";
  nq_board *board;
  char text[100];
  assert_int_equal(nq_board_new(3, &board), NQ_OK);
  assert_int_equal(nq_board_place(board, 0, 2), NQ_OK);
  assert_int_equal(nq_board_format(board, NULL, 0), strlen(expected));
  assert_int_equal(nq_board_format(board, text, sizeof text), strlen(expected));
  assert_string_equal(text, expected);
  assert_int_equal(nq_board_format(board, text, 4), strlen(expected));
  assert_string_equal(text, "2 |");
  nq_board_free(board);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_moves_match_a_plain_model),
      cmocka_unit_test(the_largest_board_is_solved_and_its_clone_is_independent),
      cmocka_unit_test(bad_arguments_are_refused),
      cmocka_unit_test(it_prints_with_row_0_at_the_bottom),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
