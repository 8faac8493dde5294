// A grid has as many squares in a row as it has rows, so the rest of a row is margin. A reading
// holds if every margin is labels or a frame, and every other cell is a square.
#include <stdlib.h>

#include "boardfile/forms.h"

enum { NO_LABELS = -1, WIDEST_MARGIN = 2 }; // a label and a frame

#define COMMENT_ADVICE(sign)                                                                       \
  "'%c' starts a comment; if it is a square, say which, as in --legend '%c=blocked'", sign, sign

typedef struct {
  Reader *reader;
  int axis; // the width of one above or below, or 0
  Table rows;
  bool trims; // the blank cells around each row are only spacing
  int left;   // the column of the first squares
  int labels; // the column of labels
} Grid;

Table grid_body(Table table) {
  const Row *row = table.rows, *last = table_last(&table);
  if (row < last && row->is_numeral &&
      (row->has & HAS_NUMBER || (row->width == row->filled && row->width != row[1].width)))
    row++;
  if (row < last && row->axis) row++;
  return table_slice(table, (int)(row - table.rows), (int)(last - row) + 1);
}

static int width_of(const Grid *grid, const Row *row) {
  return grid->trims ? row->filled : row->width;
}

static Cell cell_at(const Grid *grid, int row, int column) {
  return table_row(grid->rows, row)[column + (grid->trims ? grid->rows.rows[row].lead : 0)];
}

// Labels count by ones, up or down, and the lowest is 0 or 1. A frame's outside is blank.
static bool is_margin(Grid *grid, int column, bool may_be_frame) {
  int count = grid->rows.count;
  Cell top = cell_at(grid, 0, column), bottom = cell_at(grid, count - 1, column);
  Cell lowest = top < bottom ? top : bottom;
  if (top == BLANK ? !may_be_frame : lowest != 0 && lowest != 1) return false;
  int step = top == BLANK ? 0 : top < bottom ? 1 : -1;
  for (int row = 0; row < count; row++)
    if (cell_at(grid, row, column) != top + step * row) return false;
  if (top == BLANK) return true;
  if (grid->labels == NO_LABELS) grid->labels = column;
  return top == cell_at(grid, 0, grid->labels);
}

static bool fits_between(Grid *grid, int left, int right) {
  const Row *top = grid->rows.rows;
  int n = grid->rows.count;
  bool may_have_frame = top->separator == '|' && left && right && !grid->trims;
  grid->left = left;
  grid->labels = NO_LABELS;
  for (int index = 0; index < left + right; index++)
    if (!is_margin(grid, index < left ? index : n + index,
                   may_have_frame && (index == 0 || index == left + right - 1)))
      return false;
  // Up to size 2, labels may be all zeros and ones. Among such squares they must be set apart.
  bool allows_numbers = grid->labels == NO_LABELS || n > 2 || grid->axis || top->has_label ||
                        top->is_uneven || (may_have_frame && left + right == 2);
  for (int square = 0; square < n * n; square++) {
    Cell cell = cell_at(grid, square / n, left + square % n);
    if (is_number(cell) && (!allows_numbers || cell_marks(grid->reader, cell) == NO_SQUARE))
      return false;
  }
  return true;
}

static bool fits(Grid *grid, bool trims) {
  Table rows = grid->rows;
  grid->trims = trims;
  int width = width_of(grid, rows.rows), margins = width - rows.count;
  if (margins < (rows.rows->is_framed && !trims) || margins > 2 * WIDEST_MARGIN ||
      (grid->axis && grid->axis != rows.count))
    return false;
  for (int row = 0; row < rows.count; row++)
    if (width_of(grid, &rows.rows[row]) != width) return false;
  for (int left = margins; left >= 0; left--)
    if (fits_between(grid, left, margins - left)) return true;
  return false;
}

// Blank cells may be spacing where empty squares are written out, or as one comma after each row.
static bool may_trim(Table rows) {
  int has = table_summary(rows).has;
  bool only_trail = true, may_be_labels = rows.count <= 2 && has & HAS_BIT;
  for (const Row *row = rows.rows; row <= table_last(&rows); row++)
    only_trail &= !row->lead && row->width <= row->filled + 1;
  return !(has & HAS_HOLE) && (only_trail || (has & HAS_EMPTY && !may_be_labels));
}

// What looks like a title or an axis may be the top row after all.
static bool fit(Grid *grid, Table table, int axis_below) {
  const Row *top = table.rows;
  if (table.count == 1 && !axis_below && !(top->has & HAS_SYMBOL) && !top->is_nested &&
      !top->is_uneven && !is_among(top->separator, "|]"))
    return false; // a list of columns
  for (int first = table.count - grid_body(table).count; first >= 0; first--) {
    grid->rows = table_slice(table, first, table.count - first);
    int axis_above = first ? top[first - 1].axis : 0;
    grid->axis = axis_above > 1 || (axis_above && grid->rows.count == 1) ? axis_above : axis_below;
    if (fits(grid, false) || (may_trim(grid->rows) && fits(grid, true))) return true;
    if (first && !top[first - 1].width) break;
  }
  return false;
}

int grid_size(Reader *reader, Table table, int axis) {
  Grid grid = {.reader = reader};
  return fit(&grid, table, axis) ? grid.rows.count : 0;
}

// The first cause that applies is the one reported.
static bool refuse_grid(Reader *reader, Table table) {
  Table rows = grid_body(table);
  const Row *top = rows.rows;
  Grid grid = {.trims = may_trim(rows)};
  int has = table_summary(rows).has, n = width_of(&grid, top);
  size_t sign_line = reader->lines.square_sign_line;
  if (sign_line && sign_line + 1 >= top->line)
    refuse_at(reader, sign_line, COMMENT_ADVICE(reader->lines.square_sign));
  if (n == rows.count + 1) refuse_doubtful_title(reader);
  if (has == (HAS_BIT | HAS_EMPTY) && n != rows.count)
    refuse_at(reader, top->line,
              "%d lines of zeros and ones may be a grid or lists of columns; make a grid "
              "square, or start each list with 'q ='",
              rows.count);
  bool has_labels = top[rows.count > 1].has & (HAS_NUMBER | HAS_BIT) && n > rows.count;
  for (const Row *row = top; row <= table_last(&rows) && row->axis <= 2; row++) {
    char number[SYMBOL_CAPACITY];
    snprintf(number, sizeof number, "%d", row->highest);
    if (width_of(&grid, row) != n)
      refuse_at(reader, row->line, "a row of %d cells, where the top row has %d",
                width_of(&grid, row), n);
    if (row->has & HAS_NUMBER && !has_labels) refuse_symbol(reader, row->line, number);
  }
  return refuse_at(reader, top[n < rows.count ? n : rows.count - 1].line,
                   "%d row%s of %d cells; a board is square%s%s", rows.count,
                   rows.count == 1 ? "" : "s", n - 2 * (top->is_framed && !grid.trims),
                   has & HAS_BLANK && !grid.trims ? ", and blank cells count" : "",
                   has_labels ? ", and its labels count by ones from 0 or 1" : "");
}

// Many people write X for a queen.
static bool may_cross_be_queen(const Reader *reader, const Position *board) {
  char cross = reader->heading.cross;
  if (!cross || legend_symbol(reader->legend, "x").length) return false;
  if (memchr(board->marks, MARK_QUEEN, (size_t)board->n * (size_t)board->n)) return false;
  int blocked = 0;
  for (int square = 0; square < board->n * board->n; square++) blocked += board->marks[square] != 0;
  return cross == 'X' ? blocked <= board->n : blocked == board->n;
}

// A mistyped row must not pass for a title. It has about a row's squares or bars, and little else.
static bool resembles_row(const Reader *reader, const char *at, int n) {
  int squares = 0, bars = 0, others = 0;
  for (; *(at = past(at, FILLER QUOTES)); at += character_bytes(at)) {
    bool is_square = symbol_at(reader->legend, at).length || is_among(*at, "01");
    *(is_square ? &squares : *at == '|' ? &bars : &others) += 1;
  }
  return others <= 3 && (bars > n || (squares > others && abs(squares + others - n) <= 2));
}

bool read_grid(Reader *reader, Table table, int axis) {
  Grid grid = {.reader = reader};
  if (!fit(&grid, table, axis)) return refuse_grid(reader, table);
  int n = grid.rows.count, labels = grid.labels;
  size_t line = grid.rows.rows->line, sign_line = reader->lines.square_sign_line;
  Position board = reader_new_board(reader, line, n, NQ_BOARD_MAX_SIZE);
  if (!board.n) return false;
  bool rises = labels != NO_LABELS && cell_at(&grid, 0, labels) < cell_at(&grid, n - 1, labels);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      *position_marks(&board, (Square){rises ? row : n - 1 - row, column}) =
          (uint8_t)cell_marks(reader, cell_at(&grid, row, grid.left + column));
  memcpy(board.title, reader->heading.title, sizeof board.title);
  if (!resembles_row(reader, board.title, n)) reader->heading.doubt.line = 0;
  char note[sizeof(BoardFileReport)] = "", cross = reader->heading.cross;
  if (sign_line >= line && sign_line <= table_last(&table)->line)
    snprintf(note, sizeof note, COMMENT_ADVICE(reader->lines.square_sign));
  else if (may_cross_be_queen(reader, &board))
    snprintf(note, sizeof note,
             "%c is a blocked square, so there is no queen; if it is one, add --legend '%c=queen'",
             cross, cross);
  return reader_deliver(reader, board, line, note);
}
