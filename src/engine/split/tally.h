// A tally fills the tables of a team, which is the queens of one colour. For each choice of rows
// and each choice of columns, it counts the team's placements on exactly those lines. There are two
// ways to do that, in by_slices.c and by_search.c.
#ifndef NQ_ENGINE_SPLIT_TALLY_H
#define NQ_ENGINE_SPLIT_TALLY_H

#include "engine/split/workspace.h"

// Fills the cells for one patch of the rows and one patch of the columns (see shapes.h). The cells
// need not be zeroed first. `patches` is indexed by Axis.
typedef nq_status Tally(Workspace *work, Team *team, const int patches[2]);
Tally tally_by_slices, tally_by_search;

#endif
