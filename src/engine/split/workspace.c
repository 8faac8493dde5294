#include "engine/split/workspace.h"

#include <stdlib.h>

#include "engine/split/tuning.h"

typedef void Visit(Workspace *work, Buffer *buffer);

static void visit_some(Workspace *work, Visit *visit, Buffer *buffers, size_t count) {
  for (size_t i = 0; i < count; i++) visit(work, &buffers[i]);
}

static void visit_buffers(Workspace *work, Visit *visit) {
  for (Team *team = work->teams; team < work->teams + 2; team++) {
    visit(work, &team->shapes[ROWS].memory);
    visit(work, &team->shapes[COLUMNS].memory);
    visit_some(work, visit, team->cells.digits, MAX_DIGITS);
  }
  visit_some(work, visit, work->stream_cells.digits, MAX_DIGITS);
  visit_some(work, visit, work->credited_sets, CREDITED_QUARTERS);
  visit_some(work, visit, work->partner_cells, CREDITED_QUARTERS);
  visit_some(work, visit, work->pool.fields, 3);
  visit_some(work, visit, work->stream.fields, 3);
  visit_some(work, visit, work->lister.partials.fields, 3);
  Buffer *others[] = {&work->cell_pairs,    &work->clusters,       &work->origins,
                      &work->solutions,     &work->lister.subsets, &work->lister.orders,
                      &work->lister.seen,   &work->lister.spans,   &work->kernel_scratch,
                      &work->search,        &work->interleaved,    &work->multipliers,
                      &work->own_solutions, &work->squares,        NULL};
  for (Buffer **buffer = others; *buffer; buffer++) visit(work, *buffer);
}

static void use_region(Workspace *work, Buffer *buffer) { buffer->region = &work->region; }

static void release(Workspace *work, Buffer *buffer) {
  (void)work;
  buffer_release(buffer);
}

static void leave_region(Workspace *work, Buffer *buffer) {
  (void)work;
  buffer_leave_region(buffer);
}

static Workspace *new_workspace(const Counter *counter, const SplitBoard *board) {
  Workspace *work = calloc(1, sizeof *work);
  size_t region_bytes = region_bytes_for(board, counter);
  if (!work || !region_bytes) return work;
  region_init(&work->region, region_bytes);
  visit_buffers(work, use_region);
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

void workspace_clear(Workspace *work) {
  visit_buffers(work, leave_region);
  region_empty(&work->region);
}

void workspace_release(void *workspace) {
  Workspace *work = workspace;
  visit_buffers(work, release);
  buffer_release(&work->boxes);
  region_release(&work->region);
  free(work);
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
  return parallel_loop(worker, depth, count, run_in_workspace,
                       &(SplitLoop){owner->board, body, data});
}
