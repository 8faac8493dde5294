// A line with one number may be a size or a count, a list of digits as "2413", a grid's row as
// "1000", or one entry of a list that runs down the page.
#include "boardfile/forms.h"

// Returns how many digits the number has if they could be a list, 1 for any other number, and 0 if
// the line is something else.
static int scan_numeral(const TextLine *line, int *number) {
  const char *at = past(line->text + (*line->text == '\t'), " " QUOTES);
  const char *end = *at == '0' && is_digit(at[1]) ? NULL : scan_integer(at, number);
  const char *rest = end ? past(end, " " QUOTES) : NULL;
  if (!rest || *past(rest + is_among(*rest, FILLER), " ")) return 0;
  int digits = (int)(end - at);
  while (at < end && is_digit(*at) && *at - '0' <= digits) at++;
  return at == end ? digits : 1;
}

// "1," is a row of a sheet. Two lines that can be neither that nor a list start a column.
static bool starts_column(Reader *reader) {
  int others = 0, number, digits;
  TextLine *line = reader->line;
  for (int count = 0; line && count < NQ_BOARD_MAX_SIZE && others < 2; count++) {
    if (!(digits = scan_numeral(line, &number)) || number > reader_max_size(reader)) break;
    others += digits == 1 && !(number == 1 && strpbrk(line->text, ",;\t"));
    line = reader_line_below(reader, line);
  }
  return others == 2;
}

// "12" or "100" is a list only where boards of that many rows are expected, or if it is all that
// the file holds. Three or more different digits are always a list.
bool is_lone_number(Reader *reader) {
  int number, digits = scan_numeral(reader->line, &number), different = 0;
  if (digits == 1 && (number != 1 || strpbrk(reader->line->text, ",;\t"))) return number > 1;
  for (int rest = digits ? number : 0; rest > 0; rest /= 10) different |= 1 << rest % 10;
  if (!digits || digits == reader_size(reader) || digits == reader->last_size) return false;
  if (digits > 2 && __builtin_popcount((unsigned)different) == digits) return false;
  const TextLine *below = reader_line_below(reader, reader->line);
  return below ? strlen(below->text) != strlen(reader->at) : reader->boards || reader->draft;
}

// Whether text starts as the numbers beside it do, as "2413 (best)" does above "3142".
bool is_like_numerals(Reader *reader, const char *text) {
  const char *at = past(text, "-"), *end = past(at, DIGITS);
  if (end == at || !is_among(*end, FILLER) || is_board_name(past(end, FILLER))) return false;
  const TextLine *below = reader_line_below(reader, reader->line);
  int digits_below = below ? scan_numeral(below, &(int){0}) : 0;
  return digits_below == 1 || digits_below == end - at ||
         (end - at > 3 && end - at == reader->last_size) ||
         (reader->numeral_line && reader->numeral_line + 1 == reader->line->number);
}

bool read_numerals(Reader *reader) {
  int number;
  size_t line = reader->line->number;
  if (!scan_numeral(reader->line, &number)) return false;
  if (!starts_column(reader)) return is_lone_number(reader) && note_lone_number(reader, number);
  Table table = {0};
  table_add_row(reader, &table, line);
  for (; reader->line && reader_is_ok(reader) && scan_numeral(reader->line, &number);
       reader_next_line(reader))
    table_add_cell(reader, &table, number), reader->numeral_line = reader->line->number;
  int rest = table.cell_count - 1;
  if (rest > 2 && *table.cells == rest && table.rows->highest == rest &&
      reader_size(reader) <= rest)
    refuse_at(reader, line, "%d may be the size or the first column; add 'n = 8'", rest);
  if (reader->has_pair_heading) refuse_at(reader, line, "expected a row and a column");
  if (table.count) table.rows->is_list = true;
  read_table(reader, table);
  table_free(&table);
  return true;
}
