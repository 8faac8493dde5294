#include "boardfile/reader.h"

#include <stdlib.h>

Line *reader_line_below(Reader *reader, Line *line) {
  if (!line->next) line->next = lines_next(&reader->lines);
  return line->next;
}

void reader_next_line(Reader *reader) {
  Line *done = reader->line;
  if (!done) return;
  reader->line = reader_line_below(reader, done);
  reader->at = reader->line ? reader->line->text : "";
  free(done);
}

size_t reader_line_number(const Reader *reader) {
  return reader->line ? reader->line->number : reader->lines.count;
}

char reader_peek(Reader *reader) {
  while (!*(reader->at = past(reader->at, SPACES)) && reader->line) reader_next_line(reader);
  return *reader->at;
}

bool reader_take(Reader *reader, const char *text) {
  if (reader_peek(reader) != *text || strncmp(reader->at, text, strlen(text)) != 0) return false;
  reader->at += strlen(text);
  return true;
}

bool refuse_unexpected(Reader *reader, const char *expected) {
  enum { SHOWN_BYTES = 20 };
  const char *at = past(reader->at, SPACES), *end = at;
  while (end - at < SHOWN_BYTES && *end && !is_among(*end, SPACES)) end += character_bytes(end);
  if (!*at) return refuse(reader, "expected %s, found nothing more", expected);
  return refuse(reader, "expected %s, found '%.*s'", expected, (int)(end - at), at);
}

bool refuse_symbol(Reader *reader, size_t line, const char *text) {
  static const char expected[] = "expected a grid square (Q queen, . or - empty, x blocked)";
  int length = is_digit(*text) ? (int)strspn(text, DIGITS) : character_bytes(text);
  if (is_among(*text, "[]()")) return refuse_at(reader, line, "%s, found '%c'", expected, *text);
  return refuse_at(reader, line,
                   "%s, found '%.*s', which may be a queen, empty or blocked; say which, as in "
                   "--legend '%.*s=queen'",
                   expected, length, text, length, text);
}

bool refuse_doubtful_title(Reader *reader) {
  const BoardFileReport *doubt = &reader->heading.doubt;
  return !doubt->line || refuse_at(reader, doubt->line, "%s", doubt->message);
}

Position reader_new_board(Reader *reader, size_t line, int n, int max_size) {
  if (n < 1 || n > max_size) refuse_at(reader, line, NO_SUCH_SIZE, n, max_size);
  if (reader->size && n != reader->size)
    refuse_at(reader, line, "n is %d, but the board has %d rows", reader->size, n);
  if (!reader_is_ok(reader)) return (Position){0};
  Position board = position_empty(n);
  if (!board.n) lines_out_of_memory(&reader->lines);
  return board;
}

bool reader_deliver(Reader *reader, Position board, size_t line, const char *note) {
  refuse_doubtful_title(reader);
  if (reader->options->cuts_diagonals && !reader->heading.has_diagonals)
    refuse_at(reader, 0, "--first-diagonals needs a CSPLib file with 'diags = [...]'");
  if (!position_settle(&board)) lines_out_of_memory(&reader->lines);
  if (!reader_is_ok(reader)) {
    position_free(&board);
    return false;
  }
  reader->heading = (Heading){0};
  reader->lines.board_bytes = 0;
  reader->last_size = board.n;
  BoardFileReport report = {.line = line};
  snprintf(report.message, sizeof report.message, "%s", note);
  const char *cause = reader->visit(board, &report, reader->data);
  return !cause || refuse_at(reader, line, "%s", cause);
}
