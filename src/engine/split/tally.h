// A tally fills a team's tables: it counts the team's placements on each shape of the rows and each
// shape of the columns. There are two ways to make one, by_slices.c and by_frontier.c.
#ifndef NQ_ENGINE_SPLIT_TALLY_H
#define NQ_ENGINE_SPLIT_TALLY_H

#include <sys/param.h>

#include "engine/split/workspace.h"

// Fills the cells of one patch of the rows with one of the columns, which hold anything at first.
// `patches` goes by Axis.
typedef nq_status Tally(Workspace *work, Team *team, const int patches[2]);
Tally tally_by_slices, tally_by_frontier;

// Two steps of the sliced tally, which squares/sliced.c uses too. False when out of memory.
// Sorts and slices a pool that has been listed.
bool ready_pool(Workspace *work, Pool *pool);
// Lists a stream on the lister's sets, and sets up its tally, all but the groups and the results.
bool ready_stream(Workspace *work, const Pool *pool, const Quarter *quarter, SlicedTally *tally);

// The streams that meet one pool: one for each band of the column sets, with each row set.
typedef struct {
  size_t row_sets;
  SetList columns;
  size_t band_sets;
} Streams;

// One of those. It starts as zeros.
typedef struct {
  size_t rows, first_set, group_count;
  bool failed; // for lack of memory
} StreamPlace;

static inline size_t stream_count(Streams streams) {
  return streams.row_sets * howmany(streams.columns.count, streams.band_sets);
}

// Takes a piece of a loop over the streams, and gives the lister its sets. False after the last.
bool next_stream(Workspace *work, Streams streams, Pieces *pieces, StreamPlace *place);

#endif
