// Text to cells: a number, a word, a line.
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "boardfile/table.h"

#define WORD_ENDS FILLER QUOTES "|[]"

enum { LONGEST_RUN = 10 }; // of digits that can all differ, as in "2413"

const char *scan_integer(const char *text, int *number) {
  if (!is_digit(text[*text == '-'])) return NULL;
  char *end;
  double value = (double)strtol(text, &end, 10);
  if ((*end == '.' && is_digit(end[1])) || is_among(*end, "eE")) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // the caller's may have a decimal comma
    if (!plain) return NULL;
    value = strtod_l(text, &end, plain);
    freelocale(plain);
  }
  if (fabs(value) > (double)LARGEST_NUMBER || value != (int)value) return NULL;
  *number = (int)value;
  return end;
}

// Digits among symbols are squares, as in "0x10", unless they are a label, as in "10..Q.".
static const char *scan_digits(Reader *reader, Table *table, const char *at, const char *word,
                               const char *end) {
  const char *stop = past(at, DIGITS);
  bool are_squares = true, is_whole = at == word && stop == end;
  for (const char *digit = at; digit < stop && are_squares; digit++)
    are_squares = number_marks(reader->legend, *digit - '0') != NO_SQUARE;
  long label = strtol(at, NULL, 10);
  bool may_be_label = at == word && label <= end - stop && is_among(*stop, ".-_");
  if (are_squares ? !may_be_label : is_whole && stop - at <= LONGEST_RUN) {
    while (at < stop && table_add_cell(reader, table, *at - '0')) at++;
    return at;
  }
  bool is_label = (at == word || stop == end) && label <= NQ_BOARD_MAX_SIZE;
  return is_label && table_add_cell(reader, table, (int)label) ? stop : at;
}

const char *scan_word(Reader *reader, Table *table, const char *at, const char *end, bool splits) {
  Row *row = table_last(table);
  const char *word = at;
  int number, before = row->width;
  bool is_digits = past(at, DIGITS) == end;
  if (!(splits && is_digits) && scan_integer(at, &number) == end)
    return table_add_cell(reader, table, number) ? end : at;
  for (const char *from = NULL; at < end && at != from && (splits || !is_digits);) {
    Symbol symbol = symbol_at(reader->legend, from = at);
    if (is_digit(*at)) {
      at = scan_digits(reader, table, at, word, end);
    } else if (symbol.length && table_add_cell(reader, table, SYMBOL + symbol.marks)) {
      if (!symbol.marks) row->empty = *at;
      if (is_among(*at, "xX")) reader->heading.cross = *at;
      at += symbol.length;
    }
  }
  row->has_run |= row->width > before + 1;
  return at < end ? at : end;
}

// How many columns the text numbers, as "0 1 2", "123", "a b c", or R's "[,1] [,2]" and "V1 V2".
static int axis_width(const char *at, char separator) {
  const char *spacing = separator == ']' || strstr(at, "[,") ? WORD_ENDS : FILLER QUOTES "|V";
  at = past(at, spacing);
  int first = is_letter(*at) ? 'a' : *at - '0', width = 0;
  for (; *at && (first == 'a' || first == 0 || first == 1); width++) {
    char label[16] = {(char)('a' + width % 26)};
    int length = first == 'a' ? 1 : snprintf(label, sizeof label, "%d", first + width);
    if (width == NQ_BOARD_MAX_SIZE || strncasecmp(at, label, (size_t)length) != 0) return 0;
    at = past(at + length, spacing);
  }
  return width;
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
  if (close && (*past(close + 1, " ") == '[' || strstr(text, "[ ]")) && !strstr(text, "[[") &&
      !strchr(text, ','))
    return ']';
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
  row->is_numeral = is_alone && !row->separator && !row->has_label && past(at, DIGITS) == end;
  const char *word_end = past_word(at, "true false null none");
  if (word_end && (is_alone || *word_end == '.')) return at; // a solver's answer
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
  if (row->width == 3 && cells[0] > 1 && cells[1] == SYMBOL + MARK_BLOCKED && cells[2] > 1)
    fault = text; // "8x8"
  if (fault) {    // but it may be an axis, which then has no cells
    table->cell_count = row->first;
    *row = (Row){.line = line, .first = row->first, .axis = axis_width(text, separator)};
    table->count -= !row->axis;
    return row->axis ? NULL : fault;
  }
  bool is_of_sheet = row->has & HAS_BLANK && !(row->has & HAS_NUMBER); // as ",0,1"
  if (!(row->has & (HAS_SYMBOL | HAS_HOLE)) && !is_of_sheet)
    row->axis = axis_width(text, separator);
  const char *dashes_end = past(text + (*text == '\t'), strchr(text, '-') ? " |-" : " |_");
  row->is_dashes = row->filled >= 3 && !*past(dashes_end, FILLER);
  row->is_framed = *text == '|' && strstr(text, "| |");
  row->is_plain = !row->has_run && !row->has_label;
  return NULL;
}

const char *row_fault(Reader *reader, const char *text) {
  Table table = {0};
  const char *fault = scan_row(reader, &table, text, 0);
  table_free(&table);
  return fault;
}
