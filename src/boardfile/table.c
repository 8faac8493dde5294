#include "boardfile/table.h"

#include <stdlib.h>

// Null if memory ran out. The limit on a board's bytes keeps the counts within an int.
static void *with_room(Reader *reader, void *array, int count, int *capacity, size_t size) {
  if (count < *capacity) return array;
  int more = count + count / 2 + 16;
  void *grown = reallocarray(array, (size_t)more, size);
  if (grown) *capacity = more;
  if (!grown) lines_out_of_memory(&reader->lines);
  return grown;
}

bool table_add_row(Reader *reader, Table *table, size_t line) {
  Row *rows = with_room(reader, table->rows, table->count, &table->row_capacity, sizeof *rows);
  if (!rows) return false;
  table->rows = rows;
  rows[table->count++] = (Row){.line = line, .first = table->cell_count};
  return true;
}

int cell_marks(const Reader *reader, Cell cell) {
  return is_number(cell) ? number_marks(reader->legend, cell) : cell == BLANK ? 0 : cell - SYMBOL;
}

bool table_add_cell(Reader *reader, Table *table, Cell cell) {
  enum { MARGINS = 4 }; // a label and a frame on either side
  Cell *cells =
      with_room(reader, table->cells, table->cell_count, &table->cell_capacity, sizeof cell);
  if (!cells) return false;
  table->cells = cells;
  cells[table->cell_count++] = cell;
  Row *row = table_last(table);
  int marks = cell_marks(reader, cell);
  if (cell == BLANK) {
    row->has |= HAS_BLANK;
    row->lead += !row->filled;
  } else {
    row->has |= !is_number(cell) ? HAS_SYMBOL : marks == NO_SQUARE ? HAS_NUMBER : HAS_BIT;
    if (!marks) row->has |= HAS_EMPTY;
    if (row->lead + row->filled++ < row->width) row->has |= HAS_HOLE;
    if (marks == NO_SQUARE && (cell < 0 || (row->highest > 1 && cell != row->highest)))
      row->has |= HAS_COLUMNS;
    if (cell > row->highest) row->highest = cell;
  }
  if (++row->width > reader_max_size(reader) + MARGINS)
    return refuse(reader, "more than %d columns", reader_max_size(reader));
  return lines_go_on(&reader->lines, 1);
}

bool table_add_pair(Reader *reader, Table *table, int first, int second) {
  if (!table_add_row(reader, table, reader_line_number(reader))) return false;
  table_last(table)->is_pair = true;
  return table_add_cell(reader, table, first) && table_add_cell(reader, table, second);
}

bool table_add_filled(Reader *reader, Table *table, Table from) {
  for (int row = 0; row < from.count; row++) {
    if (!from.rows[row].filled) continue;
    if (!table_add_row(reader, table, from.rows[row].line)) return false;
    table_last(table)->is_uneven = from.rows[row].is_uneven;
    for (int column = 0; column < from.rows[row].width; column++) {
      Cell cell = table_row(from, row)[column];
      if (cell != BLANK && !table_add_cell(reader, table, cell)) return false;
    }
  }
  return true;
}

void table_join(Table *table, int row) {
  Row joined = {table->rows[row].line, table->rows[row].first,
                .highest = table_highest(table_slice(*table, row, table->count - row))};
  for (const Row *part = &table->rows[row]; part < table->rows + table->count; part++) {
    int count = part->filled - part->has_label;
    memmove(table->cells + joined.first + joined.width,
            table->cells + part->first + part->lead + part->has_label,
            (size_t)count * sizeof(Cell));
    joined.filled = joined.width += count;
    joined.has |= (uint8_t)(part->has & ~HAS_BLANK);
  }
  table->rows[row] = joined;
  table->count = row + 1;
  table->cell_count = joined.first + joined.width;
}

void table_free(Table *table) {
  free(table->rows);
  free(table->cells);
  *table = (Table){0};
}

int table_has(Table table) {
  int has = 0;
  for (int row = 0; row < table.count; row++) has |= table.rows[row].has;
  return has;
}

int table_highest(Table table) {
  int highest = 0;
  for (int row = 0; row < table.count; row++)
    if (table.rows[row].highest > highest) highest = table.rows[row].highest;
  return highest;
}
