// What the placed queens leave to be filled, on a board of any size: some rows, as many columns,
// and the safe squares where they cross. Its memory grows with N and with the lists, not with N
// squared.
#ifndef NQ_SEARCH_SUBBOARD_H
#define NQ_SEARCH_SUBBOARD_H

#include "board/setup.h"

// The columns and the diagonals of both slopes are numbered together, the columns first.
typedef struct {
  int column, rising, falling;
} SquareLines;

static inline int line_count(int n) { return 5 * n; }
static inline size_t words_for_lines(int n) { return (size_t)line_count(n) / 64 + 1; }

// Along a row, all three rise with the column.
static inline SquareLines lines_through(int n, int row, int column) {
  return (SquareLines){column, 2 * n + column - row, 3 * n + column + row};
}

// 64 squares of one row, in a hash table.
typedef struct {
  uint64_t key, squares;
} BlockedWord;

typedef struct {
  const Setup *setup;
  int n;
  bool has_clash;      // a placed queen is attacked or blocked, and the rest is then unset
  int count;           // of the rows, and of the columns
  int *rows, *columns; // in rising order
  uint64_t *taken;     // a bit for each line that holds a placed queen
  BlockedWord *blocked;
  size_t blocked_slots; // a power of two, or 0
  size_t bytes;
} Subboard;

enum { NO_COLUMN = -1 };

// Whatever the status, these are to be released.
nq_status subboard_init(Subboard *subboard, const Setup *setup);
// What is left of `whole` by a filling in which some rows have NO_COLUMN. Its queens must be safe.
nq_status subboard_init_rest(Subboard *rest, const Subboard *whole, const int *filling);
void subboard_release(Subboard *subboard);

static inline bool subboard_is_open(const Subboard *subboard) {
  return subboard->count == subboard->n && !subboard->blocked_slots;
}

bool subboard_blocks(const Subboard *subboard, int row, int column);

static inline bool has_bit(const uint64_t *set, int bit) {
  return set[(unsigned)bit / 64] >> (unsigned)bit % 64 & 1;
}

static inline void flip_bit(uint64_t *set, int bit) {
  set[(unsigned)bit / 64] ^= UINT64_C(1) << (unsigned)bit % 64;
}

// For one of its rows and one of its columns.
static inline bool subboard_is_safe(const Subboard *subboard, int row, int column) {
  SquareLines lines = lines_through(subboard->n, row, column);
  if (has_bit(subboard->taken, lines.rising) || has_bit(subboard->taken, lines.falling))
    return false;
  return !subboard->blocked_slots || !subboard_blocks(subboard, row, column);
}

// A filling is a column for each of the subboard's rows. This makes the whole board's columns from
// one, and checks them as setup_check_solution() does.
nq_status subboard_complete(const Subboard *subboard, const int *filling, int *columns);

#endif
