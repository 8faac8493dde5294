// The grid form: an optional title, a line for each row from the highest down, an optional axis.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "board/reader.h"

enum { NO_LABEL = -1, NOT_A_SQUARE = -1 };

static const char SPACING[] = " |\"";

// Steps past the square at the cursor and returns its marks.
static int take_square(Reader *reader) {
  static const struct {
    const char *symbol;
    int marks;
  } squares[] = {{"-", 0},          {".", 0},          {"q", MARK_QUEEN}, {"x", MARK_BLOCKED},
                 {"♛", MARK_QUEEN}, {"♕", MARK_QUEEN}, {"·", 0},          {"×", MARK_BLOCKED}};
  for (size_t index = 0; index < sizeof squares / sizeof *squares; index++)
    if (reader_take(reader, squares[index].symbol)) return squares[index].marks;
  return NOT_A_SQUARE;
}

static bool at_line_end(Reader *reader) {
  reader_skip(reader, SPACING);
  return !*reader->at || *reader->at == '\n';
}

typedef struct {
  long label;
  int width;
  bool whole; // read to the end of the line; otherwise the cursor is at what stopped it
} Row;

// Stores the first n squares in `marks`. Two commas together stop it: a spreadsheet's empty cell
// would otherwise shift the squares after it.
static Row scan_row(Reader *reader, uint8_t *marks, int n) {
  Row row = {.label = NO_LABEL};
  if (!at_line_end(reader) && isdigit((unsigned char)*reader->at)) {
    char *end;
    row.label = strtol(reader->at, &end, 10);
    reader->at = end;
    reader_skip(reader, " |\":,;");
  }
  for (; !at_line_end(reader); row.width++) {
    int square = take_square(reader);
    if (square == NOT_A_SQUARE) return row;
    if (row.width < n) marks[row.width] = (uint8_t)square;
    if (!at_line_end(reader) && strchr(",;", *reader->at)) reader->at++;
  }
  row.whole = row.width > 0;
  return row;
}

static Row measure_row(const char *line) { return scan_row(&(Reader){.at = line}, NULL, 0); }

static bool is_grid_row(const char *line) { return measure_row(line).whole; }

// The first filled line from here on that is not a border, such as "+------".
static const char *past_borders(const char *line) {
  while (line[strspn(line, " ")] == '+' && strchr("\n", line[strspn(line, " +-")]))
    line = next_filled_line(line);
  return line;
}

static const char *following(const char *line) { return past_borders(next_filled_line(line)); }

bool starts_grid(const char *line) { return is_grid_row(line) || is_grid_row(following(line)); }

// A mistyped top row must not pass for a title: it has about a row's length, mostly in squares.
static bool resembles_row(const char *line, int n) {
  Reader reader = {.at = line + strspn(line, " 0123456789")};
  int squares = 0, others = 0;
  while (!at_line_end(&reader))
    if (take_square(&reader) != NOT_A_SQUARE)
      squares++;
    else
      others += !strchr(",;", *reader.at++);
  return squares > others && abs(squares + others - n) <= 2;
}

static bool is_title(const char *line) {
  Row below = measure_row(following(line));
  return !is_grid_row(line) && below.whole && !resembles_row(line, below.width);
}

static void keep_title(Position *position, const char *line) {
  line += strspn(line, " ");
  size_t length = strcspn(line, "\n");
  while (length && strchr(" ,;", line[length - 1])) length--;
  snprintf(position->title, sizeof position->title, "%.*s", (int)length, line);
}

static bool reject_square(Reader *reader) {
  return reader_expected(reader, "a grid square (Q queen, . or - empty, x blocked)");
}

// Labels count down to 0, or to 1 as on a chess diagram.
static bool read_row(Reader *reader, int row, long top_label) {
  int n = reader->position->n;
  Row found = scan_row(reader, position_marks(reader->position, (Square){row, 0}), n);
  if (!found.whole) return reject_square(reader);
  if (found.width != n)
    return reader_fail(reader, "a row of %d squares, where the top row has %d", found.width, n);
  if (found.label != NO_LABEL && found.label != row + (top_label == n))
    return reader_fail(reader, "row label %ld where %d belongs; the highest row comes first",
                       found.label, row + (top_label == n));
  return true;
}

// 0 1 2 ..., 1 2 3 ... or a b c ..., with or without spaces.
static bool is_axis(const char *line, int n) {
  Reader reader = {.at = line};
  reader_skip(&reader, " |\",;");
  int first = tolower((unsigned char)*reader.at);
  for (int column = 0; column < n; column++) {
    char label[16];
    snprintf(label, sizeof label, first == 'a' ? "%c" : "%d",
             first == 'a' ? 'a' + column % 26 : column + (first == '1'));
    if (!reader_take(&reader, label)) return false;
    reader_skip(&reader, " |\",;");
  }
  return at_line_end(&reader);
}

static bool read_rows(Reader *reader, long top_label) {
  int n = reader->position->n;
  for (int row = n - 1; row >= 0; row--) {
    if (!*reader->at || is_axis(reader->at, n))
      return reader_fail(reader, "the grid ends after %d of %d rows; a board is square",
                         n - 1 - row, n);
    if (!read_row(reader, row, top_label)) return false;
    reader->at = following(reader->at);
  }
  if (is_axis(reader->at, n)) reader->at = following(reader->at);
  if (is_grid_row(reader->at))
    return reader_fail(reader, "more than %d rows of %d squares; a file holds one square board", n,
                       n);
  return !*reader->at || reader_expected(reader, "the column labels or the end of the file");
}

bool read_grid(Reader *reader) {
  const char *title = past_borders(reader->at);
  const char *top = is_title(title) ? following(title) : title;
  reader->at = top;
  Row first = scan_row(reader, NULL, 0);
  if (!first.whole) return reject_square(reader);
  reader->at = top;
  if (!reader_start_board(reader, first.width)) return false;
  if (title != top && !is_axis(title, first.width)) keep_title(reader->position, title);
  return read_rows(reader, first.label);
}
