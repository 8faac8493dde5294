// The board as the colour split sees it: without the lines of the queens that constraints fix.
#ifndef NQ_ENGINE_SPLIT_OPEN_BOARD_H
#define NQ_ENGINE_SPLIT_OPEN_BOARD_H

#include "board/problem.h"
#include "engine/split/sets.h"

// Which symmetry applies.
typedef enum { EVEN_BOARD, ODD_BOARD, NO_SYMMETRY } Scheme;

typedef struct {
  uint32_t all;
  uint32_t light, dark; // those with an allowed square of that colour
} OpenLines;

typedef struct {
  int n;
  Scheme scheme;
  OpenLines rows, columns;
  uint32_t allowed[2 * HALF_MAX];
} OpenBoard;

OpenBoard open_board_of(const Problem *problem);

#endif
