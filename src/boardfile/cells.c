#include "boardfile/cells.h"

#include <stdlib.h>

#define WORD_ENDS FILLER QUOTES "|[]"

// ---- Numbers and words ----

// Not by strtod(), whose decimal point follows the caller's locale.
const char *scan_integer(const char *text, int *number) {
  const char *at = text + (*text == '-'), *point = past(at, DIGITS), *end = point;
  if (point == at) return NULL;
  if (*end == '.' && is_digit(end[1])) end = past(end + 1, DIGITS);
  const char *digits_end = end;
  long whole_digits = point - at, value = 0;
  if (is_among(*end, "eE") && is_digit(end[1 + (end[1] == '+')])) {
    char *exponent_end;
    long exponent = strtol(end + 1, &exponent_end, 10);
    if (exponent > LONGEST_RUN) return NULL;
    whole_digits += exponent;
    end = exponent_end;
  }
  for (; whole_digits > 0 || at < digits_end; whole_digits--) {
    at += at == point && at < digits_end;
    int digit = at < digits_end ? *at++ - '0' : 0;
    if (whole_digits > 0) value = 10 * value + digit;
    if (whole_digits > 0 ? value > LARGEST_NUMBER : digit) return NULL;
  }
  *number = (int)(*text == '-' ? -value : value);
  return end;
}

const char *expected_number(const char *text) {
  const char *digits = text + (*text == '-'), *point = past(digits, DIGITS);
  if (point == digits) return "a number";
  bool is_fraction = *point == '.' && !is_among(*past(point + 1, DIGITS), "eE");
  return is_fraction ? "a whole number" : "a number that fits a board";
}

// Digits among symbols are squares, as in "0x10", unless they are a label, as in "10..Q.".
static const char *scan_digits(Reader *reader, Table *table, const char *at, const char *word,
                               const char *end) {
  const char *stop = past(at, DIGITS);
  bool are_squares = true;
  for (const char *digit = at; digit < stop && are_squares; digit++)
    are_squares = number_marks(reader->legend, *digit - '0') != NO_SQUARE;
  bool is_whole = at == word && stop == end, is_outer = at == word || stop == end;
  if (is_whole ? are_squares || stop - at <= LONGEST_RUN
               : are_squares && !(at == word && is_among(*stop, ".-_"))) {
    while (at < stop && table_add_cell(reader, table, *at - '0')) at++;
    return at;
  }
  long label = strtol(at, NULL, 10);
  return is_outer && label <= LARGEST_NUMBER && table_add_cell(reader, table, (int)label) ? stop
                                                                                          : at;
}

const char *scan_word(Reader *reader, Table *table, const char *at, const char *end, bool splits) {
  Row *row = table_last(table);
  const char *word = at;
  int number, before = row->width;
  const char *stop = splits && past(at, DIGITS) == end ? NULL : scan_integer(at, &number);
  if (!stop && !splits && past(at, DIGITS) == end && past(at, "01") < end) return at;
  if (stop && (stop == end || (row->bracket && *stop == '.' && stop + 1 == end))) // NumPy's "1."
    return table_add_cell(reader, table, number) ? end : at;
  for (const char *from = NULL; at < end && at != from;) {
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

// ---- Lines ----

// How many columns the text numbers, as "0 1 2", "123", "a b c", or R's "[,1] [,2]" and "V1 V2".
static int axis_width(const char *at) {
  static const char spacing[] = FILLER QUOTES "|[]V";
  if (strchr(at, '[') && !strchr(at, ']')) return 0; // a list that goes on below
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

// Brackets may hold each cell, as in "[ ][Q]", or the whole row. Narrows the text to their inside.
static bool enter_brackets(Row *row, const char **at, const char **end) {
  const char *open = past(*at, SPACES), *close = *end;
  if (!is_among(*open, OPENERS)) return true;
  while (is_among(close[-1], FILLER ".")) close--;
  if (close[-1] != CLOSERS[strchr(OPENERS, *open) - OPENERS]) return false;
  *at = open + 1;
  *end = close - 1;
  row->bracket = *open;
  const char *inner = *at + strcspn(*at, OPENERS CLOSERS ";|");
  if (inner < *end && *inner == ']' && *past(inner + 1, SPACES) == '[') row->separator = ']';
  return inner == *end || row->separator;
}

static char separator_of(const char *at, const char *end) {
  for (const char *separator = "|,;\t"; *separator; separator++)
    if (memchr(at, *separator, (size_t)(end - at))) return *separator;
  return 0;
}

// What stands between two separators is one cell or more; if it is nothing, a blank cell.
static const char *scan_cells(Reader *reader, Table *table, const char *at, const char *end) {
  Row *row = table_last(table);
  int words = 0, filled_parts = 0, part_start = row->width;
  const char *start = at;
  int separators = 0; // among many, a lone "10" is the label of an empty row
  for (const char *next = at; next < end; next++) separators += *next == row->separator;
  for (bool is_crowded = false;; at++) {
    if (at < end && !is_among(*at, WORD_ENDS)) {
      const char *stop = at + strcspn(at, WORD_ENDS), *word = at;
      if (stop > end) stop = end;
      bool is_alone =
          !words++ && separators < LONGEST_RUN - 1 && past(stop, FILLER QUOTES "|") >= end;
      if ((at = scan_word(reader, table, at, stop, is_alone && !row->bracket)) < stop) return at;
      row->is_numeral =
          is_alone && !row->has_label && row->separator != '|' && past(word, DIGITS) == stop;
      if (is_alone && row->filled == 1 && is_letter(*word) && stop - word > 3)
        return word; // "true"
    }
    if (at < end && *at != row->separator) {
      if (is_among(*at, "[]") && row->separator != ']') return at;
      is_crowded |= is_among(*at, ",;") && past(at, FILLER) < end;
      continue;
    }
    if (row->width == part_start && (at > start || at < end) &&
        !table_add_cell(reader, table, BLANK))
      return at;
    filled_parts += row->width > part_start && table->cells[table->cell_count - 1] != BLANK;
    is_crowded |= row->width > part_start + 1;
    part_start = row->width;
    row->is_uneven = is_crowded && filled_parts > 1;
    if (at >= end) return NULL;
  }
}

static bool is_dashes(const char *text) {
  const char *end = past(text + (*text == '\t'), strchr(text, '-') ? " |-" : " |_");
  return !*past(end, FILLER);
}

// "8x8" is a title; and in brackets, words of several squares are rows themselves.
static bool is_other_than_row(const Table *table, const char *text) {
  const Row *row = table_last(table);
  if (row->bracket && (row->is_uneven || *past(strchr(text, row->bracket) + 1, SPACES) == ','))
    return true;
  if (row->bracket) return row->has_run ? row->separator || strpbrk(text, QUOTES) : !row->width;
  const Cell *cells = table->cells + row->first;
  return row->width == 3 && cells[0] > 1 && cells[1] == SYMBOL + MARK_BLOCKED && cells[2] > 1;
}

const char *scan_row(Reader *reader, Table *table, const char *text, size_t line) {
  if (!table_add_row(reader, table, line)) return text;
  Row *row = table_last(table);
  const char *at = scan_label(reader, table, text), *end = strchr(at, 0), *fault = at;
  if (enter_brackets(row, &at, &end)) {
    if (!row->separator) row->separator = separator_of(at, end);
    fault = scan_cells(reader, table, at, end);
  }
  if (!fault && (!row->width || is_other_than_row(table, text))) fault = text;
  if (fault) { // but it may be an axis, which then has no cells
    table->cell_count = row->first;
    *row = (Row){.line = line, .first = row->first, .axis = axis_width(text)};
    table->count -= !row->axis;
    return row->axis ? NULL : fault;
  }
  bool is_sheet_of_ones = row->has == (HAS_BLANK | HAS_BIT);
  if (!row->bracket && !is_sheet_of_ones && !(row->has & HAS_SYMBOL)) row->axis = axis_width(text);
  row->is_dashes = row->filled >= 3 && is_dashes(text);
  row->is_plain = !row->has_run && !row->has_label && !is_among(row->bracket, "({");
  return NULL;
}

const char *row_fault(Reader *reader, const char *text) {
  Table table = {0};
  const char *fault = scan_row(reader, &table, text, 0);
  table_free(&table);
  return fault;
}

bool refuse_symbol(Reader *reader, size_t line, const char *text) {
  static const char expected[] = "expected a grid square (Q queen, . or - empty, x blocked)";
  int length =
      is_digit(text[*text == '-']) ? (int)(past(text + 1, DIGITS) - text) : character_bytes(text);
  if (is_among(*text, WORD_ENDS "()"))
    return refuse_at(reader, line, "%s, found '%c'", expected, *text);
  return refuse_at(reader, line,
                   "%s, found '%.*s', which may be a queen, empty or blocked; say which, as in "
                   "--legend '%.*s=queen'",
                   expected, length, text, length, text);
}
