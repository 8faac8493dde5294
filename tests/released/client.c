// A program written to the manual of version 1.0.0, and compiled against today's header. It calls
// every function that that version had.
#include <stdio.h>
#include <string.h>

#include "nqueens.h"

static bool note_progress(double fraction, void *last) {
  *(double *)last = fraction;
  return true;
}

static bool print_first(const int *columns, int n, void *context) {
  (void)context;
  for (int row = 0; row < n; row++) printf("%d ", columns[row]);
  return false;
}

static void use_counting(void) {
  nq_options given = nq_default_options(), *options = &given;
  double last = 0;
  options->threads = 2;
  options->engine = "split";
  options->kernel = "portable";
  options->progress = note_progress;
  options->progress_context = &last;
  nq_uint128 count = {0, 0};
  char text[NQ_DECIMAL_SIZE];
  nq_status status = nq_count_unique(12, options, &count);
  printf("unique: %d %s %g\n", status, nq_decimal(count, text), last);

  options->placed = &(nq_square){0, 3};
  options->blocked = &(nq_square){1, 1};
  options->placed_count = options->blocked_count = 1;
  status = nq_count(8, options, &count);
  printf("constrained: %d %s\n", status, nq_decimal(count, text));
  printf("first: %d\n", nq_each_solution(8, options, print_first, NULL));
  status = nq_count(33, NULL, &count);
  printf("too large: %d %s\n", status, nq_status_message(status));
  printf("version: %d\n", strcmp(nq_version(), NQ_VERSION));
}

static void use_board(void) {
  nq_board *board = NULL, *clone = NULL;
  printf("new: %d\n", nq_board_new(4, &board));
  printf("place: %d\n", nq_board_place(board, 0, 1));
  printf("clone: %d\n", nq_board_clone(board, &clone));
  printf("attacked: %d\n", nq_board_place(board, 2, 1));
  printf("force: %d\n", nq_board_force(board, 2, 1));
  printf("lines: %d %d %d %d\n", nq_board_column_of(board, 2), nq_board_row_of(board, 1),
         nq_board_row_has_queen(board, 1), nq_board_column_has_queen(board, 1));
  printf("state: %d %d %d %d\n", nq_board_size(board), nq_board_queens(board),
         nq_board_is_valid(board), nq_board_is_solved(board));
  printf("remove: %d\n", nq_board_remove(board, 2, 1));
  printf("squares: %d %d\n", nq_board_has_queen(board, 2, 1), nq_board_can_place(board, 1, 3));
  char grid[200];
  nq_board_format(clone, grid, sizeof grid);
  printf("%s", grid);
  nq_board_free(board);
  nq_board_free(clone);
}

int main(void) {
  use_counting();
  use_board();
  return 0;
}
