// Lines of cells are gathered into a table until they make a grid, plainly cannot, or end.
#include "boardfile/forms.h"

enum { SPARE_ROWS = 4 }; // more than a title and two axes

typedef struct {
  Reader *reader;
  Table table;   // its last row is the line under the cursor, while that is being judged
  int gap;       // borders above that line, and twice the blank lines
  int inner_gap; // the narrowest between two rows
  int highest;   // of the numbers so far
  Row model;     // shows how the rows are written; its width is 0 before there is one
} Block;

// ---- One number on each line ----

// Returns how many digits it is written with, 1 if it has more than digits, or 0 for no number.
static int scan_lone_number(const Line *line, int *number) {
  const char *at = past(line->text + (*line->text == '\t'), " " QUOTES),
             *end = scan_integer(at, number);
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
  for (int number; reader->line && scan_lone_number(reader->line, &number);
       reader_next_line(reader))
    if (!table_add_cell(reader, table, number)) return;
  read_table(reader, *table);
}

// ---- Rows of cells ----

// A line such as "---" or ",,," is a row if the others are written like it, and otherwise a rule.
static bool is_rule_beside(const Row *line, const Row *model) {
  if (line->has == HAS_BLANK && model->axis > 1) return line->width == model->axis + 1;
  if (line->has == HAS_BLANK) // a row only where blanks are squares
    return model->has & HAS_NUMBER || (model->has & HAS_EMPTY && !(model->has & HAS_HOLE) &&
                                       model->filled > 1 && model->filled + 1 >= model->width);
  if (model->axis > 1) return line->is_dashes && line->filled != model->axis;
  return line->is_dashes && model->width &&
         (line->filled != model->filled || line->has_run != model->has_run ||
          model->has & HAS_NUMBER || (model->has & HAS_EMPTY && model->empty != line->empty));
}

// Such lines are kept while there is no model, until a row shows them to be rules.
static void drop_rules_above(Table *table) {
  int kept = 0;
  for (int row = 0; row < table->count; row++)
    if (row == table->count - 1 || !is_rule_beside(&table->rows[row], table_last(table)))
      table->rows[kept++] = table->rows[row];
  table->count = kept;
}

// Scans the next line that is no border or rule. False if there is none, or it is no row.
static bool scan_next(Block *block) {
  Reader *reader = block->reader;
  Table *table = &block->table;
  for (block->gap = 0; reader->line && reader_is_ok(reader); block->gap++) {
    block->gap += 2 * reader->line->follows_blank;
    if (!scan_row(reader, table, reader->line->text, reader->line->number)) {
      if (!is_rule_beside(table_last(table), &block->model)) return true;
      table->cell_count = table->rows[--table->count].first;
    } else if (!table->count || !is_border(reader->line->text)) {
      return false;
    }
    reader_next_line(reader);
  }
  return false;
}

// Reads a grid that ends above the last row, which may be its axis. With a frame or labels, the top
// rows of a grid may make a smaller one, so a row that is like them ends it only after a wider gap.
static bool read_grid_above(Block *block) {
  Reader *reader = block->reader;
  Table above = table_slice(block->table, 0, block->table.count - 1);
  const Row *row = table_last(&block->table);
  if (!above.count || (row->width == row[-1].width && grid_body(above).count < row->width &&
                       block->gap <= block->inner_gap && row->axis <= 2))
    return false;
  // After a blank line, "0 1" starts the next grid.
  bool is_near = !reader->line->follows_blank;
  int axis = is_near || row->axis > 2 || !row->filled ? row->axis : 0;
  bool has_axis = axis && grid_size(reader, above, axis);
  if (!has_axis && !(block->gap && grid_size(reader, above, 0))) return false;
  if (!has_axis && axis > 2 && is_near)
    refuse(reader, "an axis of %d columns, below a grid of another size", axis);
  read_grid(reader, above, has_axis ? axis : 0);
  if (has_axis) reader_next_line(reader);
  return true;
}

static void accept_row(Block *block) {
  const Row *row = table_last(&block->table);
  if (block->table.count > 1 && row[-1].width == row->width && block->gap < block->inner_gap)
    block->inner_gap = block->gap;
  bool may_be_heading = block->table.count == 1 && (row->axis || row->is_numeral);
  bool shows_style = !row->is_dashes && !may_be_heading && (row->filled || !block->model.filled);
  if (shows_style && !(block->model.has & (HAS_NUMBER | HAS_EMPTY))) block->model = *row;
  if (row->highest > block->highest) block->highest = row->highest;
  reader_next_line(block->reader);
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
  bool may_be_tall = row->width == 2 || !row->filled || row->width > NQ_BOARD_MAX_SIZE;
  int tallest = may_be_tall ? NQ_BOARD_MAX_SIZE : row->width;
  return !may_be_folded && !has_numbered_lists(table) && table.count > 2 * tallest + SPARE_ROWS;
}

// Lines that are too short for their columns are one list.
static bool is_folded(Reader *reader, Table table) {
  bool is_too_short = false;
  for (const Row *row = table.rows; row <= table_last(&table); row++) {
    if (row->has_run || row->is_uneven || row->has & HAS_HOLE || !row->width || row->lead > 1)
      return false;
    is_too_short |= row->highest > row->filled;
  }
  return table.count > 1 && table.rows->filled > 1 && is_too_short &&
         are_distinct_columns(reader, table, 0);
}

// The lines of cells have ended, at the line under the cursor.
static void read_block(Block *block) {
  Reader *reader = block->reader;
  Table *table = &block->table;
  bool is_grid = grid_size(reader, *table, 0);
  bool may_be_rows = is_grid || block->model.filled || is_among(block->model.separator, "|]") ||
                     (table->rows->axis && table->count > 2);
  if (!may_be_rows)
    while (table->count && (table_last(table)->is_dashes || table_last(table)->has == HAS_BLANK))
      table->count--; // rules after all
  if (!table->count) return;
  if (is_folded(reader, *table)) table_join(table, 0);
  if (reader->line && !is_grid && is_meant_as_grid(*table) && !reader->lines.square_sign &&
      !is_prose(reader, reader->at))
    refuse_as_row(reader); // which would have completed the grid
  read_table(reader, *table);
}

static void gather(Block *block) {
  do {
    if (!block->model.filled) drop_rules_above(&block->table);
    if (read_grid_above(block)) return;
    accept_row(block);
  } while (!is_settled(block) && scan_next(block));
  if (reader_is_ok(block->reader)) read_block(block);
}

bool read_rows(Reader *reader) {
  Block block = {.reader = reader, .inner_gap = INT_MAX};
  bool is_column = starts_column(reader), is_row = !is_column && scan_next(&block);
  if (is_column) read_column(reader, &block.table);
  if (is_row) gather(&block);
  table_free(&block.table);
  return is_column || is_row;
}
