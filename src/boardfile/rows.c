// Lines of cells are gathered into a table until they make a grid, plainly cannot, or end.
#include "boardfile/forms.h"

typedef struct {
  Reader *reader;
  Table table;   // Its last row is the line under the cursor, while that is being judged.
  int gap;       // The borders above that line, plus twice the blank lines.
  int inner_gap; // The narrowest gap between two of its rows.
  int highest;   // The highest number so far.
  Row model;     // A row that shows how the rows are written. Its width is 0 until there is one.
} Paragraph;

// A line such as "---" or ",,," is a row if its neighbours are written like it, or else a rule.
static bool is_rule_beside(const Row *line, const Row *model) {
  bool is_blank = line->has == HAS_BLANK, is_of_sheet = is_among(line->separator, FILLER);
  if (is_blank && is_of_sheet && is_among(model->separator, "|]")) return true;
  bool has_corner = model->lead || !model->width; // An axis above labelled rows starts blank.
  if (is_blank && model->axis > 1) return has_corner && line->width == model->axis + 1;
  if (model->axis > 1) return line->is_dashes && line->filled != model->axis;
  if (is_blank) // It is a row only where blanks are squares.
    return model->has & HAS_NUMBER || (model->has & HAS_EMPTY && !(model->has & HAS_HOLE) &&
                                       model->filled > 1 && model->filled + 1 >= model->width);
  return line->is_dashes && model->width &&
         (line->filled != model->filled || line->has_run != model->has_run ||
          model->has & HAS_NUMBER || (model->has & HAS_EMPTY && model->empty != line->empty));
}

// Scans the next line that is no border or rule, and returns whether it is a row. A number by
// itself is none, unless it may end a folded list or is among rows such as "0100".
static bool scan_next(Paragraph *paragraph) {
  Reader *reader = paragraph->reader;
  Table *table = &paragraph->table;
  const Row *model = &paragraph->model;
  const Row *last = table->count ? table_last(table) : model;
  bool is_folded = last->filled > 2 && table->cell_count <= paragraph->highest + 1;
  bool takes_numbers = !table->count || is_folded || (last->has_run && last->bits);
  for (paragraph->gap = 0; reader->line && reader_is_ok(reader); paragraph->gap++) {
    paragraph->gap += 2 * reader->line->follows_blank;
    if (!takes_numbers && is_lone_number(reader)) break;
    if (!scan_row(reader, table, reader->line->text, reader->line->number)) {
      if (!is_rule_beside(table_last(table), model)) return true;
      table->cell_count = table->rows[--table->count].first;
    } else if (!table->count || !is_border(reader->at, model->filled || table->rows->axis)) {
      break;
    }
    reader_next_line(reader);
  }
  return false;
}

// Reads a grid that ends above the last row, which may be its axis. With a frame or labels, the top
// rows of a grid may make a smaller one, so a row that is like them ends it only after a wider gap.
static bool read_grid_above(Paragraph *paragraph) {
  Reader *reader = paragraph->reader;
  Table above = table_slice(paragraph->table, 0, paragraph->table.count - 1);
  const Row *row = table_last(&paragraph->table);
  if (!above.count || (row->width == row[-1].width && grid_body(above).count < row->width &&
                       paragraph->gap <= paragraph->inner_gap && row->axis <= 2))
    return false;
  bool is_near = !reader->line->follows_blank; // After a blank line, "0 1" starts the next grid.
  bool has_axis =
      row->axis && (is_near || row->axis > 2 || !row->filled) && is_grid(reader, above, row);
  if (!has_axis && !(paragraph->gap && is_grid(reader, above, NULL))) return false;
  if (!has_axis && row->axis > 2 && is_near) refuse(reader, "an axis that does not fit its grid");
  read_grid(reader, above, has_axis ? row : NULL);
  if (has_axis) reader_next_line(reader);
  return true;
}

// Keeps the last row. Returns whether more lines could make the table a grid, pairs or one list.
static bool accept_row(Paragraph *paragraph) {
  Reader *reader = paragraph->reader;
  Table table = paragraph->table;
  const Row *row = table_last(&table), *model = &paragraph->model;
  if (table.count > 1 && row[-1].width == row->width)
    paragraph->inner_gap = MIN(paragraph->inner_gap, paragraph->gap);
  bool shows_style =
      !row->is_dashes && !(table.count == 1 && row->axis) && (row->filled || !model->filled);
  if (shows_style && !(model->has & (HAS_NUMBER | HAS_EMPTY))) paragraph->model = *row;
  int highest = paragraph->highest = MAX(paragraph->highest, row->highest);
  reader_next_line(reader);
  if (table.count == 1 && row->has & HAS_NUMBER && row->filled > 2 && !row->axis)
    return row->highest >= row->filled + (row->lowest > 0) ||
           !are_distinct_columns(reader, table, false);
  bool may_be_folded = table.cell_count <= 2 * (highest + 1) && highest <= reader_max_size(reader);
  return may_be_folded || has_numbered_lists(table) ||
         table.count <= 2 * MIN(row->width + 2, NQ_BOARD_MAX_SIZE);
}

// The rows have ended. If a grid lacks one, the line under the cursor may be that row, mistyped.
static void read_paragraph(Reader *reader, Table table, const Row *model) {
  bool fits = !reader_is_ok(reader) || is_grid(reader, table, NULL);
  if (!fits && !model->filled && !is_among(model->separator, "|]") &&
      !(table.rows->axis && table.count > 2))
    while (table.count && (table_last(&table)->is_dashes || table_last(&table)->has == HAS_BLANK))
      table.count--, reader->heading.skipped++; // They are rules after all.
  if (table.count && reader->line && !fits && is_meant_as_grid(table) &&
      kind_of_text(reader, reader->at) != PROSE)
    refuse_as_row(reader, reader->at, reader->line->number);
  read_table(reader, table);
}

bool read_rows(Reader *reader) {
  Paragraph paragraph = {.reader = reader, .inner_gap = INT_MAX};
  Table *table = &paragraph.table;
  bool starts_here = scan_next(&paragraph), has_ended = false;
  for (bool is_row = starts_here; is_row;
       is_row = accept_row(&paragraph) && scan_next(&paragraph)) {
    // Dashes are kept while there is no model, until a row shows them to be rules.
    int kept = paragraph.model.filled ? table->count : 0;
    for (const Row *row = table->rows + kept, *last = table_last(table); row <= last; row++)
      if (row == last || !is_rule_beside(row, last)) table->rows[kept++] = *row;
    table->count = kept;
    if ((has_ended = read_grid_above(&paragraph))) break;
  }
  if (starts_here && !has_ended) read_paragraph(reader, *table, &paragraph.model);
  table_free(table);
  return starts_here;
}
