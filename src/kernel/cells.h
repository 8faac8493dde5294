// Cells are counts below 2^32, stored so that the usual, small ones take a byte each.
//
// Digit d of a cell is worth 32^d. A digit may hold up to 127, which is more than it needs to, so
// that a byte takes many additions before it must carry. Each digit is an array over all the cells,
// and a higher one is only made when the first carry goes into it.
#ifndef NQ_KERNEL_CELLS_H
#define NQ_KERNEL_CELLS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "nqueens.h"

enum {
  DIGIT_BITS = 5,
  DIGIT_LIMIT = 128,
  MAX_DIGITS = 6, // These hold anything under 128 * 32^5 = 2^32. A sliced tally gives up to (8!)^2.
};

// It starts as zeros. Threads may write to different cells at once.
typedef struct {
  size_t count;
  atomic_int digit_count; // This many digits are in use.
  // This is NQ_ERROR_MEMORY if memory ran out in a carry, or NQ_ERROR_CHECK if a count grew too
  // large. The counts then mean nothing.
  _Atomic nq_status status;
  Buffer digits[MAX_DIGITS];

  // These are for adding a digit, which all the threads that need it clear together.
  pthread_mutex_t lock;
  pthread_cond_t is_added;
  size_t handed_out, cleared; // These count the new digit's cells.
} Cells;

static inline uint8_t *cells_digit(const Cells *cells, int digit) {
  return cells->digits[digit].memory;
}

static inline uint64_t cells_value(const Cells *cells, size_t at) {
  uint64_t value = 0;
  for (int digit = 0; digit < cells->digit_count; digit++)
    value += (uint64_t)cells_digit(cells, digit)[at] << DIGIT_BITS * digit;
  return value;
}

// Makes room for `count` cells of one digit, which the caller must zero. It returns false when out
// of memory.
bool cells_reset(Cells *cells, size_t count);
// Gives the array of a digit that is in use, or of the next digit, which starts as zeros. It
// returns null when out of memory.
uint8_t *cells_make_digit(Cells *cells, int digit);
// One digit of `count` cells from `at` on may hold up to 255. This carries until all are under the
// limit again.
void cells_carry(Cells *cells, int full_digit, size_t at, size_t count);

// These are rows of cells that start at `first`, and lie `stride` cells apart.
typedef struct {
  Cells *cells;
  size_t first, stride;
} CellRows;

// Copies rows of cells. The target cells must not have been written since their reset.
void cells_copy(CellRows to, CellRows from, size_t rows, size_t length);
// Adds any amount to one cell, and carries.
void cells_add(Cells *cells, size_t at, uint64_t amount);

#endif
