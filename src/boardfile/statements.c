// Atoms, as "block(1,2).", assignments, as "letting n = 8", and values, as "q = [2,4,1,3];".
#include "boardfile/forms.h"

static const char *const atoms[ENTRY_KINDS] = {
    [QUEEN] = "queen q", [BLOCKS] = "block", [NUM] = "num row col"};
static const char *const assigned[ENTRY_KINDS] = {[INIT] = "init", "blocks", "diags", "numdiags"};

// Where the number starts in "name(1", or null.
static const char *past_atom(const char *at, const char *names) {
  const char *end = names ? past_word(at, names) : NULL, *open = end ? past(end, SPACES) : NULL;
  return open && *open == '(' && !is_letter(*past(open + 1, SPACES)) ? open + 1 : NULL;
}

// Where the value starts in "name = " or "letting name be ", or null.
static const char *past_assignment(const char *at, const char *names) {
  const char *letting = past_word(at, "letting");
  const char *end = names ? past_word(letting ? past(letting, SPACES) : at, names) : NULL;
  return !end ? NULL : *(end = past(end, SPACES)) == '=' ? end + 1 : past_word(end, "be");
}

static int take_number(Reader *reader) {
  int number = 0;
  reader_peek(reader);
  const char *end = scan_integer(reader->at, &number);
  if (!end) return refuse_unexpected(reader, A_NUMBER);
  reader->at = end;
  return number;
}

// A size just below a board that has it is for that board alone, as in "q = [2,4,1,3]; n = 4;".
static bool read_size(Reader *reader) {
  const char *atom = past_atom(reader->at, "board");
  const char *value = atom ? atom : past_assignment(reader->at, "n size");
  const char *rest = value ? past(value, SPACES DIGITS) : NULL;
  if (!rest || is_among(*rest, "xX:") || starts_with(rest, "×")) return false; // As "n = 8x8".
  bool is_near = !reader->heading.skipped && !reader->line->follows_blank;
  reader->at = value;
  int n = take_number(reader);
  if (atom && !reader_take(reader, ")")) refuse_unexpected(reader, "')'");
  bool is_after_board = reader->boards && !reader->size && !reader->draft && is_near;
  if (!is_after_board || n != reader->last_size) state_size(reader, n, reader_line_number(reader));
  return true;
}

static void read_atom(Reader *reader, EntryKind kind) {
  size_t line = reader->line->number;
  int first = take_number(reader), second = first;
  if (kind != NUM && !reader_take(reader, ",")) refuse_unexpected(reader, "','");
  if (kind != NUM || reader_take(reader, "..")) second = take_number(reader);
  if (!reader_take(reader, ")")) refuse_unexpected(reader, "')'");
  if (kind == NUM && (first < 1 || second < first || second > NQ_BOARD_MAX_SIZE))
    refuse_at(reader, line, "num() takes 1 to %d, in rising order", NQ_BOARD_MAX_SIZE);
  add_entry(reader, kind, first, second, line);
}

static void read_assignment(Reader *reader, EntryKind kind) {
  size_t line = reader->line->number;
  Table pairs = {0};
  if (begin_entries(reader, kind, line)) refuse(reader, "%s is set twice", assigned[kind]);
  if (kind == NUMDIAGS)
    add_entry(reader, kind, take_number(reader), 0, line);
  else if (!is_among(reader_peek(reader), "[(") || !scan_brackets(reader, &pairs, false))
    refuse_unexpected(reader, "'['");
  for (const Row *row = pairs.rows; pairs.count-- && reader_is_ok(reader); row++)
    if (row->width != 2 || row->has & HAS_SYMBOL)
      refuse_at(reader, row->line, "expected %s as pairs, such as [[1,2],[3,4]]", assigned[kind]);
    else
      add_entry(reader, kind, pairs.cells[row->first], pairs.cells[row->first + 1], row->line);
  table_free(&pairs);
}

// Prolog prints its atoms in a list. "Q(8) = 92" is no atom.
static bool read_keyword(Reader *reader) {
  for (EntryKind kind = QUEEN; kind < ENTRY_KINDS; kind++) {
    const char *atom = past_atom(past(reader->at, "[ "), atoms[kind]);
    const char *value = past_assignment(reader->at, assigned[kind]);
    if (atom && kind == QUEEN && starts_with(past(atom, DIGITS), ") =")) return false;
    if (!atom && !value) continue;
    reader->at = atom ? atom : value;
    atom ? read_atom(reader, kind) : read_assignment(reader, kind);
    if (kind == QUEEN && *reader->at == ']') reader->at++, close_draft(reader);
    return true;
  }
  return false;
}

// Prose may stand in brackets too, as in "(8 queens)", "[INFO]" or "(row, col)".
static bool starts_value(Reader *reader, const char *at) {
  if (!starts_brackets(at)) return false;
  const char *inside = past(at, OPENERS SPACES "|");
  int symbol = symbol_at(reader->legend, inside).length;
  return !is_among(*at, OPENERS) || is_among(*inside, QUOTES) || starts_brackets(inside) ||
         starts_with(inside, "np.") || (symbol && inside[symbol] == ',') || symbol > 3 ||
         kind_of_text(reader, at) != PROSE;
}

// Steps past a name such as "q =" or "Solution 1:", if a value follows it.
static bool read_value_name(Reader *reader) {
  const char *at = reader->at, *sign = at;
  while (is_in_name(*at) && (sign = strpbrk(sign, "=:")) && sign - at < LONGEST_TEXT) {
    const char *value = past(++sign, SPACES);
    Row bare = {0};
    if (is_digit(value[*value == '-'])) look_at_row(reader, value, &bare);
    // Two numbers after a colon may be a count and a time.
    bool is_list = bare.filled > 1 + (sign[-1] == ':') && !bare.has_run && !(bare.has & HAS_SYMBOL);
    if (!is_list && !starts_value(reader, value)) continue;
    char name[LONGEST_TEXT + 1] = "";
    read_name(reader, memcpy(name, at, (size_t)(sign - at)), reader->line->number);
    reader->at = value;
    return true;
  }
  return false;
}

// The rows of a matrix may each have their own brackets, with none around them all. Two rows of two
// are read together as well, to see whether they are pairs.
static bool has_another_row(Reader *reader, Table table) {
  const Row *last = table_last(&table);
  bool is_list = last->lowest < 0 || (last->has & HAS_NUMBER && last->width > 2);
  if (is_list || last->is_nested || table.count >= last->width) return false;
  const char *next = past(reader->at, FILLER);
  const TextLine *below = *next ? NULL : reader_line_below(reader, reader->line);
  if (below) next = past(below->text, SPACES);
  if (!starts_value(reader, next) || starts_brackets(next + 1)) return false;
  if (below) reader_next_line(reader);
  reader->at = next;
  return true;
}

static void read_value(Reader *reader, bool has_name) {
  Table table = {0};
  size_t line = reader->line->number;
  const char *value = reader->at;
  char opener = *value;
  bool has_boxes = opener == '[' && starts_with(past(value + 1, DIGITS "-"), "][");
  if (has_boxes || !starts_brackets(value)) {
    if ((reader->at = scan_row(reader, &table, value, line))) refuse_unexpected(reader, A_NUMBER);
    reader->at = "";
  } else {
    while (scan_brackets(reader, &table, true) && table.count && has_another_row(reader, table)) {
    }
  }
  for (Row *row = table.rows; table.count && row <= table_last(&table); row++) {
    row->is_plain = !has_name && opener == '[' && reader_line_number(reader) == line;
    row->is_list = !row->is_nested && (has_name || opener == '[');
    row->is_pair |= !row->is_nested && !row->is_list && opener == '(' && reader_size(reader) != 2;
  }
  read_table(reader, table);
  table_free(&table);
}

// R heads each item of a list with "[[2]]", Essence a file with "language", and Excel with "sep=;".
static bool is_preamble(Reader *reader) {
  const char *at = reader->at;
  if (!starts_with(at, "[[") || strcmp(past(at + 2, DIGITS), "]]") != 0)
    return starts_with(at, "language essence") || starts_with(at + (*at == '"'), "sep=");
  const TextLine *below = reader_line_below(reader, reader->line);
  return below && (strstr(below->text, "[1] ") || strstr(below->text, "[,1]"));
}

void read_statements(Reader *reader) {
  while (reader_is_ok(reader) && *(reader->at = past(reader->at, FILLER)) && !is_preamble(reader)) {
    if (*reader->at == '.' && reader->at > past(reader->line->text, FILLER))
      reader->at++; // A full stop ends a fact.
    else if (read_keyword(reader) || read_size(reader))
      continue;
    else if (starts_value(reader, reader->at))
      read_value(reader, false);
    else if (!read_value_name(reader))
      read_text(reader);
    else if (!read_keyword(reader))
      read_value(reader, true);
  }
  reader_next_line(reader);
}
