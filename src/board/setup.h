// Placed queens and blocked squares as lists, which suit a board of any size.
#ifndef NQ_BOARD_SETUP_H
#define NQ_BOARD_SETUP_H

#include "board/problem.h"
#include "nqueens.h"

typedef nq_square Square;

// The squares are on the board, in any order, and may repeat.
typedef struct {
  int n;
  const Square *placed, *blocked;
  size_t placed_count, blocked_count;
} Setup;

static inline size_t setup_bytes(const Setup *setup) {
  return (setup->placed_count + setup->blocked_count) * sizeof(Square);
}

static inline bool setup_has_squares(const Setup *setup) {
  return setup->placed_count || setup->blocked_count;
}

// For sizes to PROBLEM_MAX_SIZE.
Problem setup_problem(const Setup *setup);

// NQ_OK if the columns are a solution that keeps to the setup, and NQ_ERROR_CHECK if not; or
// NQ_ERROR_MEMORY. Searches pass their answers through this, so it shares no code with them.
nq_status setup_check_solution(const Setup *setup, const int *columns);

#endif
