// This is how a plan describes a unit to the backtrack engine. The first rows have a prefix of
// queens, and the unit counts the ways to fill the other rows.
#ifndef NQ_ENGINE_BACKTRACK_UNIT_H
#define NQ_ENGINE_BACKTRACK_UNIT_H

#include "kernel/frontier.h"

typedef struct {
  uint32_t weight; // This is 2 if the unit also stands for its mirror image, and otherwise 1.
  int row_count;
  // For each row after the prefix, these are the allowed squares that the prefix does not attack.
  uint32_t safe[FRONTIER_MAX_ROWS];
  uint8_t prefix[FRONTIER_MAX_ROWS]; // These are the columns of the prefix's queens.
} BacktrackUnit;

#endif
