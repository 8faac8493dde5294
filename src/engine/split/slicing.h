// This prepares the input of the sliced tally (kernel/sliced.h). The queens of one colour stand on
// two quarters of the board. One quarter's placements are listed into pools, and the other's into
// streams, and every stream meets every pool. by_slices.c uses that to count their pairs, and
// squares/sliced.c to count solutions by square.
#ifndef NQ_ENGINE_SPLIT_SLICING_H
#define NQ_ENGINE_SPLIT_SLICING_H

#include "engine/split/pool.h"
#include "engine/split/tuning.h"

// This is a range of the list of row sets with a range of the list of column sets. Its arrays, like
// those of Slicing, are indexed by Axis.
typedef struct {
  size_t first[2], count[2];
} SetRange;

typedef struct {
  // The caller sets the first four fields.
  Colour colour;
  Parity pooled_rows;
  SetList pooled[2], streamed[2];

  SliceSizes sizes;
  Pool pool;
  SetRange in_pool;
} Slicing;

// Chooses the sizes of the streams and pools.
void slicing_init(Slicing *slicing, const Workspace *work, PoolUse use);

// The pooled sets are cut into ranges, each of which can be worked on independently.
size_t pooled_range_count(const Slicing *slicing);
// Lists the placements of one range into a pool, or into several in turn if they do not fit, and
// calls `use_pool` for each. The placements on one row set and one column set form a "slot", and
// their label is the index of the slot's first cell.
typedef nq_status UsePool(Workspace *work, Slicing *slicing);
nq_status for_each_pool(Workspace *work, Slicing *slicing, size_t range, UsePool *use_pool);

// Has the thread's lister get ready for a range's column sets. It returns false if memory runs out.
bool choose_columns(Workspace *work, const SetList lists[2], SetRange range);

static inline size_t slot_count(const Slicing *slicing) {
  return slicing->in_pool.count[ROWS] * slicing->in_pool.count[COLUMNS];
}

// These callbacks say what to do with the streams. `use` gets each stream as a tally that lacks
// only the place for its results. `begin` and `end` are optional, and each thread calls them before
// and after its own streams. A callback returns false if memory runs out.
typedef struct {
  bool (*begin)(Workspace *work, Slicing *slicing);
  bool (*use)(Workspace *work, Slicing *slicing, SetRange stream, SlicedTally *tally);
  void (*end)(Workspace *work, Slicing *slicing);
} StreamUser;
// Lists each stream and passes it to the user. Idle threads may take some of the streams, since
// those only read the pool.
nq_status for_each_stream(Workspace *work, Slicing *slicing, const StreamUser *user);

#endif
