#include "search/endgame.h"

#include <string.h>

#include "base/bits.h"

enum { MOST_STEPS = 1 << 16 }; // about a millisecond

// The rows that are left, crossed with the free columns.
typedef struct {
  int columns[ENDGAME_MAX_ROWS];
  uint64_t safe[ENDGAME_MAX_ROWS]; // for each row, a bit for each of those columns
} Crossings;

// False if a row or a column has none, which is how most endgames end.
static bool find_safe_squares(Crossings *crossings, const Guide *guide, int turn,
                              const uint8_t *is_free) {
  int n = guide->subboard->n, rows = guide->subboard->count - turn, *columns = crossings->columns;
  for (int i = 0, from = 0; i < rows; from = columns[i++] + 1)
    columns[i] = (int)((const uint8_t *)memchr(is_free + from, 0xff, (size_t)(n - from)) - is_free);
  uint64_t in_any_row = 0;
  for (int row = 0; row < rows; row++) {
    const uint8_t *weights = guide->weights + (turn + row) * guide->width;
    SquareLines first = lines_through(n, guide->rows[turn + row], 0);
    uint64_t safe = 0;
    for (int i = 0; i < rows; i++) {
      int column = columns[i];
      uint8_t weight =
          weights[column] & is_free[first.rising + column] & is_free[first.falling + column];
      safe |= (uint64_t)(weight != 0) << i;
    }
    if (!safe) return false;
    in_any_row |= crossings->safe[row] = safe;
  }
  return in_any_row == low_bits(rows);
}

// Returns how many there are, or -1 if too many.
static int list_squares(Endgame *endgame, const Crossings *crossings, const Guide *guide,
                        int turn) {
  int count = 0;
  SquareSet next = 1;
  for (int row = 0; row < endgame->rows; row++) {
    SquareSet first = next;
    for (uint64_t safe = crossings->safe[row]; safe; safe &= safe - 1, next <<= 1) {
      if (count == ENDGAME_MAX_SQUARES) return -1;
      EndgameSquare *square = &endgame->squares[count++];
      square->row = (uint8_t)row;
      square->column = (uint8_t)__builtin_ctzll(safe);
      square->lines = lines_through(guide->subboard->n, guide->rows[turn + row],
                                    crossings->columns[square->column]);
    }
    endgame->in_row[row] = next - first;
  }
  return count;
}

static void find_attacks(Endgame *endgame, int count, SquareSet *on_line) {
  EndgameSquare *end = endgame->squares + count;
  SquareSet own = 1;
  for (const EndgameSquare *square = endgame->squares; square < end; square++, own <<= 1) {
    on_line[square->lines.column] |= own;
    on_line[square->lines.rising] |= own;
    on_line[square->lines.falling] |= own;
  }
  for (EndgameSquare *square = endgame->squares; square < end; square++) {
    SquareLines lines = square->lines;
    endgame->in_column[square->column] = on_line[lines.column];
    square->spared = ~(endgame->in_row[square->row] | on_line[lines.column] |
                       on_line[lines.rising] | on_line[lines.falling]);
  }
  for (const EndgameSquare *square = endgame->squares; square < end; square++)
    on_line[square->lines.column] = on_line[square->lines.rising] = on_line[square->lines.falling] =
        0;
}

// What is left at one point of the search.
typedef struct {
  uint64_t rows, columns;
  SquareSet safe;
} Node;

static Node root_of(const Endgame *endgame) {
  return (Node){low_bits(endgame->rows), low_bits(endgame->rows), ~(SquareSet)0};
}

static Node after_queen(Node node, const EndgameSquare *square) {
  return (Node){node.rows ^ UINT64_C(1) << square->row,
                node.columns ^ UINT64_C(1) << square->column, node.safe & square->spared};
}

static SquareSet but_first(SquareSet set) { return set & (set - 1); }

static const EndgameSquare *first_of(const Endgame *endgame, SquareSet set) {
  uint64_t low = (uint64_t)set, high = (uint64_t)(set >> 64);
  return &endgame->squares[low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high)];
}

// Fewest remaining values, roughly: the squares of a row or column that has at most one, or else
// two, or else of the first row.
static inline SquareSet choices_at(const Endgame *endgame, Node node) {
  SquareSet two = 0;
  for (uint64_t rows = node.rows, columns = node.columns; rows;
       rows &= rows - 1, columns &= columns - 1) {
    SquareSet row = node.safe & endgame->in_row[__builtin_ctzll(rows)];
    SquareSet column = node.safe & endgame->in_column[__builtin_ctzll(columns)];
    if (!but_first(row)) return row;
    if (!but_first(column)) return column;
    if (two) continue;
    if (!but_first(but_first(row)))
      two = row;
    else if (!but_first(but_first(column)))
      two = column;
  }
  return two ? two : node.safe & endgame->in_row[__builtin_ctzll(node.rows)];
}

static uint64_t count_below(Endgame *endgame, Node node) {
  uint64_t count = 0;
  while (node.rows) {
    SquareSet choices = choices_at(endgame, node);
    if (++endgame->steps > MOST_STEPS || !choices) return count;
    for (; but_first(choices); choices = but_first(choices))
      count += count_below(endgame, after_queen(node, first_of(endgame, choices)));
    node = after_queen(node, first_of(endgame, choices));
  }
  return count + 1;
}

bool endgame_count(Endgame *endgame, const Guide *guide, int turn, const uint8_t *is_free,
                   SquareSet *on_line) {
  endgame->rows = guide->subboard->count - turn;
  endgame->count = 0;
  endgame->steps = 0;
  Crossings crossings;
  if (!find_safe_squares(&crossings, guide, turn, is_free)) return true;
  int squares = list_squares(endgame, &crossings, guide, turn);
  if (squares < 0) return false;
  find_attacks(endgame, squares, on_line);
  endgame->count = count_below(endgame, root_of(endgame));
  return endgame->steps <= MOST_STEPS;
}

void endgame_solution(Endgame *endgame, uint64_t number, uint16_t *columns) {
  for (Node node = root_of(endgame); node.rows;)
    for (SquareSet choices = choices_at(endgame, node);; choices = but_first(choices)) {
      const EndgameSquare *square = first_of(endgame, choices);
      endgame->steps = 0;
      uint64_t count = count_below(endgame, after_queen(node, square));
      if (number < count) {
        columns[square->row] = (uint16_t)square->lines.column;
        node = after_queen(node, square);
        break;
      }
      number -= count;
    }
}
