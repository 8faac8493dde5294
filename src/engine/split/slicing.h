// What the sliced tally works on: a pool of one quarter's placements, and the streams of the other
// quarter's that meet it. by_slices.c counts their pairs, and squares/sliced.c credits squares.
#ifndef NQ_ENGINE_SPLIT_SLICING_H
#define NQ_ENGINE_SPLIT_SLICING_H

#include "engine/split/tuning.h"
#include "engine/split/workspace.h"

// Some sets of each axis, by their places in the lists. These arrays, and those below, go by Axis.
typedef struct {
  size_t first[2], count[2];
} SetRange;

typedef struct {
  // The caller sets these.
  Colour colour;
  Parity pooled_rows;
  SetList pooled[2], streamed[2];

  SliceSizes sizes;
  Pool pool;
  SetRange in_pool;
} Slicing;

// Chooses the size of the streams and pools.
void slicing_init(Slicing *slicing, const Workspace *work, PoolUse use);

// Each range of the pooled sets can be worked on apart from the others.
size_t pooled_range_count(const Slicing *slicing);
// Lists a pool for a range, or several in turn, and calls `use_pool` for each. A placement's label
// is where its slot's cells start.
typedef nq_status UsePool(Workspace *work, Slicing *slicing);
nq_status for_each_pool(Workspace *work, Slicing *slicing, size_t range, UsePool *use_pool);
// Sorts and slices the pool. False when out of memory.
bool prepare_pool(Workspace *work, Pool *pool);

Quarter pooled_quarter(const Workspace *work, const Slicing *slicing, size_t rows);
// Gives the lister a range's column sets. False when out of memory.
bool choose_columns(Workspace *work, const SetList lists[2], SetRange range);

static inline size_t slot_count(const Slicing *slicing) {
  return slicing->in_pool.count[ROWS] * slicing->in_pool.count[COLUMNS];
}

// What to do with each stream, whose tally has all but the place for its results. `begin` and `end`
// are optional, and come before and after one thread's streams. False when out of memory.
typedef struct {
  bool (*begin)(Workspace *work, Slicing *slicing);
  bool (*use)(Workspace *work, Slicing *slicing, SetRange stream, SlicedTally *tally);
  void (*end)(Workspace *work, Slicing *slicing);
} StreamUser;
// Idle threads help: streams only read the pool.
nq_status for_each_stream(Workspace *work, Slicing *slicing, const StreamUser *user);

#endif
