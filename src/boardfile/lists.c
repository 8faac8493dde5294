// Lists of columns, and the choice between the readings of a table: a grid, pairs, one list that is
// folded into lines, or a list on each line.
#include <math.h>

#include "boardfile/forms.h"

static const Cell *first_cell(Table table, int row) {
  return table_row(table, row) + table.rows[row].lead;
}

// The row's numbers without its label, as a row of their own.
static Row columns_of(Table table, int index, bool has_label) {
  Row row = table.rows[index];
  int labels = row.filled && (has_label || row.has_label);
  Row list = {row.line, row.first + row.lead + labels, row.filled - labels, .lowest = INT_MAX};
  for (const Cell *at = table.cells + list.first; at < table.cells + list.first + list.width; at++)
    list.lowest = MIN(list.lowest, *at), list.highest = MAX(list.highest, *at);
  return list;
}

bool are_distinct_columns(Reader *reader, Table table, bool has_labels) {
  int count = 0;
  for (int row = 0; row < table.count; row++) count += columns_of(table, row, has_labels).width;
  char *taken = calloc((size_t)count + 1, 1);
  bool distinct = taken || out_of_memory(reader);
  for (int row = 0; row < table.count && taken; row++) {
    Row list = columns_of(table, row, has_labels);
    for (const Cell *at = table.cells + list.first; distinct && list.width--; at++)
      if (*at != NQ_NO_QUEEN) distinct = *at >= 0 && *at <= count && !taken[*at]++;
  }
  free(taken);
  return distinct;
}

// A 0 or -1 shows that numbers count from 0, and N that they count from 1. If neither is there,
// they count as those above did.
Numbering numbering_of(Reader *reader, Row numbers, int n, bool may_assume) {
  Numbering above = reader->numbering;
  Numbering shown = numbers.lowest < 1 ? FROM_0 : numbers.highest == n ? FROM_1 : above;
  int worst = numbers.lowest < NQ_NO_QUEEN ? numbers.lowest : numbers.highest;
  if (worst < NQ_NO_QUEEN || worst > n - (numbers.lowest < 1))
    refuse_at(reader, numbers.line,
              "column %d is off a board of size %d: columns run from 0 to %d, or from 1 to %d",
              worst, n, n - 1, n);
  if (above != FROM_UNKNOWN && shown != above)
    refuse_at(reader, numbers.line, "this list counts from %d, but those above do not", shown);
  if (shown == FROM_UNKNOWN && !may_assume)
    refuse_at(reader, numbers.line,
              "with no 0, -1 or %d, these may count from 0 or from 1; write a plain list from 0",
              n);
  return (reader->numbering = shown) == FROM_1 ? FROM_1 : FROM_0;
}

static void read_list(Reader *reader, Table table, int index, bool has_label) {
  Row row = table.rows[index], list = columns_of(table, index, has_label);
  int n = list.width, side = (int)sqrt(n);
  int spare_blanks = is_among(row.separator, ",;") ? !row.lead : row.width;
  if (!n) refuse_at(reader, row.line, "%s, and no grid", row.axis ? "an axis" : "a blank row");
  if (row.has & (HAS_HOLE | HAS_SYMBOL) || row.width - row.filled > spare_blanks || row.is_uneven)
    refuse_at(reader, row.line, "expected a number in each cell; -1 is an empty row");
  if (side > 2 && side * side == n && list.lowest == 0 && list.highest == 1)
    refuse_at(reader, row.line, "%d zeros and ones may be a grid; give each row a line", n);
  if (reader->has_pair_heading && row.is_plain && !row.is_list)
    refuse_at(reader, row.line, "expected a row and a column, as the heading says");
  Position board = new_board(reader, row.line, n, reader_max_size(reader));
  // A list that shows no numbering repeats a column, so its verdict is the same either way.
  bool may_assume = row.is_plain || table.count > 1 || reader->boards;
  Numbering first = numbering_of(reader, list, n, may_assume);
  const Cell *columns = table.cells + list.first;
  for (int at = 0; at < n && reader_is_ok(reader); at++)
    if (columns[at] >= 0) position_mark(&board, (Square){at, columns[at] - first}, MARK_QUEEN);
  deliver(reader, board, row.line, list.lowest < 0 ? IS_LOOSE : 0, "");
}

bool has_numbered_lists(Table table) {
  return table.count > 1 && table.rows->axis > 2 && table.rows[1].filled == table.rows->axis + 1 &&
         (*first_cell(table, 1) == 0 || *first_cell(table, 1) == 1);
}

// "1  2 4 1 3" above "2  3 1 4 2" may be numbered lists, or two boards that repeat a column.
static bool read_lists(Reader *reader, Table table) {
  bool has_labels = has_numbered_lists(table), may_have_labels = table.count > 1;
  for (int row = 0; row < 2 && may_have_labels; row++) {
    Table one = table_slice(table, row, 1);
    may_have_labels = one.rows->filled > 4 && *first_cell(one, 0) - row == *first_cell(table, 0) &&
                      !are_distinct_columns(reader, one, false) &&
                      are_distinct_columns(reader, one, true);
  }
  if (may_have_labels)
    refuse_at(reader, table.rows->line, "each line may start with its number; write that as '1:'");
  for (int row = has_labels; row < table.count && reader_is_ok(reader); row++)
    read_list(reader, table, row, has_labels);
  return reader_is_ok(reader);
}

// Lines that are too short for their columns, as "3 1 7 5" above "8 2 4 6", may be one list.
static bool may_be_folded(Reader *reader, Table table) {
  bool is_too_short = false, is_bare = !reader->has_pair_heading && !takes_pairs(reader);
  int count = 0, n = reader_size(reader);
  for (const Row *row = table.rows; row <= table_last(&table); row++) {
    is_bare &= row->width && row->width <= row->filled + 1 && !(row->has & HAS_HOLE) &&
               !row->has_run && !row->is_uneven && !row->is_nested && !row->is_pair &&
               !row->is_list;
    is_too_short |= row->highest > row->filled;
    count += row->filled - row->has_label;
  }
  return table.count > 1 && table.rows->filled > 1 && is_bare && is_too_short &&
         (!n || n == count) && are_distinct_columns(reader, table, false);
}

// Rows of two numbers are pairs, unless they can be a grid or lists of size 2 and nothing in the
// file says otherwise. One list of two, as "q = [0, 4]", is no pair.
static bool holds_pairs(const Reader *reader, Table table) {
  for (const Row *row = table.rows; row <= table_last(&table); row++)
    if (row->filled != 2 || row->has & (HAS_HOLE | HAS_SYMBOL) || row->has_run) return false;
  if (table.rows->is_pair || reader->has_pair_heading || takes_pairs(reader)) return true;
  int n = reader_size(reader) ? reader_size(reader) : reader->lone_line ? reader->lone_number : 0;
  Row all = table_summary(table);
  if (table.count == 1 && table.rows->is_list) return false;
  if (n > 1) return n > 2;
  if (all.highest <= 1) return table.rows->is_nested && table.count != 2 && all.lowest == 0;
  return all.has & HAS_NUMBER && (table.rows->is_nested || all.highest > 1 + (all.lowest > 0));
}

// The first line may be a size and a count, as "4 4" above four pairs or "8 3" above three.
static bool read_pairs(Reader *reader, Table pairs) {
  const Row *top = pairs.rows;
  const Cell *first = first_cell(pairs, 0);
  int rest = pairs.count - 1, n = reader_size(reader) ? reader_size(reader) : rest;
  bool is_bare = top->is_plain && !top->is_list && !top->is_nested && !reader->has_pair_heading;
  if (is_bare && rest && pairs.count != n && first[0] == n && (first[1] == n || first[1] == rest))
    refuse_at(reader, top->line, "this may be a queen or the size; write 'row,col' or 'n = 8'");
  if (top->is_nested) close_draft(reader);
  for (int row = 0; row < pairs.count; row++) {
    const Cell *pair = first_cell(pairs, row);
    add_entry(reader, PAIR, pair[0], pair[1], top[top->is_nested ? 0 : row].line);
  }
  if (top->is_nested) close_draft(reader);
  return reader_is_ok(reader);
}

bool read_table(Reader *reader, Table table) {
  if (!table.count || !reader_is_ok(reader)) return reader_is_ok(reader);
  const Row *top = table.rows;
  if (may_be_folded(reader, table)) {
    if (top->filled == 2 && top->width == table_last(&table)->width)
      refuse_at(reader, top->line, "these may be pairs or one list; put 'row,col' above pairs");
    table_join(&table, 0);
  }
  if (holds_pairs(reader, table)) return read_pairs(reader, table);
  bool is_lists = !is_meant_as_grid(table) && !is_grid(reader, table, NULL);
  return is_lists ? read_lists(reader, table) : read_grid(reader, table, NULL);
}
