// JSON's objects, and Python's dictionaries. They are read once, where they stand: brackets.c reads
// the member that holds the boards, and each other member is the text "name: value".
#include <jansson.h>

#include "boardfile/forms.h"

static bool read_members(Reader *reader, const char *outer, Table *table);

bool scan_json_string(Reader *reader, Table *table, const char *quote, size_t bytes) {
  json_error_t error;
  json_t *string = json_loadb(quote, bytes, JSON_DECODE_ANY, &error);
  const char *text = json_string_value(string);
  if (!string && (json_error_code(&error) == json_error_out_of_memory || !*error.text))
    out_of_memory(reader);
  bool is_ok = text ? scan_string(reader, table, text, strchr(text, 0))
                    : refuse(reader, "a string that is no row: %s", error.text);
  json_decref(string);
  return is_ok;
}

// Steps past a string or a word, and puts it in `text` after the prefix and the joint.
static void take_scalar(Reader *reader, const char *prefix, const char *joint, char *text) {
  int quotes = is_among(reader_peek(reader), QUOTES);
  int bytes = (int)(quotes ? string_bytes(reader->at) : strcspn(reader->at, FILLER CLOSERS ":"));
  if (!bytes) refuse_unexpected(reader, "a JSON name or value");
  snprintf(text, LONGEST_TEXT, "%s%s%.*s", prefix, *prefix ? joint : "", MAX(bytes - 2 * quotes, 0),
           reader->at + quotes);
  reader->at += bytes;
}

// Steps to the next item of an array or an object. If there is none, steps past its end.
static bool has_item(Reader *reader) {
  reader_take(reader, ",");
  if (!is_among(reader_peek(reader), CLOSERS)) return reader_goes_on(reader, 1);
  reader->at++;
  return false;
}

// Reads a value that is not the board. An array may only hold objects and prose.
static void read_other(Reader *reader, const char *name, bool is_item) {
  char text[LONGEST_TEXT], opener = reader_peek(reader);
  if (opener == '{') {
    read_members(reader, name, NULL);
  } else if (is_among(opener, OPENERS) && !is_item) {
    for (reader->at++; has_item(reader);) read_other(reader, name, true);
  } else {
    take_scalar(reader, is_item ? "" : name, ": ", text);
    if (is_item && (!is_among(opener, QUOTES) || kind_of_text(reader, text) != PROSE))
      refuse(reader, "\"%.40s\" may be the board or something else; keep one array", name);
    read_name(reader, text, reader_line_number(reader));
  }
}

// A name includes those of the members around it. Only an outermost object has a table for a board.
static bool read_members(Reader *reader, const char *outer, Table *table) {
  char name[LONGEST_TEXT];
  bool has_board = false;
  if (++reader->depth > MAX_DEPTH) refuse(reader, TOO_DEEP);
  for (reader->at++; has_item(reader);) {
    take_scalar(reader, outer, " ", name);
    if (!reader_take(reader, ":")) refuse_unexpected(reader, "':'");
    bool may_be_board = table && !has_board && is_board_name(name) && !strchr(name, ' ');
    if (may_be_board && is_among(reader_peek(reader), OPENERS))
      has_board = scan_brackets(reader, table, true);
    else
      read_other(reader, name, false);
  }
  reader->depth--;
  return has_board;
}

// Braces around quoted numbers are a mapping. A size holds for its own object alone.
bool read_json_object(Reader *reader) {
  const char *key = *reader->at == '{' ? past(reader->at + 1, SPACES) : " ";
  const TextLine *below = *key ? NULL : reader_line_below(reader, reader->line);
  if (below) key = past(below->text, SPACES);
  if (!is_among(*key, QUOTES) || (is_digit(key[1]) && *past(key + 1, DIGITS) == *key)) return false;
  end_draft(reader);
  int outer_size = reader->size;
  Table table = {0};
  if (!read_members(reader, "", &table)) refuse(reader, "expected an array named \"board\"");
  if (table.count == 1) table.rows->is_list = !table.rows->is_nested;
  read_table(reader, table);
  table_free(&table);
  end_size(reader);
  reader->size = outer_size;
  reader->heading.size_line = 0;
  return true;
}
