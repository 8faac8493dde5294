// This lists a pool for the sliced tally, and sorts it. A pool may take gigabytes and seconds, so
// idle threads help with both.
#ifndef NQ_ENGINE_SPLIT_POOL_H
#define NQ_ENGINE_SPLIT_POOL_H

#include "engine/split/workspace.h"

// This is a request to list the placements of one quarter, on each row set with each column set.
typedef struct {
  Colour colour;
  Parity row_parity;
  SetList sets[2];   // They go by Axis.
  size_t slot_cells; // The labels of one row set and column set after another go up by this much.
  size_t full;       // A pool of this many placements takes no more row sets.
} PoolRequest;

// Lists them into the thread's pool in the order of the sets, and says how many row sets it took.
nq_status fill_pool(Workspace *work, const PoolRequest *request, Pool *pool, size_t *row_sets);
// Sorts the pool into clusters of blocks, and bit-slices the blocks.
nq_status prepare_pool(Workspace *work, Pool *pool);

#endif
