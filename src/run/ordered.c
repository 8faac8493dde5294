// The results wait in a ring until their turn to be collected.
#include "run/ordered.h"

#include <stdlib.h>

#include "base/clock.h"

enum { RING_BYTES = MEBIBYTE, SPARE_SLOTS_PER_THREAD = 2, SLOT_ALIGNMENT = 64 };

// Short enough that the ring seldom fills.
#define COLLECT_SECONDS 0.004

typedef struct {
  const OrderedTasks *tasks;
  Context *context;
  char *results;
  atomic_bool *is_ready;
  size_t slots, slot_bytes;
  _Atomic uint64_t started, collected;
  bool has_enough;
} Ring;

// ---- The workers ----

static bool take_number(void *state, const atomic_bool *stop, uint64_t *number) {
  Ring *ring = state;
  *number = ring->started++;
  if (*number >= ring->tasks->count) return false;
  while (*number >= ring->collected + ring->slots && !is_stopped(stop))
    sleep_seconds(COLLECT_SECONDS / 4);
  return true; // after a stop the runner starts nothing
}

static nq_status work_on(void *data, Worker *worker, uint64_t number, void *unused,
                         const atomic_bool *stop) {
  (void)unused;
  const Ring *ring = data;
  size_t slot = number % ring->slots;
  Task task = {number, worker->state, ring->results + slot * ring->slot_bytes, stop};
  nq_status status = ring->tasks->work(ring->tasks->data, &task);
  if (status != NQ_OK) return status;
  if (is_stopped(stop)) return NQ_STOPPED; // it may have been cut short
  ring->is_ready[slot] = true;
  return NQ_OK;
}

// ---- The calling thread ----

static void collect_next(Ring *ring) {
  const OrderedTasks *tasks = ring->tasks;
  size_t slot = ring->collected % ring->slots;
  ring->has_enough = tasks->collect && !tasks->collect(tasks->data, ring->collected,
                                                       ring->results + slot * ring->slot_bytes);
  ring->is_ready[slot] = false;
  ring->collected++;
}

static bool may_go_on(Ring *ring) {
  const OrderedTasks *tasks = ring->tasks;
  return progress_report_if_due(&ring->context->progress,
                                tasks->fraction_done ? tasks->fraction_done(tasks->data) : 0);
}

// Progress is told in between, since a slow `collect` would never catch up with the workers.
static bool collect_those_ready(void *data) {
  Ring *ring = data;
  while (!ring->has_enough && may_go_on(ring)) {
    if (!ring->is_ready[ring->collected % ring->slots]) return true;
    collect_next(ring);
  }
  return false;
}

static nq_status run_ring(Ring *ring, Budget budget) {
  Tasks tasks = {.source = {take_number, ring, ring->tasks->count},
                 .state_bytes = ring->tasks->scratch_bytes,
                 .data = ring,
                 .work = work_on,
                 .watch = collect_those_ready,
                 .tick_seconds = COLLECT_SECONDS};
  if (!may_go_on(ring)) return NQ_STOPPED;
  int threads;
  nq_status status = run_tasks(&tasks, &ring->context->machine, budget, &threads);
  context_note_threads(ring->context, budget, threads);
  if (status == NQ_OK) collect_those_ready(ring);
  if (ring->has_enough || ring->collected == ring->tasks->count) return NQ_OK;
  return status_worse(status, NQ_STOPPED);
}

nq_status run_in_order(Context *context, const OrderedTasks *tasks) {
  if (!tasks->count) return NQ_OK;
  Ring ring = {.tasks = tasks,
               .context = context,
               .slot_bytes = (tasks->result_bytes / SLOT_ALIGNMENT + 1) * SLOT_ALIGNMENT};
  size_t thread_bytes = tasks->scratch_bytes + SPARE_SLOTS_PER_THREAD * ring.slot_bytes;
  MemoryNeed memory = {tasks->shared_bytes + RING_BYTES, thread_bytes, thread_bytes};
  Budget budget = budget_for(context_machine(context), (Demand){tasks->count, .memory = memory});
  ring.slots = RING_BYTES / ring.slot_bytes + SPARE_SLOTS_PER_THREAD * (size_t)budget.threads;
  if (ring.slots > tasks->count) ring.slots = tasks->count;
  ring.results = malloc(ring.slots * ring.slot_bytes);
  ring.is_ready = calloc(ring.slots, sizeof *ring.is_ready);
  nq_status status = ring.results && ring.is_ready ? run_ring(&ring, budget) : NQ_ERROR_MEMORY;
  free(ring.results);
  free(ring.is_ready);
  return status;
}
