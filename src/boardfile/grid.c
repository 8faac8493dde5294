// A grid has as many squares in a row as it has rows, so the rest of a row is margin. A reading
// holds if every margin is labels or a frame, and every other cell is a square.
#include <stdlib.h>

#include "boardfile/cells.h"
#include "boardfile/shapes.h"

enum { NO_LABELS = -1, WIDEST_MARGIN = 2 }; // a label and a frame

#define COMMENT_ADVICE(sign)                                                                       \
  "'%c' starts a comment; if it is a square, say which, as in --legend '%c=blocked'", sign, sign

typedef struct {
  Reader *reader;
  int axis;     // the width of one above or below, or 0
  Table rows;   // the body, or `filled`
  Table filled; // the body without its blank cells, if they are only spacing
  int left;     // the column of the first squares
  int labels;   // the column of labels
} Grid;

Table grid_body(Table table) {
  const Row *row = table.rows, *last = table_last(&table);
  if (row < last && row->is_numeral &&
      (row->has & HAS_NUMBER || (row->width == row->filled && row->width != row[1].width)))
    row++;
  if (row < last && row->axis) row++;
  return table_slice(table, (int)(row - table.rows), (int)(last - row) + 1);
}

// ---- Fitting ----

// Labels count by ones, up or down, and the lowest is 0 or 1.
static bool holds_labels(Table rows, int column) {
  Cell top = table_row(rows, 0)[column], bottom = table_row(rows, rows.count - 1)[column];
  Cell lowest = top < bottom ? top : bottom;
  if (lowest != 0 && lowest != 1) return false;
  for (int row = 0; row < rows.count; row++)
    if (table_row(rows, row)[column] != (top < bottom ? top + row : top - row)) return false;
  return true;
}

static bool holds_blanks(Table rows, int column) {
  int row = 0;
  while (row < rows.count && table_row(rows, row)[column] == BLANK) row++;
  return row == rows.count;
}

static bool has_sound_margins(Grid *grid, int left, int right) {
  Table rows = grid->rows;
  int width = rows.rows->width;
  bool may_have_frame = rows.rows->separator == '|' && left && right;
  grid->labels = NO_LABELS;
  for (int index = 0; index < left + right; index++) {
    int column = index < left ? index : rows.count + index;
    if (may_have_frame && (column == 0 || column == width - 1) && holds_blanks(rows, column))
      continue;
    if (!holds_labels(rows, column) ||
        (grid->labels != NO_LABELS &&
         table_row(rows, 0)[column] != table_row(rows, 0)[grid->labels]))
      return false;
    grid->labels = column;
  }
  return true;
}

// Up to size 2, labels may be all zeros and ones. Among such squares they must be set apart.
static bool has_sound_squares(const Grid *grid) {
  Table rows = grid->rows;
  bool allows_numbers = grid->labels == NO_LABELS || rows.count > 2 || grid->axis ||
                        rows.rows->has_label || rows.rows->is_uneven;
  for (int row = 0; row < rows.count; row++)
    for (int column = grid->left; column < grid->left + rows.count; column++) {
      Cell cell = table_row(rows, row)[column];
      if (is_number(cell) && (!allows_numbers || cell_marks(grid->reader, cell) == NO_SQUARE))
        return false;
    }
  return true;
}

static bool fits(Grid *grid, Table rows) {
  if (!rows.count || (grid->axis && grid->axis != rows.count)) return false;
  int margins = rows.rows->width - rows.count;
  if (margins < 0 || margins > 2 * WIDEST_MARGIN) return false;
  for (int row = 0; row < rows.count; row++)
    if (rows.rows[row].width != rows.rows->width) return false;
  grid->rows = rows;
  for (grid->left = margins; grid->left >= 0; grid->left--)
    if (has_sound_margins(grid, grid->left, margins - grid->left) && has_sound_squares(grid))
      return true;
  return false;
}

// Blank cells are only spacing where empty squares are written out, or as one comma after each
// row. With `as_block`, they must all lie around the others.
static bool fits_without_blanks(Grid *grid, Table body, bool as_block) {
  const Row *top = NULL;
  int count = 0, has = table_has(body);
  bool only_trail = true, is_block = !(has & HAS_HOLE);
  for (const Row *row = body.rows; row < body.rows + body.count; row++) {
    only_trail &= !row->lead && !(row->has & HAS_HOLE) && row->width <= row->filled + 1;
    if (!row->filled) continue;
    if (!count++) top = row;
    is_block &= row->lead == top->lead;
  }
  bool writes_empties = has & HAS_EMPTY && count > 1 && (top->separator != '|' || top->empty);
  if (!top || !(has & HAS_BLANK) || abs(top->filled - count - 1) > 1 ||
      !(as_block ? writes_empties && is_block : writes_empties || only_trail))
    return false;
  table_free(&grid->filled);
  return table_add_filled(grid->reader, &grid->filled, body) && fits(grid, grid->filled);
}

static bool fits_body(Grid *grid, Table body) {
  return fits_without_blanks(grid, body, true) || fits(grid, body) ||
         fits_without_blanks(grid, body, false);
}

// What looks like a title or an axis may be the top row after all.
static bool fit(Grid *grid, Table table, int axis_below) {
  const Row *top = table.rows;
  if (table.count == 1 && !axis_below && !(top->has & (HAS_SYMBOL | HAS_BLANK)) &&
      !top->is_nested && !top->is_uneven)
    return false; // a list of columns
  for (int first = table.count - grid_body(table).count; first >= 0; first--) {
    Table body = table_slice(table, first, table.count - first);
    int axis_above = first ? top[first - 1].axis : 0;
    grid->axis = axis_above > 1 || (axis_above && body.count == 1) ? axis_above : axis_below;
    if (fits_body(grid, body)) return true;
    if (first && !top[first - 1].width) break;
  }
  return false;
}

int grid_size(Reader *reader, Table table, int axis) {
  Grid grid = {.reader = reader};
  int n = fit(&grid, table, axis) ? grid.rows.count : 0;
  table_free(&grid.filled);
  return n;
}

// ---- Saying why a table is no grid ----

static bool refuse_cells(Reader *reader, Table rows, bool counts_blanks) {
  for (const Row *row = rows.rows; row <= table_last(&rows); row++) {
    int found = counts_blanks ? row->width : row->filled;
    int wanted = counts_blanks ? rows.rows->width : rows.rows->filled;
    char number[SYMBOL_CAPACITY];
    snprintf(number, sizeof number, "%d", row->highest);
    if (row->axis > 2 || !found) continue;
    if (found != wanted)
      refuse_at(reader, row->line, "a row of %d cells, where the top row has %d", found, wanted);
    if (row->has & HAS_NUMBER &&
        !(rows.rows[row == rows.rows && rows.count > 1].has & (HAS_NUMBER | HAS_BIT)))
      refuse_symbol(reader, row->line, number);
  }
  return false;
}

static bool refuse_grid(Reader *reader, Table table) {
  Table rows = grid_body(table);
  const Row *top = rows.rows;
  int has = table_has(rows);
  bool counts_blanks = has & HAS_BLANK && !(has & HAS_EMPTY);
  int n = counts_blanks ? top->width : top->filled;
  size_t sign_line = reader->lines.square_sign_line;
  if (sign_line && sign_line + 1 >= top->line)
    refuse_at(reader, sign_line, COMMENT_ADVICE(reader->lines.square_sign));
  if (n == rows.count + 1) refuse_doubtful_title(reader);
  if (has == (HAS_BIT | HAS_EMPTY) && n != rows.count)
    refuse_at(reader, top->line,
              "%d lines of zeros and ones may be a grid or lists of columns; make a grid "
              "square, or start each list with 'q ='",
              rows.count);
  refuse_cells(reader, rows, counts_blanks);
  if (n > NQ_BOARD_MAX_SIZE + 2 * WIDEST_MARGIN)
    refuse_at(reader, top->line, "a row of more than %d squares, the largest size",
              NQ_BOARD_MAX_SIZE);
  return refuse_at(
      reader, rows.rows[n < rows.count ? n : rows.count - 1].line,
      "%d row%s of %d cells; a board is square%s%s", rows.count, rows.count == 1 ? "" : "s", n,
      counts_blanks ? ", and blank cells count" : "",
      has & HAS_NUMBER || top > table.rows ? ", and its labels count by ones from 0 or 1" : "");
}

// ---- Reading ----

// Many people write X for a queen.
static bool may_cross_be_queen(const Reader *reader, const Position *board) {
  char cross = reader->heading.cross;
  if (!cross || legend_symbol(reader->legend, "x").length || position_queens(board)) return false;
  int blocked = 0;
  for (int square = 0; square < board->n * board->n; square++) blocked += board->marks[square] != 0;
  return cross == 'X' ? blocked <= board->n : blocked == board->n;
}

// A mistyped row must not pass for a title: it has about a row's length, and few other characters.
static bool resembles_row(const Reader *reader, const char *at, int n) {
  int squares = 0, others = 0;
  for (; *(at = past(at, FILLER QUOTES "|")); at += character_bytes(at))
    *(symbol_at(reader->legend, at).length || is_among(*at, "01") ? &squares : &others) += 1;
  return squares > others && others <= 2 && abs(squares + others - n) <= 2;
}

static bool deliver(const Grid *grid) {
  Reader *reader = grid->reader;
  Table rows = grid->rows;
  int n = rows.count;
  Position board = reader_new_board(reader, rows.rows->line, n, NQ_BOARD_MAX_SIZE);
  if (!board.n) return false;
  bool rises = grid->labels != NO_LABELS &&
               table_row(rows, 0)[grid->labels] < table_row(rows, n - 1)[grid->labels];
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      *position_marks(&board, (Square){rises ? row : n - 1 - row, column}) =
          (uint8_t)cell_marks(reader, table_row(rows, row)[grid->left + column]);
  memcpy(board.title, reader->heading.title, sizeof board.title);
  if (!resembles_row(reader, board.title, n)) reader->heading.doubt.line = 0;
  char note[sizeof(BoardFileReport)] = "", cross = reader->heading.cross;
  size_t sign_line = reader->lines.square_sign_line;
  if (sign_line >= rows.rows->line && sign_line <= table_last(&rows)->line)
    snprintf(note, sizeof note, COMMENT_ADVICE(reader->lines.square_sign));
  else if (may_cross_be_queen(reader, &board))
    snprintf(note, sizeof note,
             "%c is a blocked square, so there is no queen; if it is one, add --legend '%c=queen'",
             cross, cross);
  if (!reader_deliver(reader, board, rows.rows->line, note)) return false;
  reader->last.is_sheet = table_has(rows) & HAS_BLANK;
  return true;
}

bool read_grid(Reader *reader, Table table, int axis) {
  Grid grid = {.reader = reader};
  bool done = fit(&grid, table, axis) ? deliver(&grid) : refuse_grid(reader, table);
  table_free(&grid.filled);
  return done;
}
