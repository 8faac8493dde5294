// JSON's objects and strings.
#include <jansson.h>
#include <stdlib.h>

#include "boardfile/brackets.h"
#include "boardfile/captions.h"
#include "boardfile/shapes.h"

// Whole numbers of any size and any character may stand beside the board.
enum {
  FLAGS = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES
};

static bool refuse_json(Reader *reader, size_t first_line, const json_error_t *error) {
  enum json_error_code code = json_error_code(error);
  if (code == json_error_out_of_memory || !error->text[0])
    return lines_out_of_memory(&reader->lines);
  bool is_valid = code == json_error_numeric_overflow || code == json_error_null_byte_in_key ||
                  code == json_error_duplicate_key || code == json_error_stack_overflow;
  return refuse_at(reader, first_line + (size_t)(error->line > 1 ? error->line - 1 : 0), "%s: %s",
                   is_valid ? "JSON that cannot be used" : "not JSON", error->text);
}

char *decode_json_string(Reader *reader, const char *quote, size_t bytes) {
  json_error_t error;
  json_t *string = json_loadb(quote, bytes, FLAGS, &error);
  char *text = NULL;
  if (!string)
    refuse_json(reader, reader_line_number(reader), &error);
  else if (strlen(json_string_value(string)) != json_string_length(string))
    refuse(reader, "a string with \\u0000 in it, which is no square");
  else if (!(text = strdup(json_string_value(string))))
    lines_out_of_memory(&reader->lines);
  json_decref(string);
  return text;
}

// ---- The text of an object ----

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

typedef struct {
  Reader *reader;
  size_t line, bytes; // how far jansson has been fed
  size_t string_left; // bytes
  int depth;
} Feed;

// The next byte as strict JSON has it: Python's quotes and tuples are accepted, and so is a comma
// after the last item.
static char next_byte(Feed *feed) {
  Reader *reader = feed->reader;
  if (!*reader->at) reader_next_line(reader);
  if (!reader->line) return 0;
  if (feed->line < reader->line->number) return feed->line++, '\n';
  char byte = *reader->at;
  if (feed->string_left) {
    if (!--feed->string_left) byte = '"';
  } else if (is_among(byte, QUOTES) && string_bytes(reader->at)) {
    feed->string_left = string_bytes(reader->at) - 1;
    byte = '"';
  } else if (byte == ',' && is_among(*next_text(reader), CLOSERS)) {
    byte = ' ';
  } else if (is_among(byte, OPENERS CLOSERS)) {
    feed->depth += is_among(byte, OPENERS) ? 1 : -1;
    if (is_among(byte, "()")) byte = byte == '(' ? '[' : ']';
  }
  reader->at++;
  return byte;
}

// Ends at the brace that closes the object, or at the limit.
static size_t feed_piece(void *buffer, size_t capacity, void *context) {
  Feed *feed = context;
  char *bytes = buffer;
  size_t length = 0;
  if (feed->bytes > (size_t)JSON_MAX_MIB << 20)
    refuse(feed->reader, "a JSON object of more than %d MiB; put a board on each line",
           JSON_MAX_MIB);
  if (!lines_go_on(&feed->reader->lines, capacity)) return 0;
  while (length < capacity && (feed->depth || !feed->bytes) && (bytes[length] = next_byte(feed)))
    length++, feed->bytes++;
  return length;
}

// ---- Its members ----

// The name of a member that speaks of constraints, at any depth; or null.
static const char *find_constraint(json_t *object) {
  const char *key, *found;
  json_t *member;
  json_object_foreach(object, key, member) {
    if (names_constraints(key, strlen(key))) return key;
    if ((found = find_constraint(member))) return found;
  }
  return NULL;
}

// The board must be the only array, as any other might hold constraints.
static json_t *find_board(Reader *reader, size_t line, json_t *object) {
  const char *key, *other = find_constraint(object);
  json_t *member, *board = NULL;
  json_object_foreach(object, key, member) {
    bool is_board = past_word(key, "board boards grid rows columns q queens solution solutions") ==
                    strchr(key, 0);
    if (!json_is_array(member) && !(json_is_object(member) && is_board)) continue;
    if (board || !is_board) other = key;
    board = member;
  }
  if (other)
    refuse_at(reader, line,
              "\"%.40s\" may be the board or something else; keep one array, and name it \"board\"",
              other);
  if (!board) refuse_at(reader, line, "no board in the object; expected an array named \"board\"");
  return reader_is_ok(reader) ? board : NULL;
}

// The board is written out again as one line, on which the cursor is set for a while.
static void read_board(Reader *reader, size_t line, const json_t *board, double size) {
  Line *outer = reader->line, inner = {.number = line};
  const char *at = reader->at;
  int outer_size = reader->size;
  char *text = json_dumps(board, JSON_COMPACT);
  if (!text) lines_out_of_memory(&reader->lines);
  if (size && (size < 1 || size > INT_MAX || size != (int)size))
    refuse_at(reader, line, "no board has size %g", size);
  Table table = {0};
  reader->line = &inner;
  reader->at = text;
  if (size && reader_is_ok(reader)) reader->size = (int)size;
  if (reader_is_ok(reader) && scan_brackets(reader, &table)) read_tables(reader, table);
  reader->line = outer, reader->at = at, reader->size = outer_size;
  table_free(&table);
  free(text);
}

bool read_json_object(Reader *reader) {
  size_t line = reader->line->number;
  json_error_t error;
  json_t *object = json_load_callback(feed_piece, &(Feed){reader, .line = line}, FLAGS, &error);
  if (!object) return refuse_json(reader, line, &error);
  const json_t *board = find_board(reader, line, object), *size = json_object_get(object, "n");
  if (board)
    read_board(reader, line, board,
               json_number_value(size ? size : json_object_get(object, "size")));
  json_decref(object);
  return reader_is_ok(reader);
}
