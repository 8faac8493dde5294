// Chess notation: a position as a FEN, and queens as squares.
#include "boardfile/forms.h"

#define SPACING FILLER QUOTES OPENERS CLOSERS

// How many ranks the word has, if it may be a FEN. A date may not.
static int count_ranks(const Reader *reader, const char *word, const char *end) {
  int ranks = 1, first = 0;
  for (const char *at = word; at < end;) {
    int length = symbol_at(reader->legend, at).length;
    if (!length && is_letter(*at) && !is_among(*at | ' ', "rnbkp")) return 0;
    ranks += *at == '/';
    at += length ? length : 1;
  }
  if (past(word, DIGITS "/") < end) return *word == '/' ? 0 : ranks;
  for (; is_digit(*word) && first <= ranks; word++) first = 10 * first + *word - '0';
  return first == ranks ? ranks : 0;
}

// A number stands for so many empty squares. Returns where the next rank starts.
static const char *read_rank(Reader *reader, Position *board, int row, const char *at,
                             const char *end) {
  int width = 0, n = board->n;
  while (at < end && *at != '/' && width <= n && reader_is_ok(reader)) {
    Symbol symbol = symbol_at(reader->legend, at);
    int empty = 0, length = character_bytes(at);
    for (; is_digit(*at) && empty <= n; at++) empty = 10 * empty + *at - '0';
    if (symbol.length && width < n) board->marks[row * n + width] = (uint8_t)symbol.marks;
    if (!symbol.length && !empty)
      refuse(reader, "'%.*s' is not a queen; take it out, or name it, as in %s '%.*s=blocked'",
             length, at, LEGEND(reader), length, at);
    at += symbol.length;
    width += symbol.length ? 1 : empty;
  }
  if (width != n) refuse(reader, "rank %d does not have %d squares", row + 1, n);
  return at + (*at == '/');
}

static bool read_fen(Reader *reader) {
  const char *at = past(reader->at, SPACES "["), *tag = past_word(at, "FEN");
  at = past(tag ? tag : at, SPACES ":\"");
  const char *end = at + strcspn(at, FILLER "\"");
  int n = count_ranks(reader, at, end);
  if (n < 2) return false;
  size_t line = reader->line->number;
  read_labels(reader, end, line);
  Position board = new_board(reader, line, n, NQ_BOARD_MAX_SIZE);
  for (int row = board.n - 1; row >= 0; row--) at = read_rank(reader, &board, row, at, end);
  if (strchr(end, '/')) refuse(reader, "expected one FEN on a line");
  deliver(reader, board, line, 0, "");
  reader_next_line(reader);
  return true;
}

// Reads a square, as "c1" or "Qc1". Returns where the next one starts, or null.
static const char *scan_queen(const Reader *reader, const char *at, Square *square) {
  const char *end = scan_chess_square(at, square);
  Symbol piece = symbol_at(reader->legend, at);
  if (!end && piece.marks == MARK_QUEEN) end = scan_chess_square(at + piece.length, square);
  return end && (!*end || is_among(*end, SPACING)) ? past(end, SPACING) : NULL;
}

bool read_chess(Reader *reader) {
  const char *start = past(reader->at, SPACING), *at = start;
  Square square;
  while (at && *at) at = scan_queen(reader, at, &square);
  if (!at || at == start) return read_fen(reader);
  for (at = start; *at && reader_is_ok(reader);) {
    at = scan_queen(reader, at, &square);
    add_entry(reader, CHESS, square.row, square.column, reader->line->number);
  }
  reader_next_line(reader);
  return true;
}
