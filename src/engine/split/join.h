// The join: the sum, over a box's cells, of weight * light placements * dark placements.
#ifndef NQ_ENGINE_SPLIT_JOIN_H
#define NQ_ENGINE_SPLIT_JOIN_H

#include "engine/split/workspace.h"

// Adds to the unit's value. Both teams have been tallied.
nq_status join_teams(Workspace *work, const Box *box, UnitSums *sums);

#endif
