// libFuzzer target: any bytes give boards, perhaps ending in a cause, and a board survives being
// printed.
#include <stdlib.h>
#include <string.h>

#include "board/grid.h"
#include "boardfile/board_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_BOARDS = 4 };      // of one input; more take time and reach nothing new
enum { LISTED_SIZE = 99999 }; // of a board whose marks are kept in lists

static void require(bool condition) {
  if (!condition) abort();
}

static void require_round_trip(const Position *position) {
  static char text[1 << 14];
  size_t length = format_grid(position->n, position_symbol, position, text, sizeof text);
  require(length < sizeof text);
  FILE *stream = fmemopen(text, length, "rb");
  Position again;
  require(board_file_read(stream, &(BoardFileOptions){0}, &again, &(BoardFileReport){0}) == NQ_OK);
  fclose(stream);
  require(again.n == position->n);
  for (int row = 0; row < again.n; row++)
    for (int column = 0; column < again.n; column++)
      require(position_symbol(&again, row, column) == position_symbol(position, row, column));
  position_free(&again);
}

// The input's length chooses them, so that a seed stays an ordinary board file.
static BoardFileOptions options_for(size_t size) {
  BoardFileOptions options = {.size = size % 3 ? 0 : 5, .cuts_diagonals = size % 16 == 0};
  options.first_diagonals = 1;
  options.max_size = size % 2 ? LISTED_SIZE : 0;
  if (size % 5) return options;
  static const char *const entries[] = {"X=queen", "#=blocked", "2=blocked", "oo=empty"};
  for (size_t index = 0; index < sizeof entries / sizeof *entries; index++)
    require(!legend_add(&options.legend, entries[index]));
  return options;
}

static const char *check_board(Position board, const BoardFileReport *report, void *context) {
  int *boards = context;
  require(report->line > 0);
  require(board.marks ? board.n <= NQ_BOARD_MAX_SIZE : board.n <= LISTED_SIZE);
  if (!*boards && board.n <= PROBLEM_MAX_SIZE) require_round_trip(&board);
  position_free(&board);
  return ++*boards < MAX_BOARDS ? NULL : "enough";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FILE *stream = fmemopen((void *)data, size, "rb");
  require(stream);
  BoardFileOptions options = options_for(size);
  BoardFileReport report;
  int boards = 0;
  nq_status status = board_file_each(stream, &options, check_board, &boards, &report);
  require(report.line <= size + 1);
  require(status == NQ_OK ? boards > 0 : report.message[0] != 0);
  fclose(stream);
  return 0;
}
