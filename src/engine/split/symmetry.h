// The classes of sets and of row patterns that the symmetry of an even board is built on. Sets are
// read as cyclic words, because turning a pattern by one row leaves one team's shape as it was.
#ifndef NQ_ENGINE_SPLIT_SYMMETRY_H
#define NQ_ENGINE_SPLIT_SYMMETRY_H

#include "engine/split/sets.h"

// The least rotation of a set.
LineSet necklace_of(LineSet set, int half);
// The least set of the same size that rotation, reversal and complement lead to.
LineSet class_of(LineSet set, int half);

// The rows of a team, turned one row at a time until they repeat with the same colour.
typedef struct {
  int steps;       // 0 unless these odd rows are the least that lead this walk or an equal one
  unsigned copies; // how many patterns the walk stands for, per two steps: 1, 2 or 4
} Walk;

// `even_rows` is the least set of its class.
Walk walk_of(LineSet even_rows, LineSet odd_rows, int half);

#endif
