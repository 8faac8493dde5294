// libFuzzer target: any bytes give either a board or a cause, and a board survives being printed.
#include <stdlib.h>
#include <string.h>

#include "board/board_file.h"
#include "board/grid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
  if (!condition) abort();
}

static nq_status read_bytes(const void *data, size_t size, Position *position) {
  BoardFileError error = {0};
  FILE *stream = fmemopen((void *)data, size, "rb");
  require(stream);
  nq_status status = board_file_read(stream, position, &error);
  fclose(stream);
  require(status == NQ_OK ? position->marks != NULL : error.cause[0] && !position->marks);
  require(error.line <= size + 1);
  return status;
}

static void require_round_trip(const Position *position) {
  static char text[1 << 14];
  size_t length = format_grid(position->n, position_symbol, position, text, sizeof text);
  Position again;
  require(length < sizeof text && read_bytes(text, length, &again) == NQ_OK);
  require(again.n == position->n);
  for (int row = 0; row < again.n; row++)
    for (int column = 0; column < again.n; column++)
      require(position_symbol(&again, row, column) == position_symbol(position, row, column));
  position_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Position position;
  if (read_bytes(data, size, &position) != NQ_OK) return 0;
  require(position.n >= 1 && position.n <= NQ_BOARD_MAX_SIZE);
  if (position.n <= PROBLEM_MAX_SIZE) require_round_trip(&position);
  position_free(&position);
  return 0;
}
