// A workspace is one thread's memory for the colour split. Threads share the work on a unit through
// three nested loops: over the unit's boxes, over the parts of a box, and over a part's streams or
// slots. So each buffer belongs to one depth of loop, and base/parallel.h has the rule for those.
#ifndef NQ_ENGINE_SPLIT_WORKSPACE_H
#define NQ_ENGINE_SPLIT_WORKSPACE_H

#include "engine/engine.h"
#include "engine/split/placements.h"
#include "engine/split/team.h"

enum { CREDITED_QUARTERS = 4 }; // Each team has two.

// It is kept from unit to unit, and starts as zeros.
typedef struct {
  Counter *counter;
  const SplitBoard *board;

  // This is for the unit that the thread owns, which is an outer loop. Helpers read it.
  Buffer boxes;

  Region region; // It holds all the buffers below, and is emptied before each box.

  // These are for the box that the thread has taken from any unit, which is a middle loop. Helpers
  // fill in the cells.
  Team teams[2];      // They go by Colour.
  size_t table_bytes; // Their cells may take so much, which the thread's pools must leave.
  Buffer credited_sets[CREDITED_QUARTERS], partner_cells[CREDITED_QUARTERS];
  Buffer cell_pairs;

  // These are for the pool that the thread has made for any box, which is an inner loop.
  PlacementRoom pool;
  Buffer pool_parts, clusters, origins, solutions;

  // These are for the piece in hand. No other thread sees them, so any body may use them.
  Lister lister;
  PlacementRoom stream;
  Cells stream_cells;
  Buffer kernel_scratch, interleaved;
  Buffer multipliers, own_solutions, squares; // squares/credit.h explains these.
} Workspace;

// All the threads that work on a unit add their results to this.
typedef struct {
  pthread_mutex_t lock;
  uint128 value;
  uint128 *squares; // These are the squares of the counter that owns the unit, or null.
} UnitSums;

// Gives the counter's workspace, which is made at the first call. It returns null when out of
// memory.
Workspace *workspace_of(Counter *counter, const SplitBoard *board);
void workspace_release(void *workspace);
// Sets the memory for the tables. If that changes, the tables and the pool give up what they hold,
// so that each can grow into the other's room.
void workspace_divide(Workspace *work, size_t table_bytes);

static inline bool is_stopping(const Workspace *work) { return counter_stopped(work->counter); }

// Runs a parallel loop whose body gets the workspace of the thread that runs it. After a stop it
// returns NQ_STOPPED, whatever the body returns.
typedef nq_status SplitBody(void *data, Workspace *work, Pieces *pieces);
nq_status split_loop(Workspace *owner, LoopDepth depth, size_t count, SplitBody *body, void *data);

#endif
