// These engines count the solutions that a half or a quarter turn maps to themselves. A queen is
// placed together with her images under the turn, which are her orbit, from the outer rows inwards.
#include "engine/engine.h"
#include "engine/symmetric/unit.h"

enum { MAX_SIZE = 32 }; // All 63 diagonals of one direction then fit in a word.

typedef struct {
  uint64_t rows, columns, sums, diffs;
} TakenLines;

typedef struct {
  const Counter *counter;
  int n, order; // The order is 2 for a half turn, and 4 for a quarter turn.
  uint64_t allowed[MAX_SIZE];
} Search;

static uint64_t safe_in_row(const Search *search, TakenLines taken, int row) {
  return low_bits(search->n) &
         ~(taken.columns | taken.sums >> row | taken.diffs >> (search->n - 1 - row));
}

static void take(TakenLines *taken, int n, int row, int column) {
  taken->rows |= UINT64_C(1) << row;
  taken->columns |= UINT64_C(1) << column;
  taken->sums |= UINT64_C(1) << (row + column);
  taken->diffs |= UINT64_C(1) << (n - 1 - row + column);
}

// Places a queen and its images. It returns false if one of them is attacked or not allowed.
static bool place_orbit(const Search *search, TakenLines *taken, int row, int column) {
  int last = search->n - 1;
  const int rows[4] = {row, last - row, column, last - column};
  const int columns[4] = {column, last - column, last - row, row};
  int size = 2 * row == last && 2 * column == last ? 1 : search->order;
  for (int i = 0; i < size; i++) {
    uint64_t safe = safe_in_row(search, *taken, rows[i]) & search->allowed[rows[i]];
    if (taken->rows >> rows[i] & 1 || !(safe >> columns[i] & 1)) return false;
    take(taken, search->n, rows[i], columns[i]);
  }
  return true;
}

static uint128 count_orbits(const Search *search, TakenLines taken) {
  int row = __builtin_ctzll(~taken.rows);
  if (row == search->n) return 1;
  uint128 count = 0;
  for (uint64_t safe = safe_in_row(search, taken, row) & search->allowed[row];
       safe && !counter_stopped(search->counter); safe &= safe - 1) {
    TakenLines next = taken;
    if (place_orbit(search, &next, row, __builtin_ctzll(safe))) count += count_orbits(search, next);
  }
  return count;
}

static nq_status count_unit(Counter *counter, const SymmetricUnit *unit, int order,
                            uint128 *value) {
  int n = unit->n;
  Search search = {counter, n, order, {0}};
  for (int row = 0; row < n; row++) search.allowed[row] = low_bits(n);
  for (int row = 0; row < 2; row++) search.allowed[row] = UINT64_C(1) << unit->columns[row];
  TakenLines taken = {0};
  // The middle row of an odd board can only have its queen in the centre, so that goes first.
  bool possible = n % 2 == 0 || place_orbit(&search, &taken, n / 2, n / 2);
  *value = possible ? count_orbits(&search, taken) * unit->weight : 0;
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

static nq_status count_half_turn(Counter *counter, const void *unit, uint128 *value) {
  return count_unit(counter, unit, 2, value);
}

static nq_status count_quarter_turn(Counter *counter, const void *unit, uint128 *value) {
  return count_unit(counter, unit, 4, value);
}

// No record can hold these engines' units, so they are never audited and need no recount.
const Engine half_turn_engine = {
    .name = "half-turn",
    .max_size = MAX_SIZE,
    .count = count_half_turn,
};

const Engine quarter_turn_engine = {
    .name = "quarter-turn",
    .max_size = MAX_SIZE,
    .count = count_quarter_turn,
};
