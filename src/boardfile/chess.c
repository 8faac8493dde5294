// Chess notation: a position as a FEN, and queens as squares.
#include "boardfile/forms.h"

// In a FEN, a number stands for so many empty squares. Returns where the rank ends.
static const char *read_rank(Reader *reader, Position *board, int row, const char *at,
                             const char *end) {
  int width = 0;
  while (at < end && *at != '/' && width <= board->n && reader_is_ok(reader)) {
    Symbol symbol = symbol_at(reader->legend, at);
    int squares = 0, length = character_bytes(at);
    for (; is_digit(*at) && squares <= board->n; at++) squares = 10 * squares + *at - '0';
    if (symbol.length && width < board->n)
      *position_marks(board, (Square){row, width}) = (uint8_t)symbol.marks;
    if (!symbol.length && !squares)
      refuse(reader,
             "'%.*s' is not a queen; take it out, or name it, as in --legend '%.*s=blocked'",
             length, at, length, at);
    at += symbol.length;
    width += symbol.length ? 1 : squares;
  }
  if (width != board->n)
    refuse(reader, "rank %d has %s squares than the FEN's %d ranks", row + 1,
           width < board->n ? "fewer" : "more", board->n);
  return at + (*at == '/');
}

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

// The ranks come from the highest down. The fields after them say nothing about queens.
bool read_fen(Reader *reader) {
  const char *at = past(reader->at, SPACES "["), *tag = past_word(at, "FEN");
  at = past(tag ? tag : at, SPACES ":\"");
  const char *end = at + strcspn(at, FILLER "\"");
  int n = count_ranks(reader, at, end);
  if (n < 2) return false;
  size_t line = reader->line->number;
  Position board = reader_new_board(reader, line, n, NQ_BOARD_MAX_SIZE);
  for (int row = board.n - 1; row >= 0; row--) at = read_rank(reader, &board, row, at, end);
  if (strchr(end, '/')) refuse(reader, "expected one FEN on a line");
  reader_deliver(reader, board, line, "");
  reader_next_line(reader);
  return true;
}

// ---- Squares, as "c1 f2" or "Qc1, Qf2" ----

#define SPACING FILLER QUOTES OPENERS CLOSERS

static const char *scan_queen(const Reader *reader, const char *at, Square *square) {
  const char *end = scan_chess_square(at, square);
  Symbol piece = symbol_at(reader->legend, at);
  if (!end && piece.marks == MARK_QUEEN) end = scan_chess_square(at + piece.length, square);
  return end && (!*end || is_among(*end, SPACING)) ? end : NULL;
}

static bool holds_only_queens(const Reader *reader, const Line *line) {
  const char *at = line ? past(line->text, SPACING) : "";
  if (!*at) return false;
  while (at && *(at = past(at, SPACING))) at = scan_queen(reader, at, &(Square){0});
  return at;
}

static void add_queens(Reader *reader, Table *queens, int n) {
  for (const char *at = reader->at, *end; *(at = past(at, SPACING)); at = end) {
    Square square;
    end = scan_queen(reader, at, &square);
    if (square.row >= n || square.column >= n)
      refuse(reader, "%.*s is off a board of size %d; -n gives another", (int)(end - at), at, n);
    if (!table_add_pair(reader, queens, square.row, square.column)) break;
  }
  reader_next_line(reader);
}

static bool fills_small_board(Table queens) {
  enum { SMALLEST_PUZZLE = 4 };
  return queens.count >= SMALLEST_PUZZLE && queens.count < NQ_BOARD_DEFAULT_SIZE &&
         queens.count == table_summary(queens).highest + 1;
}

// A line with a queen for every row is a board. Otherwise the board goes on below.
bool read_chess_squares(Reader *reader) {
  if (!holds_only_queens(reader, reader->line)) return false;
  size_t line = reader->line->number;
  int given = reader_size(reader), n = given ? given : NQ_BOARD_DEFAULT_SIZE;
  Table queens = {0};
  add_queens(reader, &queens, n);
  bool is_whole = queens.count >= n || (!given && fills_small_board(queens));
  while (!is_whole && reader_is_ok(reader) && holds_only_queens(reader, reader->line))
    add_queens(reader, &queens, n);
  if (!given && fills_small_board(queens))
    refuse_at(reader, line,
              "these squares may fill a board of size %d, or stand on a chessboard; give -n",
              queens.count);
  Position board = reader_new_board(reader, line, n, NQ_BOARD_MAX_SIZE);
  mark_pairs(reader, &board, queens, FROM_0, MARK_QUEEN);
  bool is_guess = !given && queens.count < n;
  reader_deliver(reader, board, line,
                 is_guess ? "chess squares give no size, so it is 8; -n gives another" : "");
  table_free(&queens);
  return true;
}
