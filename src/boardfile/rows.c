// Lines of cells are gathered into a table until they make a grid, plainly cannot, or end.
#include "boardfile/captions.h"
#include "boardfile/cells.h"
#include "boardfile/forms.h"
#include "boardfile/shapes.h"

enum { SPARE_ROWS = 4 }; // more than a title and two axes

typedef struct {
  Reader *reader;
  Table table;   // its last row is the line under the cursor, while that is being judged
  int gap;       // borders above that line, and twice the blank lines
  int inner_gap; // the narrowest between two rows
  Row model;     // shows how the rows are written; its width is 0 before there is one

  int has;     // the kinds of cell so far
  int highest; // of the numbers
} Block;

// ---- One number on each line ----

// Returns how many digits it is written with, 1 if it has more than digits, or 0 for no number.
static int scan_lone_number(const Line *line, int *number) {
  const char *at = past(line->text, SPACES QUOTES), *end = scan_integer(at, number);
  if (!end) return 0;
  const char *rest = past(end, " " QUOTES);
  if (*past(rest + is_among(*rest, FILLER), " ") || (*at == '0' && is_digit(at[1]))) return 0;
  return past(at, DIGITS) == end ? (int)(end - at) : 1;
}

// Lines such as "2413" and "1000" are lists or rows, until two turn up that cannot be.
static bool starts_column(Reader *reader) {
  int others = 0, number, digits;
  Line *line = reader->line;
  for (int count = 0; line && count < NQ_BOARD_MAX_SIZE; count++) {
    if (!(digits = scan_lone_number(line, &number)) || number > reader_max_size(reader)) break;
    bool is_run = digits > 1, is_sheet = number == 1 && strpbrk(line->text, ",;\t");
    for (; number > 0; number /= 10) is_run &= number % 10 <= digits;
    if (!is_run && !is_sheet && ++others == 2) return true;
    line = reader_line_below(reader, line);
  }
  return false;
}

static void read_column(Reader *reader, Table *table) {
  if (!table_add_row(reader, table, reader->line->number)) return;
  for (int number; reader->line && scan_lone_number(reader->line, &number);) {
    if (!table_add_cell(reader, table, number)) return;
    reader_next_line(reader);
  }
  read_tables(reader, *table);
}

// ---- Rules ----

// A line such as "---" is a row if it is written as the other rows are, and otherwise a rule.
static bool is_rule_beside(const Row *line, const Row *model) {
  return line->is_dashes &&
         (line->filled != model->filled || line->has_run != model->has_run ||
          model->has & HAS_NUMBER || (model->has & HAS_EMPTY && model->empty != line->empty));
}

// Such lines are kept while there is no model. This drops those that the last row shows to be
// rules, and bare separators above an axis.
static void drop_rules_above(Table *table) {
  const Row last = *table_last(table);
  int kept = 0;
  for (const Row *row = table->rows; row < table_last(table); row++)
    if (!is_rule_beside(row, &last) && !(row->has == HAS_BLANK && last.axis > 2))
      table->rows[kept++] = *row;
  table->rows[kept] = last;
  table->count = kept + 1;
}

// ---- Gathering ----

// Scans the next line that is no border or rule. False if there is none, or it is no row.
static bool scan_next(Block *block) {
  Reader *reader = block->reader;
  Table *table = &block->table;
  for (block->gap = 0; reader->line && reader_is_ok(reader); block->gap++) {
    const Line *line = reader->line;
    block->gap += 2 * line->follows_blank;
    if (scan_row(reader, table, line->text, line->number)) {
      if (!table->count || !(is_border(line->text) || is_column_range(line->text))) return false;
    } else if (block->model.width && is_rule_beside(table_last(table), &block->model)) {
      table->count--;
    } else {
      return true;
    }
    reader_next_line(reader);
  }
  return false;
}

static void accept_row(Block *block) {
  Table *table = &block->table;
  const Row *model = &block->model;
  if (!model->filled) drop_rules_above(table);
  const Row *row = table_last(table);
  if (model->width && block->gap < block->inner_gap) block->inner_gap = block->gap;
  bool may_be_heading = table->count == 1 && (row->axis || row->is_numeral);
  if (!row->is_dashes && !may_be_heading && !(model->has & (HAS_NUMBER | HAS_EMPTY)))
    block->model = *row;
  block->has |= row->has;
  if (row->highest > block->highest) block->highest = row->highest;
  reader_next_line(block->reader);
}

static Table rows_above(const Block *block) {
  return table_slice(block->table, 0, block->table.count - 1);
}

// The size of a grid that ends above the last row, or 0. With a frame or labels, the top rows of a
// grid may make a smaller one, so a row that is like them ends it only after a wider gap.
static int size_above(Block *block) {
  Table above = rows_above(block);
  const Row *row = table_last(&block->table);
  bool is_apart = block->gap || (row->has == HAS_BLANK && block->has & HAS_EMPTY);
  if (!above.count || !(is_apart || row->axis)) return 0;
  if (row->width == row[-1].width && grid_body(above).count < row->width &&
      block->gap <= block->inner_gap && row->axis <= 2)
    return 0;
  int n = row->axis ? grid_size(block->reader, above, row->axis) : 0;
  return n || !is_apart ? n : grid_size(block->reader, above, 0);
}

// Whether no further line could make the table a grid, pairs, or lists that need its top.
static bool is_settled(const Block *block) {
  Table table = block->table;
  const Row *row = table_last(&table);
  if (table.count == 1 && row->has & HAS_NUMBER && row->filled > 2 && !row->axis &&
      !row->is_numeral)
    return are_distinct_columns(block->reader, table, 0);
  bool may_be_folded = table.cell_count <= 2 * (block->highest + 1) &&
                       block->highest <= reader_max_size(block->reader);
  int tallest = row->width == 2 || !row->filled || row->width > NQ_BOARD_MAX_SIZE
                    ? NQ_BOARD_MAX_SIZE
                    : row->width;
  return !may_be_folded && !has_numbered_lists(table) && table.count > 2 * tallest + SPARE_ROWS;
}

// Lines that are too short for their columns are one list.
static bool is_folded(Reader *reader, Table table) {
  bool is_too_short = false;
  for (const Row *row = table.rows; row <= table_last(&table); row++) {
    if (row->bracket || row->has_run || row->is_uneven || row->has & HAS_HOLE || !row->width)
      return false;
    is_too_short |= row->highest > row->filled;
  }
  return table.count > 1 && table.rows->filled > 1 && is_too_short &&
         are_distinct_columns(reader, table, 0);
}

// ---- Reading ----

// Bare commas or tabs stand around boards of every form. They are a board only as a first sheet,
// or among sheets.
static bool is_filler(Reader *reader, Table table, bool other_form_follows) {
  if (table_has(table) != HAS_BLANK || is_among(table.rows->separator, "|]") || table.rows->axis ||
      reader->last.is_sheet)
    return false;
  return reader->last.size || other_form_follows || !grid_size(reader, table, 0);
}

// The last row is below the grid, and may be its axis.
static void read_grid_above(Block *block, int n) {
  Reader *reader = block->reader;
  const Row *row = table_last(&block->table);
  bool is_near = !reader->line->follows_blank;
  // After a blank line, "0 1" starts the next grid.
  bool has_axis = row->axis == n && (is_near || n > 2 || !row->filled);
  if (row->axis > 2 && row->axis != n && is_near)
    refuse(reader, "an axis of %d columns, below a grid of size %d", row->axis, n);
  read_grid(reader, rows_above(block), has_axis ? n : 0);
  if (has_axis) reader_next_line(reader);
}

// The lines of cells have ended, at the line under the cursor.
static void read_block(Block *block) {
  Reader *reader = block->reader;
  Table *table = &block->table;
  if (!block->model.width && !grid_size(reader, *table, 0))
    while (table->count && table_last(table)->is_dashes) table->count--;
  bool below = reader->line && !(table->rows->has & HAS_COLUMNS) && !is_prose(reader, reader->at);
  if (!table->count || is_filler(reader, *table, below)) return;
  if (is_folded(reader, *table)) table_join(table, 0);
  if (below && !reader->lines.square_sign && is_meant_as_grid(*table) &&
      !grid_size(reader, *table, 0))
    refuse_as_row(reader); // which would have completed the grid
  read_tables(reader, *table);
}

static void gather(Block *block) {
  Reader *reader = block->reader;
  do {
    const Row *row = table_last(&block->table);
    int n = size_above(block);
    bool is_other_form = row->has & (HAS_EMPTY | HAS_NUMBER) && !row->is_numeral;
    if (n && !is_filler(reader, rows_above(block), is_other_form)) {
      read_grid_above(block, n);
      return;
    }
    accept_row(block);
  } while (!is_settled(block) && scan_next(block));
  if (reader_is_ok(reader)) read_block(block);
}

bool read_rows(Reader *reader) {
  Block block = {.reader = reader, .inner_gap = INT_MAX};
  bool is_column = starts_column(reader), is_row = !is_column && scan_next(&block);
  if (is_column) read_column(reader, &block.table);
  if (is_row) gather(&block);
  table_free(&block.table);
  return is_column || is_row;
}
