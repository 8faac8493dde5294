// A tally fills a team's tables: it counts the team's placements on each shape of the rows and each
// shape of the columns. There are two ways to make one, by_slices.c and by_search.c.
#ifndef NQ_ENGINE_SPLIT_TALLY_H
#define NQ_ENGINE_SPLIT_TALLY_H

#include "engine/split/workspace.h"

// Fills the cells of one patch of the rows with one of the columns, which hold anything at first.
// `patches` goes by Axis.
typedef nq_status Tally(Workspace *work, Team *team, const int patches[2]);
Tally tally_by_slices, tally_by_search;

#endif
