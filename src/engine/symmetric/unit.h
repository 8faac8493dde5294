// This is how a plan describes a unit to the half-turn and quarter-turn engines.
#ifndef NQ_ENGINE_SYMMETRIC_UNIT_H
#define NQ_ENGINE_SYMMETRIC_UNIT_H

typedef struct {
  int n;
  int columns[2];  // The queens of rows 0 and 1 stand in these columns.
  unsigned weight; // This is 2 if the unit also stands for its mirror image, and otherwise 1.
} SymmetricUnit;

#endif
