#include "boardfile/table.h"

// Makes room for this row and one more cell. The limit on a board's bytes keeps counts in an int.
static bool make_room(Reader *reader, Table *table, int row) {
  size_t rows = (size_t)row, cells = (size_t)table->cell_count;
  table->rows = list_grown(table->rows, rows, &table->row_capacity, sizeof(Row));
  table->cells = list_grown(table->cells, cells, &table->cell_capacity, sizeof(Cell));
  return (rows < table->row_capacity && cells < table->cell_capacity) || out_of_memory(reader);
}

bool table_add_row(Reader *reader, Table *table, size_t line) {
  if (!make_room(reader, table, table->count)) return false;
  table->rows[table->count++] = (Row){.line = line, .first = table->cell_count, .lowest = 1};
  return true;
}

bool table_add_cell(Reader *reader, Table *table, Cell cell) {
  enum { MARGINS = 4 }; // A label and a frame may stand on either side.
  if (!make_room(reader, table, table->count - 1)) return false;
  table->cells[table->cell_count++] = cell;
  Row *row = table_last(table);
  int marks = is_number(cell) ? number_marks(reader->legend, cell) : cell - SYMBOL;
  if (cell == BLANK) {
    row->has |= HAS_BLANK;
    row->lead += !row->filled;
  } else {
    row->has |= !is_number(cell) ? HAS_SYMBOL : marks == NO_SQUARE ? HAS_NUMBER : HAS_BIT;
    row->bits += is_number(cell) && marks != NO_SQUARE;
    if (!marks) row->has |= HAS_EMPTY;
    if (row->lead + row->filled++ < row->width) row->has |= HAS_HOLE;
    if (is_number(cell)) row->lowest = MIN(row->lowest, cell);
    row->highest = MAX(row->highest, cell);
  }
  if (++row->width <= reader_max_size(reader) + MARGINS) return reader_goes_on(reader, 1);
  return refuse(reader, "more than %d columns", reader_max_size(reader));
}

void table_join(Table *table, int row) {
  Row joined = table_summary(table_slice(*table, row, table->count - row));
  for (const Row *part = &table->rows[row]; part <= table_last(table); part++)
    for (int cell = part->has_label; cell < part->filled; cell++)
      table->cells[joined.first + joined.width++] = table->cells[part->first + part->lead + cell];
  joined.filled = joined.width;
  table->rows[row] = joined;
  table->count = row + 1;
  table->cell_count = joined.first + joined.width;
}

void table_free(Table *table) {
  free(table->rows);
  free(table->cells);
  *table = (Table){0};
}

Row table_summary(Table table) {
  Row all = {table.rows->line, table.rows->first, .lowest = 1};
  for (const Row *row = table.rows; row <= table_last(&table); row++) {
    all.has |= row->has;
    all.bits += row->bits;
    all.cross = row->cross ? row->cross : all.cross;
    all.lowest = MIN(all.lowest, row->lowest);
    all.highest = MAX(all.highest, row->highest);
  }
  return all;
}
