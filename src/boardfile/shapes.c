// What a table stands for, by its shape: lists of columns, pairs of row and column, or a grid.
#include <stdlib.h>

#include "boardfile/forms.h"

typedef struct {
  const Cell *at;
  int count, lowest, highest;
} Numbers;

static Numbers numbers_of(Table table, int row, int labels) {
  const Row *shape = &table.rows[row];
  labels = shape->filled && (labels || shape->has_label);
  Numbers list = {table_row(table, row) + shape->lead + labels, shape->filled - labels, INT_MAX, 0};
  for (const Cell *at = list.at; at < list.at + list.count; at++) {
    if (*at < list.lowest) list.lowest = *at;
    if (*at > list.highest) list.highest = *at;
  }
  return list;
}

bool are_distinct_columns(Reader *reader, Table table, int labels) {
  int count = 0;
  for (int row = 0; row < table.count; row++) count += numbers_of(table, row, labels).count;
  bool *taken = calloc((size_t)count + 1, sizeof *taken), distinct = true;
  if (!taken) return lines_out_of_memory(&reader->lines);
  for (int row = 0; row < table.count; row++) {
    Numbers list = numbers_of(table, row, labels);
    for (const Cell *at = list.at; distinct && at < list.at + list.count; at++) {
      if (*at == NQ_NO_QUEEN) continue;
      distinct = *at >= 0 && *at <= count && !taken[*at];
      if (distinct) taken[*at] = true;
    }
  }
  free(taken);
  return distinct;
}

// A 0 or -1 shows that numbers count from 0, and N that they count from 1. If neither is there,
// they count as those above did.
static Numbering numbering_of(Reader *reader, size_t line, Numbers list, int n, bool may_assume) {
  Numbering above = reader->numbering;
  Numbering shown = list.lowest < 1 ? FROM_0 : list.highest == n ? FROM_1 : above;
  if (list.lowest < NQ_NO_QUEEN || list.highest > n - (list.lowest < 1))
    refuse_at(reader, line,
              "column %d is off a board of size %d: columns run from 0 to %d, with -1 for an "
              "empty row, or else from 1 to %d",
              list.lowest < NQ_NO_QUEEN ? list.lowest : list.highest, n, n - 1, n);
  if (above != FROM_UNKNOWN && shown != above)
    refuse_at(reader, line, "this list counts from %d, but those above count from %d", shown,
              above);
  if (shown == FROM_UNKNOWN && !may_assume)
    refuse_at(reader, line,
              "with no 0, -1 or %d, these may count from 0 or from 1; write each row's column "
              "from 0, or -1 for none, on one line with spaces alone",
              n);
  reader->numbering = shown;
  return shown == FROM_1 ? FROM_1 : FROM_0;
}

// ---- Lists of columns ----

static bool read_list(Reader *reader, Table table, int row, int labels) {
  const Row *shape = &table.rows[row];
  if (shape->axis && !shape->filled) return refuse_at(reader, shape->line, "an axis, and no grid");
  if (!shape->filled) return true;
  int spare_blanks = is_among(shape->separator, ",;") ? !shape->lead : shape->width;
  if (shape->has & (HAS_HOLE | HAS_SYMBOL) || shape->width - shape->filled > spare_blanks)
    return refuse_at(reader, shape->line, "expected a number in each cell; -1 is an empty row");
  if (shape->is_uneven)
    return refuse_at(reader, shape->line, "numbers in groups; put each list on its own line");
  Numbers list = numbers_of(table, row, labels);
  Position board = reader_new_board(reader, shape->line, list.count, reader_max_size(reader));
  // A list that shows no numbering repeats a column, so its verdict is the same either way.
  bool may_assume = shape->is_plain || table.count > 1 || reader->last_size;
  Numbering first = numbering_of(reader, shape->line, list, list.count, may_assume);
  for (int index = 0; index < list.count && reader_is_ok(reader); index++)
    if (list.at[index] != NQ_NO_QUEEN)
      position_mark(&board, (Square){index, list.at[index] - first}, MARK_QUEEN);
  return reader_deliver(reader, board, shape->line, "");
}

bool has_numbered_lists(Table table) {
  return table.count > 1 && table.rows->axis > 2 && table.rows[1].filled == table.rows->axis + 1 &&
         is_among((char)('0' + table_row(table, 1)[table.rows[1].lead]), "01");
}

// As "1  2 4 1 3" above "2  3 1 4 2", which may also be two boards with a repeated column.
static bool may_be_numbered(Reader *reader, Table table) {
  for (int row = 0; row < 2; row++)
    if (table.count < 2 || table.rows[row].filled < 5 || table.rows[row].has_label ||
        are_distinct_columns(reader, table_slice(table, row, 1), 0) ||
        !are_distinct_columns(reader, table_slice(table, row, 1), 1))
      return false;
  Cell first = *numbers_of(table, 0, 0).at;
  return (first == 0 || first == 1) && *numbers_of(table, 1, 0).at == first + 1;
}

static bool read_lists(Reader *reader, Table table) {
  int labels = has_numbered_lists(table);
  if (may_be_numbered(reader, table))
    refuse_at(reader, table.rows->line,
              "each line may start with a column or with its number; write a number as '1:', or "
              "start each list with 'q ='");
  for (int row = labels; row < table.count && reader_is_ok(reader); row++)
    read_list(reader, table, row, labels);
  return reader_is_ok(reader);
}

// ---- Pairs, and the choice between the shapes ----

// Rows of two that may also be lists or a grid are those, unless the size says otherwise.
static bool holds_pairs(const Reader *reader, Table table) {
  for (const Row *row = table.rows; row <= table_last(&table); row++)
    if (row->width != 2 || row->has & (HAS_BLANK | HAS_SYMBOL) || row->has_run) return false;
  if (table.rows->is_pair) return true;
  Row all = table_summary(table);
  // Without such a number, they are zeros and ones, or the legend's symbols.
  if (!(all.has & HAS_NUMBER) && (all.highest > 1 || !table.rows->is_nested)) return false;
  if (table.count < 3 && !table.rows->is_nested) return false;
  return reader_size(reader) ? reader_size(reader) > 2 : all.highest > 1 + !(all.has & HAS_EMPTY);
}

int size_for_pairs(Reader *reader, Table pairs, Numbering numbering) {
  if (reader_size(reader)) return reader_size(reader);
  int extent = table_summary(pairs).highest + 1 - numbering;
  if (pairs.count < extent)
    refuse_at(reader, pairs.rows->line, "a partial board gives no size; add 'n = 8', or give -n");
  return extent;
}

void mark_pairs(Reader *reader, Position *board, Table pairs, Numbering numbering, Mark mark) {
  for (int row = 0; row < pairs.count && reader_is_ok(reader); row++) {
    const Cell *pair = table_row(pairs, row);
    Square square = {pair[0] - numbering, pair[1] - numbering};
    if (position_contains(board, square))
      position_mark(board, square, mark);
    else
      refuse_at(reader, pairs.rows[row].line,
                "square %d,%d is off the board: this form counts from %d to %d", pair[0], pair[1],
                numbering, board->n - 1 + numbering);
  }
}

static bool read_pairs(Reader *reader, Table pairs) {
  size_t line = pairs.rows->line;
  Numbers all = {.lowest = table_summary(pairs).lowest, .highest = table_summary(pairs).highest};
  int n = size_for_pairs(reader, pairs, all.lowest < 1 ? FROM_0 : FROM_1);
  Position board = reader_new_board(reader, line, n, reader_max_size(reader));
  Numbering first = numbering_of(reader, line, all, n, false);
  for (int row = 0; row < pairs.count; row++)
    if (table_row(pairs, row)[1] != NQ_NO_QUEEN)
      mark_pairs(reader, &board, table_slice(pairs, row, 1), first, MARK_QUEEN);
  return reader_deliver(reader, board, line, "");
}

bool is_meant_as_grid(Table table) {
  Table body = table.rows->axis == 2 ? table : grid_body(table);
  if (body.count > 1 && table_last(&body)->axis > 2) body.count--;
  int has = table_summary(body).has, width = body.rows->filled, rows = 0, lists = 0;
  for (int row = 0; row < body.count; row++) {
    rows += body.rows[row].filled > 0;
    lists += (body.rows[row].has & HAS_COLUMNS) != 0;
  }
  if (has & HAS_SYMBOL) return rows > 1 || !lists;
  if (has & HAS_BLANK && !(has & (HAS_COLUMNS | HAS_EMPTY))) return true; // a sheet of ones
  if (!(has & HAS_NUMBER)) return rows > 1 && (width > 1 || has & HAS_BLANK);
  // Nearly a square of zeros and ones is a grid with a slip in it.
  return width > 3 && rows > 1 && abs(rows - width + 1) <= 2 && lists <= (rows > 3);
}

bool read_table(Reader *reader, Table table) {
  if (!table.count || !reader_is_ok(reader)) return reader_is_ok(reader);
  if (holds_pairs(reader, table)) return read_pairs(reader, table);
  if (is_meant_as_grid(table) || grid_size(reader, table, 0)) return read_grid(reader, table, 0);
  return read_lists(reader, table);
}
