#include "kernel/cells.h"

#include <string.h>
#include <sys/param.h>

enum { DIGIT_MASK = (1 << DIGIT_BITS) - 1, CELLS_CLEARED_AT_ONCE = 1 << 18 };

// This is called with the lock held, but lets go of it for the slow part.
static void clear_next_part(Cells *cells, int digit) {
  size_t first = cells->handed_out, length = MIN(cells->count - first, CELLS_CLEARED_AT_ONCE);
  if (!first && !buffer_reserve(&cells->digits[digit], cells->count, 0)) {
    cells->status = NQ_ERROR_MEMORY;
    return;
  }
  cells->handed_out += length;
  pthread_mutex_unlock(&cells->lock);
  memset(cells_digit(cells, digit) + first, 0, length);
  pthread_mutex_lock(&cells->lock);
  if ((cells->cleared += length) < cells->count) return;
  cells->handed_out = cells->cleared = 0;
  cells->digit_count++;
  pthread_cond_broadcast(&cells->is_added);
}

uint8_t *cells_make_digit(Cells *cells, int digit) {
  if (digit < cells->digit_count) return cells_digit(cells, digit);
  pthread_mutex_lock(&cells->lock);
  while (digit == cells->digit_count && cells->status == NQ_OK)
    if (cells->handed_out < cells->count)
      clear_next_part(cells, digit);
    else
      pthread_cond_wait(&cells->is_added, &cells->lock);
  pthread_mutex_unlock(&cells->lock);
  return digit < cells->digit_count ? cells_digit(cells, digit) : NULL;
}

bool cells_reset(Cells *cells, size_t count) {
  cells->count = count;
  cells->digit_count = 1;
  cells->status = NQ_OK;
  cells->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  cells->is_added = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  return buffer_reserve(&cells->digits[0], count, 0) != NULL;
}

// Returns true if a higher digit has reached the limit in its turn.
static bool carry_digit(uint8_t *restrict lower, uint8_t *restrict higher, size_t count) {
  uint8_t seen = 0;
  for (size_t i = 0; i < count; i++) {
    seen |= higher[i] += lower[i] >> DIGIT_BITS;
    lower[i] &= DIGIT_MASK;
  }
  return seen >= DIGIT_LIMIT;
}

void cells_carry(Cells *cells, int full_digit, size_t at, size_t count) {
  for (int digit = full_digit + 1; digit < MAX_DIGITS; digit++) {
    uint8_t *higher = cells_make_digit(cells, digit);
    if (!higher || !carry_digit(cells_digit(cells, digit - 1) + at, higher + at, count)) return;
  }
  cells->status = NQ_ERROR_CHECK;
}

// Rows are too short to repay a call of memcpy(), so they go in pieces of a constant size, which is
// at most their length. The last piece overlaps the one before.
static inline void copy_rows(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                             size_t rows, size_t length, size_t piece) {
  for (; rows; rows--, to += to_stride, from += from_stride) {
    for (size_t at = 0; at + piece < length; at += piece) memcpy(to + at, from + at, piece);
    memcpy(to + length - piece, from + length - piece, piece);
  }
}

void cells_copy(CellRows to, CellRows from, size_t rows, size_t length) {
  for (int digit = 0; digit < from.cells->digit_count; digit++) {
    uint8_t *target = cells_make_digit(to.cells, digit);
    const uint8_t *source = cells_digit(from.cells, digit) + from.first;
    if (!target) return;
    if (length >= 32)
      copy_rows(target + to.first, to.stride, source, from.stride, rows, length, 32);
    else if (length >= 8)
      copy_rows(target + to.first, to.stride, source, from.stride, rows, length, 8);
    else
      copy_rows(target + to.first, to.stride, source, from.stride, rows, length, 1);
  }
}

void cells_add(Cells *cells, size_t at, uint64_t amount) {
  for (int digit = 0; amount && digit < MAX_DIGITS; digit++) {
    uint8_t *memory = cells_make_digit(cells, digit);
    if (!memory) return;
    amount += memory[at];
    memory[at] = (uint8_t)(amount < DIGIT_LIMIT ? amount : amount & DIGIT_MASK);
    amount = (amount - memory[at]) >> DIGIT_BITS;
  }
  if (amount) cells->status = NQ_ERROR_CHECK;
}
