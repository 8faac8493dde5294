// What a plan hands to the backtrack engine: the last rows of a board, after a prefix of queens.
#ifndef NQ_ENGINE_BACKTRACK_UNIT_H
#define NQ_ENGINE_BACKTRACK_UNIT_H

#include "kernel/frontier.h"

typedef struct {
  uint32_t weight; // 2 where it also stands for its mirror image
  int row_count;
  uint32_t safe[FRONTIER_MAX_ROWS];  // each row's allowed squares that the prefix does not attack
  uint8_t prefix[FRONTIER_MAX_ROWS]; // the columns of its queens
} BacktrackUnit;

#endif
