// JSON's objects and strings.
#include <jansson.h>
#include <stdlib.h>

#include "boardfile/forms.h"

// Whole numbers of any size and any character may stand beside the board.
enum {
  FLAGS = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES
};

#define OTHER_MEMBER                                                                               \
  "\"%.*s\" may be the board or something else; keep one array, and name it \"board\""

// Null after a failure.
static json_t *load(Reader *reader, size_t first_line, const char *text, size_t bytes) {
  json_error_t error;
  json_t *value = json_loadb(text, bytes, FLAGS, &error);
  if (value) return value;
  enum json_error_code code = json_error_code(&error);
  if (code == json_error_out_of_memory || !error.text[0]) lines_out_of_memory(&reader->lines);
  bool is_valid = code == json_error_numeric_overflow || code == json_error_null_byte_in_key ||
                  code == json_error_duplicate_key || code == json_error_stack_overflow;
  refuse_at(reader, first_line + (size_t)(error.line > 1 ? error.line - 1 : 0), "%s: %s",
            is_valid ? "JSON that cannot be used" : "not JSON", error.text);
  return NULL;
}

char *decode_json_string(Reader *reader, const char *quote, size_t bytes) {
  json_t *string = load(reader, reader_line_number(reader), quote, bytes);
  char *text = NULL;
  if (string && strlen(json_string_value(string)) != json_string_length(string))
    refuse(reader, "a string with \\u0000 in it, which is no square");
  else if (string && !(text = strdup(json_string_value(string))))
    lines_out_of_memory(&reader->lines);
  json_decref(string);
  return text;
}

// What follows the character at the cursor, on its line or the next.
static const char *next_text(Reader *reader) {
  const char *at = past(reader->at + 1, SPACES);
  for (Line *line = reader->line; !*at && line && (line = reader_line_below(reader, line));)
    at = past(line->text, SPACES);
  return at;
}

bool starts_json_object(Reader *reader) {
  if (*reader->at != '{') return false;
  const char *key = next_text(reader);
  return is_among(*key, QUOTES) && !(is_digit(key[1]) && *past(key + 1, DIGITS) == *key);
}

// At any depth. A number under such a name is more likely a statistic, as in "init_time".
static bool may_hold_constraints(const char *key, size_t bytes) {
  const char *colon = past(key + bytes, SPACES);
  return *colon == ':' && names_constraints(key + 1, bytes - 2) &&
         (is_among(*past(colon + 1, SPACES), OPENERS QUOTES) ||
          past_word(key + 1, "blocks blocked"));
}

// Copies the object as strict JSON: Python's quotes and tuples are accepted, and so is a comma
// after the last item.
static void copy_object(Reader *reader, FILE *out) {
  size_t line = reader->line->number, bytes = 0;
  for (int depth = 0; (depth || !bytes) && reader->line && lines_go_on(&reader->lines, 1);) {
    const char *at = reader->at;
    size_t string = is_among(*at, QUOTES) ? string_bytes(at) : 0, length = string + !string;
    for (; line < reader->line->number; line++) fputc('\n', out);
    if (string && may_hold_constraints(at, string))
      refuse(reader, OTHER_MEMBER, (int)string - 2, at + 1);
    else if (string)
      fprintf(out, "\"%.*s\"", (int)string - 2, at + 1);
    else if (*at && !(*at == ',' && is_among(*next_text(reader), CLOSERS)))
      fputc_unlocked(*at == '(' ? '[' : *at == ')' ? ']' : *at, out);
    depth += is_among(*at, OPENERS) - is_among(*at, CLOSERS);
    reader->at += length;
    if (!*at) reader_next_line(reader);
    if ((bytes += length) > (size_t)JSON_MAX_MIB << 20)
      refuse(reader, "a JSON object of more than %d MiB; put a board on each line", JSON_MAX_MIB);
  }
}

static json_t *load_object(Reader *reader) {
  size_t line = reader->line->number, length;
  char *text = NULL;
  FILE *out = open_memstream(&text, &length);
  if (out) copy_object(reader, out);
  if (!out || (ferror(out) | fclose(out)) || !text) lines_out_of_memory(&reader->lines);
  json_t *object = reader_is_ok(reader) ? load(reader, line, text, length) : NULL;
  free(text);
  return object;
}

// The board must be the only array, as any other might hold constraints.
static json_t *find_board(Reader *reader, size_t line, json_t *object) {
  const char *key, *other = NULL;
  json_t *member, *board = NULL;
  json_object_foreach(object, key, member) {
    bool is_board = past_word(key, "board boards grid rows columns q queens solution solutions") ==
                    strchr(key, 0);
    if (!json_is_array(member) && !(json_is_object(member) && is_board)) continue;
    if (board || !is_board) other = key;
    board = member;
  }
  if (other) refuse_at(reader, line, OTHER_MEMBER, 40, other);
  if (!board) refuse_at(reader, line, "no board in the object; expected an array named \"board\"");
  return reader_is_ok(reader) ? board : NULL;
}

// The board is written out again as one line, on which the cursor is set for a while.
static void read_board(Reader *reader, size_t line, const json_t *board, int size) {
  Line *outer = reader->line, inner = {.number = line};
  const char *at = reader->at;
  int outer_size = reader->size;
  char *text = json_dumps(board, JSON_COMPACT);
  if (!text) lines_out_of_memory(&reader->lines);
  Table table = {0};
  reader->line = &inner, reader->at = text, reader->size = size ? size : outer_size;
  if (text && scan_brackets(reader, &table, true)) read_table(reader, table);
  reader->line = outer, reader->at = at, reader->size = outer_size;
  table_free(&table);
  free(text);
}

bool read_json_object(Reader *reader) {
  size_t line = reader->line->number;
  json_t *object = load_object(reader), *n = json_object_get(object, "n");
  double size = json_number_value(n ? n : json_object_get(object, "size"));
  if (size < 0 || size > INT_MAX || size != (int)size)
    refuse_at(reader, line, "no board has size %g", size);
  const json_t *board = find_board(reader, line, object);
  if (board) read_board(reader, line, board, (int)size);
  json_decref(object);
  return reader_is_ok(reader);
}
