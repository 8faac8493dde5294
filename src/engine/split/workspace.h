// One thread's working memory for the colour split, and how threads share the work on a box.
#ifndef NQ_ENGINE_SPLIT_WORKSPACE_H
#define NQ_ENGINE_SPLIT_WORKSPACE_H

#include "engine/engine.h"
#include "engine/split/placements.h"
#include "engine/split/team.h"

enum { CREDITED_QUARTERS = 4 }; // two of each team

// It is kept from unit to unit, and starts as zeros.
typedef struct {
  Counter *counter;
  const SplitBoard *board;

  // For the unit that this thread owns, which is an outer loop. Helpers read these.
  Buffer boxes;

  Region region; // for all the buffers below

  // For the box that it has taken, in any unit: a middle loop. Helpers fill in the cells.
  Team teams[2]; // by Colour
  Buffer credited_sets[CREDITED_QUARTERS], partner_cells[CREDITED_QUARTERS];
  Buffer cell_pairs;

  // For the pool that it has made, in any box: an inner loop.
  PlacementRoom pool;
  Buffer clusters, origins, solutions;

  // For the piece in hand. No other thread sees these, so inner loops may use them.
  Lister lister;
  PlacementRoom stream;
  Cells stream_cells;
  Buffer kernel_scratch, search, interleaved;
  Buffer multipliers, own_solutions, squares; // see squares/credit.h
} Workspace;

// What all the threads that work on a unit add to.
typedef struct {
  pthread_mutex_t lock;
  uint128 value;
  uint128 *squares; // as in the counter that has the unit
} UnitSums;

// The counter's scratch, which is made at the first call. Null when out of memory.
Workspace *workspace_of(Counter *counter, const SplitBoard *board);
// Between boxes, so that each reuses the pages of the last. It loses all but the list of boxes.
void workspace_clear(Workspace *work);
void workspace_release(void *workspace);

static inline bool is_stopping(const Workspace *work) { return counter_stopped(work->counter); }

// A parallel loop, whose body gets the workspace of the thread that runs it. NQ_STOPPED after a
// stop, whatever the body returns.
typedef nq_status SplitBody(void *data, Workspace *work, Pieces *pieces);
nq_status split_loop(Workspace *owner, LoopDepth depth, size_t count, SplitBody *body, void *data);

#endif
