// This is the board as the colour split sees it. Where the constraints force a queen, her row and
// column are taken away.
#ifndef NQ_ENGINE_SPLIT_PLAN_BOARD_H
#define NQ_ENGINE_SPLIT_PLAN_BOARD_H

#include "board/problem.h"
#include "engine/split/plan/sets.h"

// This says which symmetries the count can use. A board with constraints has none.
typedef enum { EVEN_BOARD, ODD_BOARD, NO_SYMMETRY } Scheme;

typedef struct {
  uint32_t all;
  uint32_t light, dark; // These are the lines that have an allowed square of each colour.
} BoardLines;

typedef struct {
  int n;
  Scheme scheme;
  BoardLines rows, columns;
  uint32_t allowed[2 * HALF_MAX];
} SplitBoard;

SplitBoard split_board_of(const Problem *problem);

static inline BoardLines lines_along(const SplitBoard *board, Axis axis) {
  return axis == ROWS ? board->rows : board->columns;
}

// Returns the lines that a colour's queens take, given those that the light queens take.
static inline LineSet set_for(Colour colour, const SplitBoard *board, Axis axis, Parity parity,
                              LineSet light) {
  return colour == LIGHT ? light : light ^ set_of_lines(lines_along(board, axis).all, parity);
}

// Returns how many odd rows the light queens take, if they take `even_size` even rows. The dark
// queens in even rows stand in odd columns, and the light queens fill the other odd columns from
// odd rows.
static inline int odd_size_for(const SplitBoard *board, int even_size) {
  return even_size + set_size(set_of_lines(board->columns.all, ODD)) -
         set_size(set_of_lines(board->rows.all, EVEN));
}

// Each colour has some even rows and some odd rows, which makes four quarters. This returns the
// number of rows in the largest.
int most_rows_for(const SplitBoard *board, int even_size);
enum { TALL_ROWS = 9 }; // A quarter with at least so many rows is called tall.

#endif
