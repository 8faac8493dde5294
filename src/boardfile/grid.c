// A grid has as many squares in a row as it has rows, so the rest of a row is margin. A reading
// holds if every margin is labels or a frame, and every other cell is a square.
#include "boardfile/forms.h"

enum { NO_LABELS = -1, WIDEST_MARGIN = 2 }; // A margin may be a label and a frame.

typedef struct {
  Reader *reader;
  Table rows;
  int axis;         // The width of the axis above or below, or 0.
  bool trims;       // The blank cells around each row are only spacing.
  int left, labels; // The columns of the first squares, and of the labels.
} Grid;

Table grid_body(Table table) {
  return table.count > 1 && table.rows->axis ? table_slice(table, 1, table.count - 1) : table;
}

static int width_of(const Row *row, bool trims) { return trims ? row->filled : row->width; }

static Cell cell_at(const Grid *grid, int row, int column) {
  return table_row(grid->rows, row)[column + (grid->trims ? grid->rows.rows[row].lead : 0)];
}

static int marks_of(const Reader *reader, Cell cell) {
  return is_number(cell) ? number_marks(reader->legend, cell) : cell == BLANK ? 0 : cell - SYMBOL;
}

// Labels count by ones, up or down, and the lowest is 0 or 1. A frame's outside is blank.
static bool is_margin(Grid *grid, int column, bool may_be_frame) {
  Cell top = cell_at(grid, 0, column), bottom = cell_at(grid, grid->rows.count - 1, column);
  if (top == BLANK ? !may_be_frame : MIN(top, bottom) != 0 && MIN(top, bottom) != 1) return false;
  int step = top == BLANK ? 0 : top < bottom ? 1 : -1;
  for (int row = 0; row < grid->rows.count; row++)
    if (cell_at(grid, row, column) != top + step * row) return false;
  if (top != BLANK && grid->labels == NO_LABELS) grid->labels = column;
  return top == BLANK || top == cell_at(grid, 0, grid->labels);
}

static bool fits_between(Grid *grid, int left, int right) {
  const Row *top = grid->rows.rows;
  int n = grid->rows.count;
  bool may_have_frame = top->separator == '|' && left && right && !grid->trims;
  grid->left = left, grid->labels = NO_LABELS;
  for (int index = 0; index < left + right; index++) {
    bool is_frame = may_have_frame && (index == 0 || index == left + right - 1);
    if (!is_margin(grid, index < left ? index : n + index, is_frame)) return false;
  }
  // Up to size 2, labels may be all zeros and ones. Among such squares they must be set apart.
  bool allows_numbers = grid->labels == NO_LABELS || n > 2 || grid->axis || top->has_label ||
                        top->is_uneven || (may_have_frame && left + right == 2);
  for (int square = 0; square < n * n; square++) {
    Cell cell = cell_at(grid, square / n, left + square % n);
    if ((is_number(cell) && !allows_numbers) || marks_of(grid->reader, cell) < 0) return false;
  }
  return true;
}

static bool fits(Grid *grid, bool trims) {
  int n = grid->rows.count, width = width_of(grid->rows.rows, trims), margins = width - n;
  if (margins < (grid->rows.rows->is_framed && !trims) || margins > 2 * WIDEST_MARGIN) return false;
  if (grid->axis && grid->axis != n) return false;
  for (int row = 0; row < n; row++)
    if (width_of(&grid->rows.rows[row], trims) != width) return false;
  grid->trims = trims;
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

// One line of plain numbers is a list. What looks like an axis, as "0 1", may be the top row.
static bool fit(Grid *grid, Table table, const Row *below) {
  const Row *top = table.rows;
  bool is_boxed = top->is_nested || top->is_uneven || is_among(top->separator, "|]");
  if (table.count == 1 && !below && !(top->has & HAS_SYMBOL) && !is_boxed) return false;
  for (int first = table.count - grid_body(table).count; first >= !top->width; first--) {
    grid->rows = table_slice(table, first, table.count - first);
    grid->axis = first && (top->axis > 1 || table.count == 2) ? top->axis : below ? below->axis : 0;
    if (fits(grid, false) || (may_trim(grid->rows) && fits(grid, true))) return true;
  }
  return false;
}

bool is_grid(Reader *reader, Table table, const Row *below) {
  return fit(&(Grid){.reader = reader}, table, below);
}

// Symbols, a sheet of ones, and nearly a square of mostly zeros and ones are no lists of columns.
bool is_meant_as_grid(Table table) {
  Table body = table.rows->axis == 2 ? table : grid_body(table);
  if (body.count > 1 && table_last(&body)->axis > 2) body.count--;
  Row all = table_summary(body);
  int rows = body.count, width = body.rows->filled;
  if (all.has & HAS_SYMBOL) return rows > 1 || all.highest <= 1;
  if (all.has & HAS_BLANK && !(all.has & (HAS_NUMBER | HAS_EMPTY))) return true;
  if (!(all.has & HAS_NUMBER)) return rows > 1 && (width > 1 || all.has & HAS_BLANK);
  return width > 3 && rows > 1 && abs(rows - width + 1) <= 2 && 2 * all.bits > rows * width;
}

// The first cause that applies is the one reported.
static bool refuse_grid(Reader *reader, Table rows) {
  const Row *top = rows.rows;
  bool trims = may_trim(rows);
  int has = table_summary(rows).has, n = width_of(top, trims), count = rows.count;
  if (n == count + 1) refuse_doubtful_title(reader);
  if (has == (HAS_BIT | HAS_EMPTY) && n != count)
    refuse_at(reader, top->line,
              "%d lines of zeros and ones may be a grid or lists of columns; make a grid square, "
              "or start each list with 'q ='",
              count);
  bool has_labels = top[count > 1].has & (HAS_NUMBER | HAS_BIT) && n > count;
  for (const Row *row = top; row <= table_last(&rows) && row->axis <= 2; row++) {
    char number[SYMBOL_CAPACITY];
    snprintf(number, sizeof number, "%d", row->lowest < 0 ? row->lowest : row->highest);
    int width = width_of(row, trims);
    if (width != n) refuse_at(reader, row->line, "a row of %d cells, not %d", width, n);
    if (row->lowest < 0 || (row->has & HAS_NUMBER && !has_labels))
      refuse_symbol(reader, row->line, number);
  }
  return refuse_at(reader, top[MIN(n, count - 1)].line,
                   "%d row%s of %d cells; a board is square%s%s", count, plural(count),
                   n - 2 * (top->is_framed && !trims),
                   has & HAS_BLANK && !trims ? ", and blank cells count" : "",
                   has_labels ? ", and its labels count by ones from 0 or 1" : "");
}

// A mistyped row, as "..o.", is no title. It has about a row's squares or bars, and little else.
static bool resembles_row(const Reader *reader, const char *at, int n) {
  int squares = 0, bars = 0, others = 0;
  for (; *(at = past(at, FILLER QUOTES)); at += character_bytes(at)) {
    bool is_square = symbol_at(reader->legend, at).length || is_among(*at, "01");
    *(is_square ? &squares : *at == '|' ? &bars : &others) += 1;
  }
  return others <= 3 && (bars > n || (squares > others && abs(squares + others - n) <= 2));
}

bool read_grid(Reader *reader, Table table, const Row *below) {
  Grid grid = {.reader = reader};
  if (!fit(&grid, table, below)) return refuse_grid(reader, grid_body(table));
  const Row *axis = below && below->axis_falls ? below : table.rows;
  if (axis->axis_falls) refuse_at(reader, axis->line, "the axis runs backwards; mirror the grid");
  int n = grid.rows.count, labels = grid.labels, squares[MARK_BLOCKED + 1] = {0};
  Position board = new_board(reader, grid.rows.rows->line, n, NQ_BOARD_MAX_SIZE);
  bool rises = labels != NO_LABELS && cell_at(&grid, 0, labels) < cell_at(&grid, n - 1, labels);
  for (int square = 0; square < board.n * board.n; square++) {
    int row = rises ? square / n : n - 1 - square / n;
    board.marks[square] = (uint8_t)marks_of(reader, cell_at(&grid, row, grid.left + square % n));
    squares[board.marks[square]]++;
  }
  // A grid's title may be a number or doubtful text. It may speak of the blocked squares it shows.
  memcpy(board.title, reader->heading.title, sizeof board.title);
  reader->lone_line = 0;
  if (!resembles_row(reader, board.title, n)) reader->heading.doubtful_line = 0;
  if (squares[MARK_BLOCKED]) reader->heading.blocked_line = 0;
  char note[100] = "", cross = table_summary(grid.rows).cross; // Many people write X for a queen.
  bool is_few = cross == 'X' ? squares[MARK_BLOCKED] <= n : cross && squares[MARK_BLOCKED] == n;
  if (is_few && !squares[MARK_QUEEN] && !legend_symbol(reader->legend, "x").length)
    snprintf(note, sizeof note,
             "%c is a blocked square, so there is no queen; if it is one, add %s '%c=queen'", cross,
             LEGEND(reader), cross);
  return deliver(reader, board, grid.rows.rows->line, 0, note);
}
