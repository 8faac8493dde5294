#include "board/reader.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool reader_fail(Reader *reader, const char *format, ...) {
  reader->status = NQ_ERROR_ARGUMENT;
  reader->error->line = reader->text ? 1 : 0;
  for (const char *at = reader->text; at && at != reader->at; at++)
    reader->error->line += *at == '\n' && at[1]; // the end of the file is on its last line
  va_list values;
  va_start(values, format);
  vsnprintf(reader->error->cause, sizeof reader->error->cause, format, values);
  va_end(values);
  return false;
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

bool reader_expected(Reader *reader, const char *expected) {
  enum { SHOWN = 12 };
  reader_skip(reader, " ");
  const char *at = reader->at;
  if (!*at || *at == '\n')
    return reader_fail(reader, "expected %s, found the end of the %s", expected,
                       *at ? "line" : "file");
  int length = 0;
  while (!strchr(" \n", at[length]) &&
         (length < SHOWN || (length < 2 * SHOWN && continues_character(at[length]))))
    length++;
  return reader_fail(reader, "expected %s, found '%.*s'", expected, length, at);
}

bool reader_out_of_memory(Reader *reader) {
  *reader->error = (BoardFileError){.cause = "out of memory"};
  reader->status = NQ_ERROR_MEMORY;
  return false;
}

void reader_skip(Reader *reader, const char *characters) {
  while (*reader->at && strchr(characters, *reader->at)) reader->at++;
}

bool reader_take(Reader *reader, const char *literal) {
  reader_skip(reader, " ");
  size_t length = strlen(literal);
  if (strncasecmp(reader->at, literal, length) != 0) return false;
  reader->at += length;
  return true;
}

bool reader_number(Reader *reader, int *number) {
  reader_skip(reader, " ");
  if (!isdigit((unsigned char)reader->at[*reader->at == '-']))
    return reader_expected(reader, "a number");
  char *end;
  long long value = strtoll(reader->at, &end, 10);
  if (value > INT_MAX / 2 || value < INT_MIN / 2)
    return reader_expected(reader, "a number that fits a board");
  if (*end == '.' && isdigit((unsigned char)end[1]))
    return reader_expected(reader, "a whole number");
  reader->at = end;
  *number = (int)value;
  return true;
}

bool reader_start_board(Reader *reader, int n) {
  if (n < 1 || n > NQ_BOARD_MAX_SIZE)
    return reader_fail(reader, "a board of size %d; sizes run from 1 to %d", n, NQ_BOARD_MAX_SIZE);
  *reader->position = position_empty(n);
  return reader->position->marks || reader_out_of_memory(reader);
}

const char *filled_line(const char *at) {
  const char *line = at;
  for (; *at && strchr(" ,;\n", *at); at++)
    if (*at == '\n') line = at + 1;
  return *at ? line : at;
}

const char *next_filled_line(const char *line) { return filled_line(strchrnul(line, '\n')); }
