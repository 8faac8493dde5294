// The columns form: one line with the column of each row's queen, perhaps as a JSON array.
#include <string.h>

#include "board/reader.h"

bool starts_columns(const char *line) {
  const char *first = line + strspn(line, " [");
  first += *first == '-';
  return *first >= '0' && *first <= '9';
}

static bool ends_list(Reader *reader) {
  reader_skip(reader, " ");
  return strchr("]\n", *reader->at);
}

static bool read_list(Reader *reader, int *columns, int *count) {
  bool bracketed = reader_take(reader, "[");
  for (*count = 0; !ends_list(reader); ++*count) {
    if (*count == NQ_BOARD_MAX_SIZE)
      return reader_fail(reader, "more than %d columns", NQ_BOARD_MAX_SIZE);
    if (!reader_number(reader, &columns[*count])) return false;
    if (!strchr(" ,;]\n", *reader->at)) return reader_expected(reader, "a space after a column");
    if (!reader_take(reader, ",")) reader_take(reader, ";");
  }
  if (bracketed && !reader_take(reader, "]")) return reader_expected(reader, "']'");
  reader_skip(reader, " ,;");
  return strchr("\n", *reader->at) || reader_expected(reader, "the end of the line");
}

bool read_columns(Reader *reader) {
  int columns[NQ_BOARD_MAX_SIZE], n;
  if (!read_list(reader, columns, &n) || !reader_start_board(reader, n)) return false;
  for (int row = 0; row < n; row++) {
    if (columns[row] < NQ_NO_QUEEN || columns[row] >= n)
      return reader_fail(reader,
                         "column %d is off a board of size %d: columns run from 0 to %d, "
                         "and -1 is an empty row",
                         columns[row], n, n - 1);
    if (columns[row] != NQ_NO_QUEEN)
      position_mark(reader->position, (Square){row, columns[row]}, MARK_QUEEN);
  }
  reader->at = next_filled_line(reader->at);
  return !*reader->at || reader_fail(reader, "a second line; a file holds one board, on one line");
}
