// Turns a number, a word or a line into cells.
#include <locale.h>
#include <math.h>

#include "boardfile/table.h"

#define WORD_ENDS FILLER QUOTES "|[]"

enum { LONGEST_RUN = 10 }; // So many digits can all differ, as in "2413".

const char *scan_integer(const char *text, int *number) {
  if (!is_digit(text[*text == '-'])) return NULL;
  char *end;
  double value = (double)strtol(text, &end, 10);
  if ((*end == '.' && is_digit(end[1])) || is_among(*end, "eE")) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // The caller's may have a decimal comma.
    if (!plain) return NULL;
    value = strtod_l(text, &end, plain);
    freelocale(plain);
  }
  if (fabs(value) > (double)LARGEST_NUMBER || value != (int)value) return NULL;
  *number = (int)value;
  return end;
}

// Adds the cells of a word to the last row, and returns `end` or the first character that is no
// cell. With `splits`, a word of digits gives a cell for each. Among symbols, a digit that is no
// square can only be a label at either end.
static const char *scan_word(Reader *reader, Table *table, const char *word, const char *end,
                             bool splits) {
  Row *row = table_last(table);
  int number, before = row->width;
  bool is_digits = past(word, DIGITS) == end;
  if (!(splits && is_digits) && scan_integer(word, &number) == end)
    return table_add_cell(reader, table, number) ? end : word;
  const char *at = word;
  for (Symbol symbol; at < end && (splits || !is_digits); at += MAX(symbol.length, 1)) {
    symbol = symbol_at(reader->legend, at);
    bool is_column = is_digits ? end - word <= LONGEST_RUN : at == word || at + 1 == end;
    bool is_cell = is_digit(*at) && (is_column || number_marks(reader->legend, *at - '0') >= 0);
    Cell cell = symbol.length ? SYMBOL + symbol.marks : *at - '0';
    if (!(symbol.length || is_cell) || !table_add_cell(reader, table, cell)) break;
    if (symbol.length && !symbol.marks) row->empty = *at;
    if (is_among(*at, "xX")) row->cross = *at;
  }
  row->has_run |= row->width > before + 1;
  return MIN(at, end);
}

bool refuse_symbol(Reader *reader, size_t line, const char *text) {
  int length = MAX((int)strspn(text, *text == '-' ? "-" DIGITS : DIGITS), character_bytes(text));
  return refuse_at(reader, line,
                   "expected a grid square (Q queen, . or - empty, x blocked), found '%.*s', which "
                   "may be a queen, empty or blocked; say which, as in %s '%.*s=queen'",
                   length, text, LEGEND(reader), length, text);
}

// Spaces are squares only in a string that writes its empty squares in no other way.
bool scan_string(Reader *reader, Table *table, const char *text, const char *end) {
  bool has_blanks = true;
  for (const char *at = text; at < end; at++) {
    Symbol symbol = symbol_at(reader->legend, at);
    has_blanks &= *at != '0' && (!symbol.length || symbol.marks);
  }
  for (const char *at = text, *stop; at < end || at == text; at = stop + 1) {
    for (stop = at; stop < end && *stop != ' ';) stop++;
    if (at < stop && (at = scan_word(reader, table, at, stop, true)) < stop)
      return refuse_symbol(reader, table_last(table)->line, at);
    if (has_blanks && (stop < end || text == end)) table_add_cell(reader, table, SYMBOL);
  }
  return reader_is_ok(reader);
}

// Notes whether the text numbers the columns, as "0 1 2", "123", "a b c", R's "[,1] [,2]" and
// "V1 V2", or backwards as "c b a". But "1 0" is far more often a row than an axis.
static void find_axis(Row *row, const char *at, char separator) {
  const char *spacing = separator == ']' || strstr(at, "[,") ? WORD_ENDS : FILLER QUOTES "|V";
  at = past(at, spacing);
  int has_letters = is_letter(*at), first = lower_case(*at) - (has_letters ? 'a' : '0'), width = 0;
  if (*past(past(at, DIGITS), spacing)) scan_integer(at, &first);
  int step = first > !has_letters ? -1 : 1;
  for (char label[16] = ""; *at; width++, at = past(at + strlen(label), spacing)) {
    int value = first + step * width;
    snprintf(label, sizeof label, has_letters ? "%c" : "%d",
             has_letters ? 'a' + value % 26 : value);
    if (width == NQ_BOARD_MAX_SIZE || value < 0 || !starts_with(at, label)) return;
  }
  if (step < 0 && (first + 1 - width > !has_letters || width < 3 - has_letters)) return;
  row->axis = width, row->axis_falls = step < 0;
}

// "3: " or R's "[3] " and "[3,] ". Returns where the cells start.
static const char *scan_label(Reader *reader, Table *table, const char *text) {
  const char *at = past(text, " ");
  int label;
  const char *end = scan_integer(at + (*at == '['), &label);
  if (end && *at == '[') end += *end == ',';
  if (!end || !is_among(*end, *at == '[' ? "]" : ":)") || !is_among(end[1], SPACES)) return text;
  const char *cells = past(end + 1, SPACES);
  if (!*cells || is_among(*cells, OPENERS ",;")) return text;
  table_last(table)->has_label = true;
  return table_add_cell(reader, table, label) ? cells : text;
}

// It is ']' where each cell is in a box, as in "[ ][Q]". Other brackets are not read as lines.
static char separator_of(const char *text) {
  const char *close = strchr(text, ']');
  bool has_boxes = close && (*past(close + 1, " ") == '[' || strstr(text, "[ ]"));
  if (has_boxes && !strstr(text, "[[") && !*past(text + strcspn(text, ","), FILLER)) return ']';
  const char *separator = "|,;\t";
  while (*separator && !strchr(text, *separator)) separator++;
  return *separator;
}

// Digits are split if they are all that a line holds, as in "2413" or "0100".
static const char *scan_word_of_line(Reader *reader, Table *table, const char *at) {
  Row *row = table_last(table);
  const char *end = at + strcspn(at, WORD_ENDS), *rest = past(end, " " QUOTES);
  bool is_alone = row->width <= 1 && row->filled == row->has_label &&
                  !*past(rest + is_among(*rest, FILLER "|"), " ");
  const char *word_end = past_word(at, "true false null none");
  if (word_end && (is_alone || *word_end == '.')) return at; // It is a solver's answer.
  return scan_word(reader, table, at, end, is_alone);
}

// What stands between two separators is one cell or more; if it is nothing, a blank cell.
static const char *scan_cells(Reader *reader, Table *table, const char *at) {
  Row *row = table_last(table);
  bool is_boxed = row->separator == ']', is_crowded = false;
  for (int filled_parts = 0, part_start = row->width;; at++) {
    if (*at && !is_among(*at, WORD_ENDS)) at = scan_word_of_line(reader, table, at);
    if (*at && (!is_among(*at, WORD_ENDS) || (is_among(*at, "[]") && !is_boxed))) return at;
    if (*at == '[') part_start = row->width;
    if (*at && *at != row->separator) continue;
    filled_parts += row->width > part_start;
    is_crowded |= row->width > part_start + 1;
    row->is_uneven = is_crowded && filled_parts > 1;
    if (row->width == part_start && (*at || !is_boxed) && !table_add_cell(reader, table, BLANK))
      return at;
    part_start = row->width;
    if (!*at) return NULL;
  }
}

const char *scan_row(Reader *reader, Table *table, const char *text, size_t line) {
  if (!table_add_row(reader, table, line)) return text;
  Row *row = table_last(table);
  const char *at = scan_label(reader, table, text);
  char separator = row->separator = separator_of(at);
  const char *fault = scan_cells(reader, table, at);
  const Cell *cells = table->cells + row->first;
  // "8x8" and "10x10" are sizes.
  bool has_times = row->width == 3 && cells[1] == SYMBOL + MARK_BLOCKED;
  if (has_times ? cells[0] > 1 && cells[2] > 1 : row->width == 5 && starts_with(text, "10x10"))
    fault = text;
  if (fault) { // It may still be an axis, which then has no cells.
    table->cell_count = row->first;
    *row = (Row){.line = line, .first = row->first};
    find_axis(row, text, separator);
    table->count -= !row->axis;
    return row->axis ? NULL : fault;
  }
  bool is_of_sheet = row->has & HAS_BLANK && !(row->has & HAS_NUMBER); // As in ",0,1".
  if (!(row->has & (HAS_SYMBOL | HAS_HOLE)) && !is_of_sheet) find_axis(row, text, separator);
  const char *dashes_end = past(text + (*text == '\t'), strchr(text, '-') ? " |-" : " |_");
  row->is_dashes = row->filled >= 3 && !*past(dashes_end, FILLER);
  row->is_framed = *text == '|' && strstr(text, "| |");
  row->is_plain = !row->has_run && !row->has_label;
  return NULL;
}

const char *look_at_row(Reader *reader, const char *text, Row *row) {
  Table table = {0};
  const char *fault = scan_row(reader, &table, text, 0);
  *row = fault ? (Row){0} : *table.rows;
  table_free(&table);
  return fault;
}
