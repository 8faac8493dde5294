// Values in brackets, as JSON, Python, MATLAB, R, Prolog, MiniZinc and others write them.
#include <stdlib.h>

#include "boardfile/forms.h"

enum { MAX_DEPTH = 8 };

// What an item turned out to be. The items of one list must be alike.
typedef enum { ITEM_FAILED, ITEM_CELL, ITEM_ROW, ITEM_TABLE } Item;

typedef struct {
  Reader *reader;
  Table *table;
  bool holds_boards;
  int depth, first_row;
  Item items;      // ITEM_FAILED before the first
  bool is_in_row;  // a cell goes on in the table's last row
  bool is_divided; // into rows, by ';' or '|'
  bool has_bars;   // MiniZinc's "[| 0, 1 | 1, 0 |]", in which "3:" is a label
} List;

static Item scan_item(List *outer);

static const char *past_type_name(const char *at) {
  const char *end = past_word(at, "array np.array array1d c");
  return end && *end == '(' ? end : at;
}

bool starts_brackets(const char *text) { return is_among(*past_type_name(text), OPENERS); }

// ---- Words and strings ----

static bool open_row(List *list) {
  size_t line = reader_line_number(list->reader);
  return list->is_in_row || (list->is_in_row = table_add_row(list->reader, list->table, line));
}

// One symbol is a cell, and more are a row. Spaces are squares only in a row that writes its empty
// squares in no other way.
static Item scan_text(List *list, const char *text, const char *end) {
  Reader *reader = list->reader;
  if (!open_row(list)) return ITEM_FAILED;
  int before = list->table->cell_count;
  bool has_blanks = true;
  for (const char *at = text; at < end; at++) {
    Symbol symbol = symbol_at(reader->legend, at);
    has_blanks &= *at != '0' && (!symbol.length || symbol.marks);
  }
  for (const char *at = text, *stop; at < end || at == text; at = stop + 1) {
    for (stop = at; stop < end && *stop != ' ';) stop++;
    if (at < stop && (at = scan_word(reader, list->table, at, stop, true)) < stop)
      return refuse_symbol(reader, reader_line_number(reader), at);
    if (has_blanks && (stop < end || text == end)) table_add_cell(reader, list->table, SYMBOL);
  }
  list->is_in_row = list->table->cell_count == before + 1;
  table_last(list->table)->is_nested = !list->is_in_row;
  return list->is_in_row ? ITEM_CELL : ITEM_ROW;
}

static Item scan_string(List *list) {
  Reader *reader = list->reader;
  const char *quote = reader->at;
  size_t bytes = string_bytes(quote);
  if (!bytes) return refuse(reader, "a string that its line does not close");
  reader->at += bytes;
  if (!memchr(quote, '\\', bytes)) return scan_text(list, quote + 1, reader->at - 1);
  char *text = decode_json_string(reader, quote, bytes);
  Item item = text ? scan_text(list, text, strchr(text, 0)) : ITEM_FAILED;
  free(text);
  return item;
}

static Item scan_symbols(List *list) {
  Reader *reader = list->reader;
  const char *word = reader->at, *end = word + strcspn(word, FILLER CLOSERS "|");
  if (list->items == ITEM_CELL && strncmp(word, "...", 3) == 0)
    return refuse(reader, "the list is cut short with '...'; have it printed in full");
  if (!symbol_at(reader->legend, word).length) return refuse_unexpected(reader, A_NUMBER);
  reader->at = end;
  return scan_text(list, word, end);
}

// ---- Numbers and pairs ----

// Past what joins a row to its column: "3: 1", "3 -> 1", "3 => 1", or Prolog's "3-1" and "3/1".
// MATLAB's "[1:4]" is a range.
static const char *past_joint(const char *at, char opener) {
  if (is_among(*at, "-/") && is_digit(at[1])) return at + 1;
  at = past(at, SPACES);
  if (is_among(*at, "-=") && at[1] == '>') return past(at + 2, SPACES);
  return *at == ':' && (opener == '{' || !is_digit(at[1])) ? past(at + 1, SPACES) : NULL;
}

static Item scan_numbers(List *list, char opener) {
  Reader *reader = list->reader;
  bool is_quoted = is_among(*reader->at, QUOTES);
  int first, second;
  const char *end = scan_integer(reader->at + is_quoted, &first);
  const char *partner = end ? past_joint(end + (is_quoted && *end == *reader->at), opener) : NULL;
  if (!partner && is_quoted) return scan_string(list);
  if (!end) return scan_symbols(list);
  if (partner && !list->has_bars) {
    end = scan_integer(reader->at = partner, &second);
    if (!end) return refuse_unexpected(reader, A_NUMBER);
    reader->at = end;
    return table_add_pair(reader, list->table, first, second) ? ITEM_ROW : ITEM_FAILED;
  }
  end += is_among(*end, ".L"); // NumPy's "1." and R's "1L"
  if (!partner && *end && !is_among(*end, FILLER CLOSERS "|"))
    return refuse_unexpected(reader, A_NUMBER);
  reader->at = partner ? partner : end;
  if (!open_row(list) || !table_add_cell(reader, list->table, first)) return ITEM_FAILED;
  Row *row = table_last(list->table);
  if (partner && row->width > 1) row->axis = row->width;
  row->has_label |= partner && row->width == 1;
  return ITEM_CELL;
}

// ---- Lists ----

// Lines are rows too if they are equally long, and each is long enough for its numbers.
static Item end_cells(List *list) {
  Table rows = table_slice(*list->table, list->first_row, list->table->count - list->first_row);
  int width = table_last(&rows)->width;
  bool is_matrix = rows.count > 1 && width > 1;
  for (const Row *row = rows.rows; row <= table_last(&rows) && !list->is_divided; row++)
    is_matrix &= row->width == width && row->highest <= width && row->lowest >= 0;
  if (rows.count > 1 && !is_matrix) table_join(list->table, list->first_row);
  for (int row = list->first_row; row < list->table->count; row++)
    list->table->rows[row].is_nested |= is_matrix || list->depth > 1;
  return is_matrix ? ITEM_TABLE : ITEM_ROW;
}

// Once an item is a table, each is a board by itself, and is delivered.
static bool add_item(List *list, char opener) {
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

static Item scan_list(List *list) {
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
    list->has_bars |= next == '|';
    reader->at += !follows_item;
  }
  reader->at++;
  if (!list->items && list->depth > 1)
    return refuse(reader, "an empty list, where a board belongs");
  return list->items == ITEM_CELL ? end_cells(list) : ITEM_TABLE;
}

// "array1d(1..8, [...])" or "array([...], dtype=int8)".
static Item scan_call(List *list) {
  Reader *reader = list->reader;
  reader->at = past(reader->at + 1, DIGITS FILLER ".");
  if (reader_peek(reader) != '[') return refuse_unexpected(reader, "'['");
  Item item = scan_list(list);
  if (item && reader_take(reader, ",") && reader_take(reader, "dtype="))
    reader->at += strcspn(reader->at, ")");
  return !item || reader_take(reader, ")") ? item : refuse_unexpected(reader, "')'");
}

static Item scan_item(List *outer) {
  Reader *reader = outer->reader;
  List list = {reader, outer->table, outer->holds_boards, outer->depth + 1,
               .first_row = outer->table->count};
  if (list.depth > MAX_DEPTH) return refuse(reader, "brackets more than %d deep", MAX_DEPTH);
  if (list.holds_boards && starts_json_object(reader))
    return read_json_object(reader) ? ITEM_TABLE : ITEM_FAILED;
  const char *name = reader->at;
  reader->at = past_type_name(name);
  return reader->at - name > 1 ? scan_call(&list) : scan_list(&list);
}

bool scan_brackets(Reader *reader, Table *table, bool holds_boards) {
  return scan_item(&(List){reader, table, .holds_boards = holds_boards}) && reader_is_ok(reader);
}
