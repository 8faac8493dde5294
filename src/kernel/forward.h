// The forward search counts the placements of one quarter on many sets of rows at once. It is
// backtracking with forward checking: a state has a mask of the safe squares in each row that it
// may still take, so it dies as soon as too few of those rows have any.
//
// The rows are put in one order, and the row sets then form a trie. Sets that begin with the same
// rows share a node, and so share its states.
#ifndef NQ_KERNEL_FORWARD_H
#define NQ_KERNEL_FORWARD_H

#include "kernel/cells.h"
#include "kernel/frontier.h"

enum {
  FORWARD_MAX_ROWS = 16,
  FORWARD_MAX_FIELDS = FORWARD_MAX_ROWS + 2, // A state's fields are rounded up to an even number.
  FORWARD_LEAST_CAPACITY = 1024,
  FORWARD_PLACES = 1 << (FORWARD_MAX_ROWS - 1),
  FORWARD_UNWANTED = UINT16_MAX,
};

// Gives a column set's place in a table. The sets of one size differ in more than their lowest bit,
// so that bit is left out.
static inline size_t forward_place(uint32_t columns) { return columns >> 1; }

typedef struct {
  uint32_t rows;     // Bit i stands for ForwardSearch.rows[i].
  size_t first_cell; // Its cells start here, and there is one for each wanted column set.
} ForwardRowSet;

// This is a request to search. Each placement on a wanted row set and column set adds 1 to its
// cell.
typedef struct {
  // The last of these rows is filled first. Their sum_shifts differ, by under 16.
  SearchRow rows[FORWARD_MAX_ROWS];
  int row_count, width;
  // There is at least one row set. They are in ascending order, and all have as many rows as a
  // column set has columns, which is at least 1.
  const ForwardRowSet *row_sets;
  size_t row_set_count;
  const uint16_t *column_sets;
  size_t column_set_count;
  // For each place, this has the set's number in `column_sets`, or else FORWARD_UNWANTED.
  const uint16_t *number_at;
  Cells *cells;
  // A node with many row sets gathers up to this many states before it goes on. With more, each
  // row set's cells are visited less often. It is at least FORWARD_LEAST_CAPACITY.
  size_t capacity;
  const atomic_bool *stop; // Once this is set, the search ends early and its counts mean nothing.
} ForwardSearch;

#endif
