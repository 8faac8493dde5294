// A kind of min-conflicts search, in which the queens that stand never attack each other. A row
// without one takes a free column if that is safe, which alone places all but a few dozen queens on
// any board (Sosic and Gu, 1994). Otherwise it evicts a queen, whose row is the next to try. Each
// eviction in such a chain has a fair chance to end it, however large the board.
#include "search/local.h"

#include <string.h>

#include "base/arena.h"
#include "run/ordered.h"

enum {
  FREE_COLUMN_TRIES = 128,
  // One eviction in this many times the rows is made at any price. That breaks cycles, but starts a
  // second chain, so it must be rarer than a chain's end.
  RASH_MOVE_ODDS = 4,
  LONGEST_PERIOD = 4,
};

// Rows are known by their place in the subboard.
typedef struct {
  const Subboard *subboard;
  LocalAttempt attempt;
  int *filling;
  uint64_t *is_held; // a bit for each line; far smaller than `holder`, and so quicker to ask
  int *holder;       // of each held line, the row; of a free column, its place in `free_columns`
  int *waiting, *free_columns; // there are `missing` of each
  int missing, cursor;
  int *column_in; // each row of the whole board; only for a start from the pattern
} Board;

static void lay_out(Board *board, Arena *arena) {
  size_t lines = (size_t)line_count(board->subboard->n), rows = (size_t)board->subboard->count;
  board->is_held = arena_take(arena, words_for_lines(board->subboard->n), sizeof(uint64_t));
  board->holder = arena_take(arena, lines, sizeof(int));
  board->waiting = arena_take(arena, rows, sizeof(int));
  board->free_columns = arena_take(arena, rows, sizeof(int));
  if (board->subboard->setup->placed_count)
    board->column_in = arena_take(arena, (size_t)board->subboard->n, sizeof(int));
}

size_t local_scratch_bytes(const Subboard *subboard) {
  Arena arena = {0};
  lay_out(&(Board){.subboard = subboard}, &arena);
  return arena.used;
}

static SquareLines lines_of(const Board *board, int row, int column) {
  return lines_through(board->subboard->n, board->subboard->rows[row], column);
}

static void flip_lines(Board *board, SquareLines lines) {
  flip_bit(board->is_held, lines.column);
  flip_bit(board->is_held, lines.rising);
  flip_bit(board->is_held, lines.falling);
}

static void put_free_column(Board *board, int place, int column) {
  board->free_columns[place] = column;
  board->holder[column] = place;
}

// For the last row that waits, and the free column at this place.
static void place_queen(Board *board, int place) {
  int row = board->waiting[--board->missing], column = board->free_columns[place];
  put_free_column(board, place, board->free_columns[board->missing]);
  SquareLines lines = lines_of(board, row, column);
  flip_lines(board, lines);
  board->holder[lines.column] = board->holder[lines.rising] = board->holder[lines.falling] = row;
  board->filling[row] = column;
}

// The evicted row waits just behind the one whose turn it is.
static void evict_from(Board *board, int line) {
  if (!has_bit(board->is_held, line)) return;
  int row = board->holder[line], column = board->filling[row], last = board->missing++;
  flip_lines(board, lines_of(board, row, column));
  put_free_column(board, last, column);
  board->waiting[last] = board->waiting[last - 1];
  board->waiting[last - 1] = row;
}

// How many queens a queen here would evict, or -1 if none may stand here.
static int price_of(Board *board, int row, int column) {
  board->attempt.probes--;
  if (!subboard_is_safe(board->subboard, board->subboard->rows[row], column)) return -1;
  SquareLines lines = lines_of(board, row, column);
  return has_bit(board->is_held, lines.column) + has_bit(board->is_held, lines.rising) +
         has_bit(board->is_held, lines.falling);
}

// If none is safe, it notes one that would evict a single queen.
static bool take_free_column(Board *board, int row, int *second_best) {
  for (int tries = 0; tries < FREE_COLUMN_TRIES && tries < board->missing; tries++) {
    if (++board->cursor >= board->missing) board->cursor = 0;
    int price = price_of(board, row, board->free_columns[board->cursor]);
    if (price == 1) *second_best = board->free_columns[board->cursor];
    if (price != 0) continue;
    place_queen(board, board->cursor);
    return true;
  }
  return false;
}

// From a random column on, the first that evicts at most one queen; or else the first of all.
static int cheap_column(Board *board, int row) {
  int count = board->subboard->count, first = NO_COLUMN;
  int at = (int)generate_below(&board->attempt.generator, (uint64_t)count);
  bool is_rash = generate_below(&board->attempt.generator, RASH_MOVE_ODDS * (uint64_t)count) == 0;
  for (int tried = 0; tried < count; tried++, at = at + 1 < count ? at + 1 : 0) {
    int column = board->subboard->columns[at], price = price_of(board, row, column);
    if (price < 0) continue;
    if (price <= 1 || is_rash) return column;
    if (first == NO_COLUMN) first = column;
  }
  return first;
}

// False if the row has no square at all.
static bool serve_next_row(Board *board) {
  int row = board->waiting[board->missing - 1], column = NO_COLUMN;
  if (take_free_column(board, row, &column)) return true;
  if (column == NO_COLUMN || generate_below(&board->attempt.generator, 2))
    column = cheap_column(board, row);
  if (column == NO_COLUMN) return false;
  SquareLines lines = lines_of(board, row, column);
  evict_from(board, lines.column);
  evict_from(board, lines.rising);
  evict_from(board, lines.falling);
  place_queen(board, board->holder[column]);
  return true;
}

static void start_empty(Board *board) {
  const Subboard *subboard = board->subboard;
  memset(board->is_held, 0, words_for_lines(subboard->n) * sizeof(uint64_t));
  board->missing = subboard->count;
  for (int i = 0; i < subboard->count && !is_stopped(board->attempt.stop); i++) {
    int other = (int)generate_below(&board->attempt.generator, (uint64_t)i + 1);
    if (other != i) put_free_column(board, i, board->free_columns[other]);
    put_free_column(board, other, subboard->columns[i]);
    board->waiting[i] = subboard->count - 1 - i;
  }
}

// The queen `period` rows further on stands `step` columns further on.
typedef struct {
  int period, step;
} Pattern;

// The shortest that most placed queens clearly keep to, by Boyer and Moore's majority vote.
static Pattern find_pattern(const int *column_in, int n) {
  for (int period = 1; period <= LONGEST_PERIOD; period++) {
    int step = 0, lead = 0, pairs = 0;
    for (int row = period; row < n; row++) {
      if (column_in[row] == NO_COLUMN || column_in[row - period] == NO_COLUMN) continue;
      if (!lead) step = column_in[row] - column_in[row - period];
      lead += column_in[row] - column_in[row - period] == step ? 1 : -1;
      pairs++;
    }
    if (2 * lead > pairs) return (Pattern){period, step};
  }
  return (Pattern){0};
}

// One step on from the column `before`, or else the first safe column in that direction.
static int next_in_pattern(Board *board, int row, int before, int step) {
  const Subboard *subboard = board->subboard;
  int n = subboard->n, count = subboard->count, column = (before + step + n) % n;
  if (before != NO_COLUMN && !has_bit(subboard->taken, column) && !price_of(board, row, column))
    return column;
  for (int i = 0; i < count && board->attempt.probes > 0; i++) {
    column = subboard->columns[step > 0 ? i : count - 1 - i];
    if (!price_of(board, row, column)) return column;
  }
  return NO_COLUMN;
}

static void carry_pattern_on(Board *board, int direction) {
  const Subboard *subboard = board->subboard;
  const Setup *setup = subboard->setup;
  int n = subboard->n, count = subboard->count, *column_in = board->column_in;
  for (int row = 0; row < n; row++) column_in[row] = NO_COLUMN;
  for (size_t i = 0; i < setup->placed_count; i++)
    column_in[setup->placed[i].row] = setup->placed[i].column;
  Pattern pattern = find_pattern(column_in, n);
  if (!pattern.period) return;
  for (int i = 0; i < count; i++) {
    if (is_stopped(board->attempt.stop)) return;
    int row = direction > 0 ? i : count - 1 - i, at = subboard->rows[row];
    int from = at - direction * pattern.period;
    int before = from < 0 || from >= n ? NO_COLUMN : column_in[from];
    column_in[at] = next_in_pattern(board, row, before, direction * pattern.step);
    if (column_in[at] == NO_COLUMN) continue;
    board->waiting[board->missing - 1] = row;
    place_queen(board, board->holder[column_in[at]]);
  }
  for (int row = 0, waiting = 0; row < count; row++)
    if (column_in[subboard->rows[row]] == NO_COLUMN) board->waiting[waiting++] = row;
}

bool search_locally(const Subboard *subboard, LocalAttempt attempt, void *scratch, int *filling) {
  Board board = {.subboard = subboard, .attempt = attempt, .filling = filling};
  lay_out(&board, &(Arena){.memory = scratch});
  start_empty(&board);
  if (attempt.start != START_EMPTY && board.column_in)
    carry_pattern_on(&board, attempt.start == START_PATTERN_DOWN ? 1 : -1);
  while (board.missing && board.attempt.probes > 0 && !is_stopped(attempt.stop) &&
         serve_next_row(&board))
    if (attempt.standing)
      atomic_store_explicit(attempt.standing, subboard->count - board.missing,
                            memory_order_relaxed);
  return !board.missing;
}
