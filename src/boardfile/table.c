#include "boardfile/table.h"

#include "base/list.h"

// For this row and one more cell. The limit on a board's bytes keeps the counts within an int.
static bool make_room(Reader *reader, Table *table, int row) {
  size_t rows = (size_t)row, cells = (size_t)table->cell_count;
  table->rows = list_grown(table->rows, rows, &table->row_capacity, sizeof(Row));
  table->cells = list_grown(table->cells, cells, &table->cell_capacity, sizeof(Cell));
  return (rows < table->row_capacity && cells < table->cell_capacity) ||
         lines_out_of_memory(&reader->lines);
}

bool table_add_row(Reader *reader, Table *table, size_t line) {
  if (!make_room(reader, table, table->count)) return false;
  table->rows[table->count++] = (Row){.line = line, .first = table->cell_count, .lowest = 1};
  return true;
}

int cell_marks(const Reader *reader, Cell cell) {
  return is_number(cell) ? number_marks(reader->legend, cell) : cell == BLANK ? 0 : cell - SYMBOL;
}

bool table_add_cell(Reader *reader, Table *table, Cell cell) {
  enum { MARGINS = 4 }; // a label and a frame on either side
  if (!make_room(reader, table, table->count - 1)) return false;
  table->cells[table->cell_count++] = cell;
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
    if (cell < row->lowest && is_number(cell)) row->lowest = cell;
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

void table_join(Table *table, int row) {
  Row joined = table_summary(table_slice(*table, row, table->count - row));
  joined.line = table->rows[row].line;
  joined.first = table->rows[row].first;
  for (const Row *part = &table->rows[row]; part < table->rows + table->count; part++) {
    int count = part->filled - part->has_label;
    memmove(table->cells + joined.first + joined.width,
            table->cells + part->first + part->lead + part->has_label,
            (size_t)count * sizeof(Cell));
    joined.filled = joined.width += count;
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

Row table_summary(Table table) {
  Row all = {.lowest = 1};
  for (int row = 0; row < table.count; row++) {
    all.has |= table.rows[row].has;
    if (table.rows[row].lowest < all.lowest) all.lowest = table.rows[row].lowest;
    if (table.rows[row].highest > all.highest) all.highest = table.rows[row].highest;
  }
  return all;
}
