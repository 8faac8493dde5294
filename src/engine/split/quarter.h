// A quarter is the squares of one colour in some rows of one parity. Those squares all lie in
// columns of one parity, so square j of a row is column 2j or 2j + 1. The queens of one colour
// stand on two quarters, which share diagonals but no row or column. The diagonals of one colour
// are numbered from 0 in each direction.
#ifndef NQ_ENGINE_SPLIT_QUARTER_H
#define NQ_ENGINE_SPLIT_QUARTER_H

#include "engine/split/plan/unit.h"
#include "kernel/frontier.h"

typedef struct {
  int row_count, width;
  Parity column_parity;
  // The central rows come first, since they tend to have the fewest safe squares.
  SearchRow rows[HALF_MAX];
  uint8_t lines[HALF_MAX]; // lines[i] is the board's number for rows[i].
} Quarter;

Quarter quarter_of(const SplitBoard *board, Colour colour, Parity row_parity, LineSet rows);

#endif
