#include "engine/split/workspace.h"

#include <stdlib.h>

#include "engine/split/tuning.h"

Workspace *workspace_of(Counter *counter, const SplitBoard *board) {
  Workspace *work = counter->scratch ? counter->scratch : calloc(1, sizeof *work);
  if (!work) return NULL;
  counter->scratch = work;
  work->counter = counter;
  work->board = board;
  // These are the buffers that grow large. A thread that is short of memory has none to spare.
  bool huge_pages = counter->budget >= most_bytes_for(board);
  work->interleaved.huge_pages = work->multipliers.huge_pages = huge_pages;
  for (int i = 0; i < 3; i++) work->pool.fields[i].huge_pages = huge_pages;
  for (int digit = 0; digit < MAX_DIGITS; digit++) {
    work->stream_cells.digits[digit].huge_pages = huge_pages;
    for (Colour colour = LIGHT; colour <= DARK; colour++)
      work->teams[colour].cells.digits[digit].huge_pages = huge_pages;
  }
  return work;
}

void workspace_release(void *scratch) {
  Workspace *work = scratch;
  for (Colour colour = LIGHT; colour <= DARK; colour++) team_release(&work->teams[colour]);
  for (int i = 0; i < CREDITED_QUARTERS; i++) {
    buffer_release(&work->credited_sets[i]);
    buffer_release(&work->partner_cells[i]);
  }
  lister_release(&work->lister);
  room_release(&work->pool);
  cells_release(&work->stream_cells);
  room_release(&work->stream);
  Buffer *buffers[] = {&work->cell_pairs,
                       &work->clusters,
                       &work->origins,
                       &work->shares,
                       &work->kernel_scratch,
                       &work->search,
                       &work->interleaved,
                       &work->multipliers,
                       &work->own_shares,
                       &work->squares,
                       NULL};
  for (Buffer **buffer = buffers; *buffer; buffer++) buffer_release(*buffer);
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

nq_status split_loop(Workspace *owner, LoopKind kind, size_t count, SplitBody *body, void *data) {
  Counter *counter = owner->counter;
  Worker *worker = counter->worker ? counter->worker : &(Worker){.scratch = counter};
  return parallel_loop(worker, kind, count, run_in_workspace,
                       &(SplitLoop){owner->board, body, data});
}
