#include "run/runner.h"

#include <stdlib.h>

#include "base/clock.h"
#include "machine/topology.h"

// Results may be large and come fast. Beyond this, workers wait for them to be collected.
enum { MOST_UNCOLLECTED_BYTES = MEBIBYTE };

// This is a result on its way from a worker to the calling thread.
typedef struct {
  Link link; // It comes first, so that a link in the chain of results points to the result.
  uint64_t number;
  max_align_t bytes[];
} Result;

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
  // Tasks poll this in their inner loops, so it keeps clear of the cache lines that workers write.
  _Alignas(128) atomic_bool stop;
  const Tasks *tasks;
  const MachineSettings *machine;
  Budget budget;
  Topology *topology; // This is null unless the workers are pinned.

  _Alignas(128) Workers workers;
  atomic_int started, at_work;
  pthread_mutex_t lock;        // It guards the rest.
  pthread_cond_t needs_caller; // It is signalled when the workers end, or too many results wait.
  pthread_cond_t has_room;     // It is signalled whenever the calling thread has collected.
  Link results;                // They are in the order that they will be collected.
  uint64_t handed_in, collected;
  bool ended;
  nq_status status;
} Runner;

// ---- The calling thread ----

// With the lock held, this gives the result whose turn it is, or null if there is none yet.
static Result *next_result(const Runner *runner, uint64_t turn) {
  Result *result = is_linked(&runner->results) ? (Result *)runner->results.next : NULL;
  return result && (!runner->tasks->keeps_order || result->number == turn) ? result : NULL;
}

static void collect_results(Runner *runner) {
  Link ready;
  link_init(&ready);
  pthread_mutex_lock(&runner->lock);
  uint64_t turn = runner->collected;
  for (Result *result; (result = next_result(runner, turn)); turn++)
    link_move_after(ready.previous, &result->link);
  pthread_mutex_unlock(&runner->lock);
  for (Link *link = ready.next, *next; link != &ready; link = next) {
    next = link->next;
    runner->tasks->collect(runner->tasks->data, ((Result *)link)->bytes);
    free(link);
  }
  pthread_mutex_lock(&runner->lock);
  runner->collected = turn;
  pthread_mutex_unlock(&runner->lock);
}

static void tick(Runner *runner) {
  collect_results(runner);
  if (!runner->stop && !runner->tasks->watch(runner->tasks->data)) runner->stop = true;
  pthread_mutex_lock(&runner->lock);
  pthread_cond_broadcast(&runner->has_room);
  pthread_mutex_unlock(&runner->lock);
}

// Each worker may have one result waiting, however large that is.
static bool is_backed_up(const Runner *runner) {
  uint64_t waiting = runner->handed_in - runner->collected;
  return !runner->stop && waiting > (uint64_t)runner->budget.threads &&
         waiting * (sizeof(Result) + runner->tasks->result_bytes) > MOST_UNCOLLECTED_BYTES;
}

static bool must_collect(const Runner *runner) {
  return is_backed_up(runner) && next_result(runner, runner->collected);
}

static bool ends_before_next_tick(Runner *runner) {
  struct timespec deadline = timespec_of(wall_seconds() + runner->tasks->tick_seconds);
  pthread_mutex_lock(&runner->lock);
  while (!runner->ended && !must_collect(runner) &&
         pthread_cond_timedwait(&runner->needs_caller, &runner->lock, &deadline) == 0)
    continue;
  bool ended = runner->ended;
  pthread_mutex_unlock(&runner->lock);
  return ended;
}

// ---- The workers ----

static void note_failure(Runner *runner, nq_status status) {
  pthread_mutex_lock(&runner->lock);
  runner->status = status_worse(runner->status, status);
  pthread_mutex_unlock(&runner->lock);
  runner->stop = true;
}

// A worker waits for room only after it has handed in, so the result that is next in order is
// never held back.
static void hand_in(Runner *runner, Result *result) {
  pthread_mutex_lock(&runner->lock);
  Link *before = runner->results.previous;
  while (runner->tasks->keeps_order && before != &runner->results &&
         ((Result *)before)->number > result->number)
    before = before->previous;
  link_init(&result->link);
  link_move_after(before, &result->link);
  runner->handed_in++;
  if (must_collect(runner)) pthread_cond_signal(&runner->needs_caller);
  while (!runner->budget.is_brief && is_backed_up(runner))
    pthread_cond_wait(&runner->has_room, &runner->lock);
  pthread_mutex_unlock(&runner->lock);
  if (runner->budget.is_brief) tick(runner);
}

static nq_status work_on(Runner *runner, Worker *worker, uint64_t number) {
  const Tasks *tasks = runner->tasks;
  if (runner->stop) return NQ_STOPPED;
  Result *result = calloc(1, sizeof *result + tasks->result_bytes);
  if (!result) return NQ_ERROR_MEMORY;
  result->number = number;
  nq_status status = tasks->work(tasks->data, worker, number, result->bytes, &runner->stop);
  if (status == NQ_OK)
    hand_in(runner, result);
  else
    free(result);
  return status;
}

// The helpers are spread evenly among the workers, and so over the machine's memory. The first
// worker is none, since a helper ends as soon as no other worker is busy.
static bool is_helper(Budget budget, int worker) {
  return worker * tasks_in_hand(&budget) % budget.threads >= tasks_in_hand(&budget);
}

static void take_tasks(Runner *runner, void *state) {
  const Tasks *tasks = runner->tasks;
  Worker worker;
  worker_init(&worker, &runner->workers, state);
  if (is_helper(runner->budget, runner->at_work++)) worker.next_depth = INNER_LOOP;
  if (tasks->begin) tasks->begin(tasks->data, &worker, &runner->stop);
  nq_status status = NQ_OK;
  uint64_t number;
  while (status == NQ_OK && !only_helps(&worker) &&
         tasks->source.take(tasks->source.state, &runner->stop, &number))
    status = work_on(runner, &worker, number);
  if (status != NQ_OK) note_failure(runner, status);
  worker_finish(&worker);
  if (tasks->end) tasks->end(state);
}

static void run_thread(void *data, int thread) {
  Runner *runner = data;
  int place = runner->machine->peers.before * runner->budget.threads + thread;
  bool placed =
      !runner->topology || topology_pin(runner->topology, pinning_of(runner->machine), place);
  void *state = calloc(1, runner->tasks->state_bytes + 1);
  runner->started++;
  if (placed && state)
    take_tasks(runner, state);
  else
    note_failure(runner, placed ? NQ_ERROR_MEMORY : NQ_ERROR_SYSTEM);
  free(state);
  if (runner->topology) topology_unpin(runner->topology); // The thread may serve others next.
}

static void note_end(void *data, bool began) {
  Runner *runner = data;
  if (!began) note_failure(runner, NQ_ERROR_SYSTEM);
  pthread_mutex_lock(&runner->lock);
  runner->ended = true;
  pthread_cond_signal(&runner->needs_caller);
  pthread_mutex_unlock(&runner->lock);
}

// ---- A run from start to end ----

static void run_on_threads(Runner *runner) {
  bool is_pinned = pinning_of(runner->machine) != NQ_BIND_NONE;
  runner->topology = is_pinned ? topology_load() : NULL;
  Crew own = {0}, *crew = runner->machine->crew ? runner->machine->crew : &own;
  if ((is_pinned && !runner->topology) ||
      !crew_order(crew, (CrewOrder){runner->budget.threads, run_thread, note_end, runner}))
    note_end(runner, false);
  while (!ends_before_next_tick(runner)) tick(runner);
  crew_dismiss(&own);
  topology_free(runner->topology);
}

nq_status run_tasks(const Tasks *tasks, const MachineSettings *machine, Budget budget,
                    int *threads) {
  *threads = 0;
  if (budget_is_short(&budget)) return NQ_ERROR_MEMORY;
  Runner runner = {.tasks = tasks,
                   .machine = machine,
                   .budget = budget,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .has_room = PTHREAD_COND_INITIALIZER};
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&runner.needs_caller, &attributes);
  pthread_condattr_destroy(&attributes);
  link_init(&runner.results);
  workers_init(&runner.workers);

  if (budget.is_brief)
    run_thread(&runner, 0);
  else
    run_on_threads(&runner);
  collect_results(&runner);

  // After a stop, some results may still be waiting for an earlier one.
  for (Link *link = runner.results.next, *next; link != &runner.results; link = next) {
    next = link->next;
    free(link);
  }
  workers_release(&runner.workers);
  pthread_cond_destroy(&runner.needs_caller);
  pthread_cond_destroy(&runner.has_room);
  pthread_mutex_destroy(&runner.lock);
  *threads = runner.started;
  return runner.status;
}
