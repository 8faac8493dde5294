#include "kernel/cells.h"

enum { DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

// Null when out of memory.
static uint8_t *digit_in_use(Cells *cells, int digit) {
  if (digit < cells->digit_count) return cells_digit(cells, digit);
  pthread_mutex_lock(&cells->lock);
  if (digit == cells->digit_count) {
    if (buffer_zeroed(&cells->digits[digit], cells->count))
      cells->digit_count++;
    else
      cells->failed = true;
  }
  pthread_mutex_unlock(&cells->lock);
  return digit < cells->digit_count ? cells_digit(cells, digit) : NULL;
}

bool cells_reset(Cells *cells, size_t count) {
  cells->count = count;
  cells->digit_count = 1;
  cells->failed = false;
  cells->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  return buffer_reserve(&cells->digits[0], count, 0) != NULL;
}

// True if a higher digit has reached the limit in its turn.
static bool carry_digit(uint8_t *restrict lower, uint8_t *restrict higher, size_t count) {
  uint8_t seen = 0;
  for (size_t i = 0; i < count; i++) {
    seen |= higher[i] += lower[i] >> DIGIT_BITS;
    lower[i] &= DIGIT_MASK;
  }
  return seen >= DIGIT_LIMIT;
}

void cells_carry(Cells *cells, size_t at, size_t count) {
  for (int digit = 1; digit < MAX_DIGITS; digit++) {
    uint8_t *higher = digit_in_use(cells, digit);
    if (!higher || !carry_digit(cells_digit(cells, digit - 1) + at, higher + at, count)) return;
  }
}

void cells_set(Cells *cells, size_t at, uint32_t value) {
  for (int digit = 0; value; digit++) {
    uint8_t *memory = digit_in_use(cells, digit);
    if (!memory) return;
    memory[at] = (uint8_t)(value < DIGIT_LIMIT ? value : value & DIGIT_MASK);
    value = (value - memory[at]) >> DIGIT_BITS;
  }
}

void cells_release(Cells *cells) {
  for (int digit = 0; digit < MAX_DIGITS; digit++) buffer_release(&cells->digits[digit]);
  *cells = (Cells){0};
}
