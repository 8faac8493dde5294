// Values in brackets, as JSON, Python, MATLAB, R, Prolog, MiniZinc and others write them.
#include "boardfile/forms.h"

// What an item turned out to be. The items of one list must be alike.
typedef enum { ITEM_FAILED, ITEM_CELL, ITEM_ROW, ITEM_TABLE } Item;

typedef struct {
  Reader *reader;
  Table *table;
  bool holds_boards;
  int first_row, depth;
  Item items;      // What its items are. This is ITEM_FAILED before the first.
  bool is_in_row;  // The next cell goes in the table's last row.
  bool is_divided; // A ';' or '|' divides it into rows.
  bool is_wrapped; // A line ends with a comma.
  bool has_bars;   // It is MiniZinc's "[| 0, 1 | 1, 0 |]", in which "3:" is a label.
} Bracket;

static Item scan_item(Bracket *outer);

static const char *past_type_name(const char *at) {
  const char *end = past_word(at, "array np.array array1d c");
  return end && *end == '(' ? end : at;
}

bool starts_brackets(const char *text) { return is_among(*past_type_name(text), OPENERS); }

static bool open_row(Bracket *list) {
  size_t line = reader_line_number(list->reader);
  return list->is_in_row || (list->is_in_row = table_add_row(list->reader, list->table, line));
}

// Scans a string or a word. One symbol is a cell, and more are a row.
static Item scan_symbols(Bracket *list) {
  Reader *reader = list->reader;
  const char *at = reader->at;
  bool is_quoted = is_among(*at, QUOTES);
  size_t bytes = is_quoted ? string_bytes(at) : strcspn(at, FILLER CLOSERS "|");
  if (list->items == ITEM_CELL && starts_with(at, "..."))
    return refuse(reader, "the list is cut short with '...'; have it printed in full");
  if (is_quoted ? !bytes : !symbol_at(reader->legend, at).length)
    return refuse_unexpected(reader, is_quoted ? "a string that closes on its line" : A_NUMBER);

  int before = list->table->cell_count;
  reader->at += bytes;
  if (!open_row(list)) return ITEM_FAILED;
  if (is_quoted && memchr(at, '\\', bytes))
    scan_json_string(reader, list->table, at, bytes);
  else
    scan_string(reader, list->table, at + is_quoted, reader->at - is_quoted);
  list->is_in_row = list->table->cell_count == before + 1;
  table_last(list->table)->is_nested = !list->is_in_row;
  return list->is_in_row ? ITEM_CELL : ITEM_ROW;
}

// NumPy 2 prints a number as "np.int64(3)".
static const char *scan_number(const char *at, int *number) {
  if (!starts_with(at, "np.")) return scan_integer(at, number);
  for (at += 3; is_in_name(*at);) at++;
  const char *end = *at == '(' ? scan_integer(at + 1, number) : NULL;
  return end && *end == ')' ? end + 1 : NULL;
}

// Past what joins a row to its column: "3: 1", "3 -> 1", "3 => 1", or Prolog's "3-1" and "3/1".
// MATLAB's "[1:4]" is a range.
static const char *past_joint(const char *at, char opener) {
  if (is_among(*at, "-/") && is_digit(at[1])) return at + 1;
  at = past(at, SPACES);
  if (is_among(*at, "-=") && at[1] == '>') return past(at + 2, SPACES);
  return *at == ':' && (opener == '{' || !is_digit(at[1])) ? past(at + 1, SPACES) : NULL;
}

static Item scan_numbers(Bracket *list, char opener) {
  Reader *reader = list->reader;
  bool is_quoted = is_among(*reader->at, QUOTES);
  int first, second;
  const char *end = scan_number(reader->at + is_quoted, &first);
  const char *partner = end ? past_joint(end + (is_quoted && *end == *reader->at), opener) : NULL;
  if (!end || (!partner && is_quoted)) return scan_symbols(list);
  if (partner && !list->has_bars) {
    end = scan_number(reader->at = partner, &second);
    if (!end) return refuse_unexpected(reader, A_NUMBER);
    reader->at = end;
    if (!table_add_row(reader, list->table, reader->line->number)) return ITEM_FAILED;
    table_last(list->table)->is_pair = table_last(list->table)->is_nested = true;
    table_add_cell(reader, list->table, first);
    return table_add_cell(reader, list->table, second) ? ITEM_ROW : ITEM_FAILED;
  }
  end += is_among(*end, ".L"); // NumPy writes "1.", and R writes "1L".
  if (!partner && !strchr(FILLER CLOSERS "|", *end)) return refuse_unexpected(reader, A_NUMBER);
  reader->at = partner ? partner : end;
  if (!open_row(list) || !table_add_cell(reader, list->table, first)) return ITEM_FAILED;
  Row *row = table_last(list->table);
  if (partner && row->width > 1) row->axis = row->width;
  row->has_label |= partner && row->width == 1;
  return ITEM_CELL;
}

// Lines are rows too if they are equally long, and each is long enough for its numbers or may be
// a pair. Otherwise they are one list.
static Item end_cells(Bracket *list) {
  Table rows = table_slice(*list->table, list->first_row, list->table->count - list->first_row);
  int width = table_last(&rows)->width;
  bool is_matrix = rows.count > 1 && width > 1;
  for (const Row *row = rows.rows; row <= table_last(&rows) && !list->is_divided; row++)
    is_matrix &= row->width == width &&
                 ((row->highest <= width && row->lowest >= 0) || (width == 2 && !list->is_wrapped));
  if (rows.count > 1 && !is_matrix) table_join(list->table, list->first_row);
  for (Row *row = rows.rows; row <= table_last(list->table); row++)
    row->is_nested |= list->depth > 1 || (is_matrix && (list->is_divided || width > 2));
  return is_matrix ? ITEM_TABLE : ITEM_ROW;
}

// Once an item is a table, each is a board by itself, and is delivered.
static bool add_item(Bracket *list, char opener) {
  Reader *reader = list->reader;
  Table *table = list->table;
  int above = table->count;
  bool is_nested = starts_brackets(reader->at);
  list->is_in_row &= !is_nested;
  Item item = is_nested ? scan_item(list) : scan_numbers(list, opener);
  if (!item || (list->items && (item == ITEM_CELL) != (list->items == ITEM_CELL)))
    return refuse(reader, "the items of a list must be alike: all cells, all rows or all boards");
  if (item > list->items) list->items = item;
  if (list->items != ITEM_TABLE) return true;
  if (!list->holds_boards) return refuse(reader, "expected pairs, such as [[1,2],[3,4]]");
  if (table->count && read_table(reader, table_slice(*table, 0, above)))
    read_table(reader, table_slice(*table, above, table->count - above));
  table_free(table);
  return reader_is_ok(reader);
}

static Item scan_list(Bracket *list) {
  Reader *reader = list->reader;
  char opener = *reader->at++, closer = CLOSERS[strchr(OPENERS, opener) - OPENERS];
  for (bool follows_item = false;;) {
    if (!*past(reader->at, SPACES) && list->table->count - list->first_row <= NQ_BOARD_MAX_SIZE)
      list->is_in_row = false;
    char next = reader_peek(reader);
    if (next == closer) break;
    if (!next || is_among(next, CLOSERS) || (next == ',' && !follows_item))
      return refuse_unexpected(reader, next == ',' ? "a number" : (char[]){'\'', closer, '\'', 0});
    follows_item = !is_among(next, ",;|");
    if (follows_item && !add_item(list, opener)) return ITEM_FAILED;
    if (is_among(next, ";|")) list->is_in_row = false, list->is_divided = true;
    list->is_wrapped |= next == ',' && !*past(reader->at + 1, SPACES);
    list->has_bars |= next == '|';
    reader->at += !follows_item;
  }
  reader->at++;
  if (!list->items && list->depth > 1) return refuse(reader, "an empty list inside another");
  return list->items == ITEM_CELL ? end_cells(list) : ITEM_TABLE;
}

// A list may stand in a call, as in "array1d(1..8, [...])" or "array([...], dtype=int8)".
static Item scan_item(Bracket *outer) {
  Reader *reader = outer->reader;
  Bracket list = {reader, outer->table, outer->holds_boards, .depth = outer->depth + 1};
  list.first_row = list.table->count;
  if (list.depth + reader->depth > MAX_DEPTH) return refuse(reader, TOO_DEEP);
  if (list.holds_boards && read_json_object(reader)) return ITEM_TABLE;
  const char *name = reader->at;
  if ((reader->at = past_type_name(name)) - name <= 1) return scan_list(&list);
  reader->at = past(reader->at + 1, DIGITS FILLER ".");
  Item item = reader_peek(reader) == '[' ? scan_list(&list) : refuse_unexpected(reader, "'['");
  if (item && reader_take(reader, ",") && reader_take(reader, "dtype="))
    reader->at += strcspn(reader->at, ")");
  return !item || reader_take(reader, ")") ? item : refuse_unexpected(reader, "')'");
}

bool scan_brackets(Reader *reader, Table *table, bool holds_boards) {
  return scan_item(&(Bracket){reader, table, .holds_boards = holds_boards}) && reader_is_ok(reader);
}
