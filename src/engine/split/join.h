// The join turns the two colours' counts into solutions. Over all the cells of a box, it sums the
// cell's weight, times the light queens' placements, times the dark queens' placements.
#ifndef NQ_ENGINE_SPLIT_JOIN_H
#define NQ_ENGINE_SPLIT_JOIN_H

#include "engine/split/workspace.h"

// Adds the box's weighted solutions to `sums`. Both teams must have been tallied.
nq_status join_teams(Workspace *work, const Box *box, UnitSums *sums);

#endif
