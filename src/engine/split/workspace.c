#include "engine/split/workspace.h"

#include <stdlib.h>

#include "engine/split/tuning.h"

static void adopt(Workspace *work, Buffer *buffers, size_t count) {
  for (size_t i = 0; i < count; i++) region_adopt(&work->region, &buffers[i]);
}

static Workspace *new_workspace(const Counter *counter, const SplitBoard *board) {
  Workspace *work = calloc(1, sizeof *work);
  if (!work) return NULL;
  region_init(&work->region, region_bytes_for(board, counter));
  for (Team *team = work->teams; team < work->teams + 2; team++) {
    adopt(work, &team->shapes[ROWS].memory, 1);
    adopt(work, &team->shapes[COLUMNS].memory, 1);
    adopt(work, team->cells.digits, MAX_DIGITS);
  }
  adopt(work, work->stream_cells.digits, MAX_DIGITS);
  adopt(work, work->credited_sets, CREDITED_QUARTERS);
  adopt(work, work->partner_cells, CREDITED_QUARTERS);
  adopt(work, work->pool.fields, 3);
  adopt(work, work->stream.fields, 3);
  adopt(work, work->lister.partials.fields, 3);
  Buffer *others[] = {&work->cell_pairs,     &work->pool_parts,  &work->clusters,
                      &work->origins,        &work->solutions,   &work->lister.subsets,
                      &work->lister.orders,  &work->lister.seen, &work->lister.spans,
                      &work->kernel_scratch, &work->interleaved, &work->multipliers,
                      &work->own_solutions,  &work->squares,     NULL};
  for (Buffer **buffer = others; *buffer; buffer++) adopt(work, *buffer, 1);
  return work;
}

Workspace *workspace_of(Counter *counter, const SplitBoard *board) {
  Workspace *work = counter->workspace ? counter->workspace : new_workspace(counter, board);
  if (!work) return NULL;
  counter->workspace = work;
  work->counter = counter;
  work->board = board;
  return work;
}

void workspace_release(void *workspace) {
  Workspace *work = workspace;
  buffer_release(&work->boxes);
  region_release(&work->region);
  free(work);
}

static void forget(Buffer *buffers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    buffer_release(&buffers[i]);
    buffers[i].bytes = 0;
  }
}

void workspace_divide(Workspace *work, size_t table_bytes) {
  if (table_bytes == work->table_bytes) return;
  work->table_bytes = table_bytes;
  for (Team *team = work->teams; team < work->teams + 2; team++)
    forget(team->cells.digits, MAX_DIGITS);
  forget(work->pool.fields, 3);
}

typedef struct {
  const SplitBoard *board;
  SplitBody *body;
  void *data;
} SplitLoop;

static nq_status run_in_workspace(void *data, void *counter, Pieces *pieces) {
  const SplitLoop *loop = data;
  Workspace *work = workspace_of(counter, loop->board);
  nq_status status = work ? loop->body(loop->data, work, pieces) : NQ_ERROR_MEMORY;
  return counter_stopped(counter) ? NQ_STOPPED : status;
}

nq_status split_loop(Workspace *owner, LoopDepth depth, size_t count, SplitBody *body, void *data) {
  Counter *counter = owner->counter;
  Worker *worker = counter->worker ? counter->worker : &(Worker){.state = counter};
  nq_status status =
      parallel_loop(worker, depth, count, run_in_workspace, &(SplitLoop){owner->board, body, data});
  // A stop may have left the loop with no pieces, and then no body has run to report it.
  return counter_stopped(counter) ? NQ_STOPPED : status;
}
