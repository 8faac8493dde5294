// This is how a plan describes a unit to the reference engine. The unit has the solutions with row
// 0's queen in one column.
#ifndef NQ_ENGINE_REFERENCE_UNIT_H
#define NQ_ENGINE_REFERENCE_UNIT_H

#include "board/problem.h"

typedef struct {
  const Problem *problem;
  int column;
} ReferenceUnit;

#endif
