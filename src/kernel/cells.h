// Counts below 2^32, stored so that the usual, small ones take a byte each.
//
// Digit d of a cell is worth 32^d. A digit may hold up to 127, more than it needs to, so that a
// byte takes many additions before it must carry. Each digit is an array over all the cells, and
// the higher ones come into being at the first carry into them.
#ifndef NQ_KERNEL_CELLS_H
#define NQ_KERNEL_CELLS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

enum {
  DIGIT_BITS = 5,
  DIGIT_LIMIT = 128,
  MAX_DIGITS = 6, // hold anything under 128 * 32^5 = 2^32; a sliced tally gives at most (8!)^2
};

// It starts as zeros. Threads may write to different cells at once.
typedef struct {
  size_t count;
  atomic_int digit_count; // in use
  bool failed;            // memory ran out in a carry, so the counts mean nothing
  pthread_mutex_t lock;   // held to add a digit
  Buffer digits[MAX_DIGITS];
} Cells;

static inline uint8_t *cells_digit(const Cells *cells, int digit) {
  return cells->digits[digit].memory;
}

// Makes room for `count` cells of one digit, which the caller must zero. False when out of memory.
bool cells_reset(Cells *cells, size_t count);
// The digit is one that is in use, or the next, which starts as zeros. Null when out of memory.
uint8_t *cells_make_digit(Cells *cells, int digit);
// Brings a digit of `count` cells from `at` on, which may hold up to 255, under the limit.
void cells_carry(Cells *cells, int full_digit, size_t at, size_t count);

typedef struct {
  Cells *cells;
  size_t first, stride;
} CellRows;

// Copies rows of cells, to some that have not been written since their reset.
void cells_copy(CellRows to, CellRows from, size_t rows, size_t length);
// False if the sum does not fit.
bool cells_add(Cells *cells, size_t at, uint64_t amount);

#endif
