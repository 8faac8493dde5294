// Unit propagation: a row or column with only one safe square must have its queen there. It lists
// no squares, and so works at any size. Clearing some adjacent rows from a regular solution often
// leaves just one way back, which this finds and no local search would.
#ifndef NQ_SEARCH_FORCED_H
#define NQ_SEARCH_FORCED_H

#include "run/context.h"
#include "search/subboard.h"

// Gives each row of the filling its forced column, or NO_COLUMN. NQ_NO_SOLUTION if a row or column
// is left with no safe square.
nq_status find_forced_queens(Context *context, const Subboard *subboard, int *filling);

#endif
