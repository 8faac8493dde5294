#include "search/endgame.h"

#include <string.h>

#include "base/bits.h"

static EndgameState list_squares(Endgame *endgame, const Guide *guide, int turn,
                                 const uint8_t *is_free) {
  int n = guide->subboard->n, rows = endgame->rows, columns[ENDGAME_MAX_SQUARES], squares = 0;
  for (int i = 0, from = 0; i < rows; from = columns[i++] + 1)
    columns[i] = (int)((const uint8_t *)rawmemchr(is_free + from, 0xff) - is_free);
  for (int row = 0; row < rows; row++) {
    const uint8_t *weights = guide->weights + (turn + row) * guide->width;
    Lines first = lines_through(n, guide->rows[turn + row], 0);
    uint64_t safe = 0;
    for (int i = 0; i < rows; i++) {
      int column = columns[i];
      uint8_t weight =
          weights[column] & is_free[first.rising + column] & is_free[first.falling + column];
      safe |= (uint64_t)(weight != 0) << i;
    }
    if (!safe) return ENDGAME_HOPELESS;
    int before = squares;
    for (; safe; safe &= safe - 1) {
      if (squares == ENDGAME_MAX_SQUARES) return ENDGAME_TOO_LARGE;
      int column = columns[__builtin_ctzll(safe)];
      endgame->lines[squares++] = (Lines){column, first.rising + column, first.falling + column};
    }
    endgame->in_row[row] = low_bits(squares) ^ low_bits(before);
    endgame->last_in_rows |= UINT64_C(1) << (squares - 1);
  }
  endgame->squares = squares;
  return ENDGAME_READY;
}

EndgameState endgame_init(Endgame *endgame, const Guide *guide, int turn, const uint8_t *is_free,
                          uint64_t *on_line) {
  endgame->rows = guide->subboard->count - turn;
  endgame->last_in_rows = 0;
  EndgameState state = list_squares(endgame, guide, turn, is_free);
  if (state != ENDGAME_READY) return state;
  const Lines *lines = endgame->lines;
  for (int square = 0; square < endgame->squares; square++) {
    on_line[lines[square].column] |= UINT64_C(1) << square;
    on_line[lines[square].rising] |= UINT64_C(1) << square;
    on_line[lines[square].falling] |= UINT64_C(1) << square;
  }
  for (int square = 0; square < endgame->squares; square++)
    endgame->spared[square] =
        UINT64_C(1) << square | ~(on_line[lines[square].column] | on_line[lines[square].rising] |
                                  on_line[lines[square].falling]);
  for (int square = 0; square < endgame->squares; square++)
    on_line[lines[square].column] = on_line[lines[square].rising] = on_line[lines[square].falling] =
        0;
  return ENDGAME_READY;
}

// Adding all ones below a row's highest bit carries into that bit if the row has any square.
static bool every_row_has_a_square(const Endgame *endgame, uint64_t safe) {
  uint64_t last = endgame->last_in_rows;
  return ((((safe & ~last) + ~last) | safe) & last) == last;
}

// Every row from `row` on has a safe square. The last one has exactly one, as one column is left.
static uint64_t count_from(const Endgame *endgame, int row, uint64_t safe) {
  if (row + 1 >= endgame->rows) return 1;
  uint64_t count = 0;
  for (uint64_t left = safe & endgame->in_row[row]; left; left &= left - 1) {
    uint64_t next = safe & endgame->spared[__builtin_ctzll(left)];
    if (every_row_has_a_square(endgame, next)) count += count_from(endgame, row + 1, next);
  }
  return count;
}

uint64_t endgame_count(const Endgame *endgame) {
  return count_from(endgame, 0, low_bits(endgame->squares));
}

void endgame_solution(const Endgame *endgame, uint64_t number, uint16_t *columns) {
  uint64_t safe = low_bits(endgame->squares);
  for (int row = 0; row < endgame->rows; row++)
    for (uint64_t left = safe & endgame->in_row[row]; left; left &= left - 1) {
      int square = __builtin_ctzll(left);
      uint64_t next = safe & endgame->spared[square];
      uint64_t count =
          every_row_has_a_square(endgame, next) ? count_from(endgame, row + 1, next) : 0;
      if (number < count) {
        columns[row] = (uint16_t)endgame->lines[square].column;
        safe = next;
        break;
      }
      number -= count;
    }
}
