#include "run/runner.h"

#include <omp.h>
#include <stdlib.h>

#include "base/clock.h"
#include "machine/headroom.h"
#include "machine/topology.h"

// Results may be large and come fast. Beyond this, workers wait for them to be collected.
enum { MOST_UNCOLLECTED_BYTES = MEBIBYTE };

// A result on its way from a worker to the calling thread.
typedef struct Result {
  struct Result *next;
  max_align_t bytes[];
} Result;

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
  // Tasks poll this in their inner loops, so it keeps clear of the cache lines that workers write.
  _Alignas(128) atomic_bool stop;
  const Tasks *tasks;
  const MachineSettings *machine;
  Topology *topology; // null unless workers are pinned
  int threads;

  _Alignas(128) _Atomic(Result *) results; // newest first
  atomic_size_t uncollected;               // their bytes
  Workers workers;
  atomic_int started;
  pthread_mutex_t lock;  // guards the rest
  pthread_cond_t ending; // or results to make room for
  bool ended;
  nq_status status;
} Runner;

// ---- The workers ----

static void note_failure(Runner *runner, nq_status status) {
  pthread_mutex_lock(&runner->lock);
  runner->status = status_worse(runner->status, status);
  pthread_mutex_unlock(&runner->lock);
  runner->stop = true;
}

static bool is_backed_up(const Runner *runner) {
  return runner->uncollected > MOST_UNCOLLECTED_BYTES;
}

static void hand_in(Runner *runner, Result *result) {
  runner->uncollected += runner->tasks->result_bytes;
  while (!atomic_compare_exchange_weak(&runner->results, &result->next, result)) continue;
  for (; is_backed_up(runner) && !runner->stop; sleep_seconds(0.0001))
    pthread_cond_signal(&runner->ending);
}

static nq_status work_on(Runner *runner, Worker *worker, uint64_t number) {
  const Tasks *tasks = runner->tasks;
  if (runner->stop) return NQ_STOPPED;
  if (!tasks->collect) return tasks->work(tasks->data, worker, number, NULL, &runner->stop);
  Result *result = calloc(1, sizeof *result + tasks->result_bytes);
  if (!result) return NQ_ERROR_MEMORY;
  nq_status status = tasks->work(tasks->data, worker, number, result->bytes, &runner->stop);
  if (status != NQ_OK)
    free(result);
  else
    hand_in(runner, result);
  return status;
}

static void take_tasks(Runner *runner, void *state) {
  const Tasks *tasks = runner->tasks;
  Worker worker;
  worker_init(&worker, &runner->workers, state);
  if (tasks->begin) tasks->begin(tasks->data, &worker, &runner->stop);
  nq_status status = NQ_OK;
  uint64_t number;
  while (status == NQ_OK && tasks->source.take(tasks->source.state, &runner->stop, &number))
    status = work_on(runner, &worker, number);
  if (status != NQ_OK) note_failure(runner, status);
  worker_finish(&worker);
  if (tasks->end) tasks->end(state);
}

static void run_thread(Runner *runner, int thread) {
  int place = runner->machine->peers.before * runner->threads + thread;
  bool placed =
      !runner->topology || topology_pin(runner->topology, pinning_of(runner->machine), place);
  void *state = calloc(1, runner->tasks->state_bytes + 1);
  runner->started++;
  if (placed && state)
    take_tasks(runner, state);
  else
    note_failure(runner, placed ? NQ_ERROR_MEMORY : NQ_ERROR_SYSTEM);
  free(state);
  if (runner->topology)
    topology_unpin(runner->topology); // LLVM's OpenMP lends its threads to others
}

// The workers have a first thread of their own. That leaves the caller free to watch and never
// pinned, and libgomp ends the others with that thread, so a child forked later does not hang.
static void *start_threads(void *argument) {
  Runner *runner = argument;
  void *reserve = headroom_reserve();
  if (reserve && threads_fit(runner->threads)) {
#pragma omp parallel num_threads(runner->threads)
    run_thread(runner, omp_get_thread_num());
  } else {
    note_failure(runner, NQ_ERROR_SYSTEM);
  }
  headroom_release(reserve);
  await_openmp_threads();
  pthread_mutex_lock(&runner->lock);
  runner->ended = true;
  pthread_cond_signal(&runner->ending);
  pthread_mutex_unlock(&runner->lock);
  return NULL;
}

// ---- The calling thread ----

static void collect_results(Runner *runner) {
  Result *oldest = NULL;
  for (Result *result = atomic_exchange(&runner->results, NULL), *next; result; result = next) {
    next = result->next;
    result->next = oldest;
    oldest = result;
  }
  for (Result *result = oldest, *next; result; result = next) {
    next = result->next;
    runner->tasks->collect(runner->tasks->data, result->bytes);
    free(result);
    runner->uncollected -= runner->tasks->result_bytes;
  }
}

static bool ends_within(Runner *runner, double seconds) {
  struct timespec deadline = timespec_of(wall_seconds() + seconds);
  pthread_mutex_lock(&runner->lock);
  while (!runner->ended && !is_backed_up(runner) &&
         pthread_cond_timedwait(&runner->ending, &runner->lock, &deadline) == 0)
    continue;
  bool ended = runner->ended;
  pthread_mutex_unlock(&runner->lock);
  return ended;
}

static nq_status watch_threads(Runner *runner) {
  pthread_t first;
  if (pthread_create(&first, NULL, start_threads, runner) != 0) return NQ_ERROR_SYSTEM;
  while (!ends_within(runner, runner->tasks->tick_seconds)) {
    collect_results(runner);
    if (!runner->stop && !runner->tasks->watch(runner->tasks->data)) runner->stop = true;
  }
  pthread_join(first, NULL);
  collect_results(runner);
  return runner->status;
}

nq_status run_tasks(const Tasks *tasks, const MachineSettings *machine, Budget budget,
                    int *threads) {
  *threads = 0;
  if (budget_is_short(&budget)) return NQ_ERROR_MEMORY;
  Runner runner = {.tasks = tasks,
                   .machine = machine,
                   .threads = budget.threads,
                   .lock = PTHREAD_MUTEX_INITIALIZER};
  if (pinning_of(machine) != NQ_BIND_NONE) {
    runner.topology = topology_load();
    if (!runner.topology) return NQ_ERROR_SYSTEM;
  }
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&runner.ending, &attributes);
  pthread_condattr_destroy(&attributes);
  workers_init(&runner.workers);
  nq_status status = watch_threads(&runner);
  workers_release(&runner.workers);
  pthread_cond_destroy(&runner.ending);
  pthread_mutex_destroy(&runner.lock);
  topology_free(runner.topology);
  *threads = runner.started;
  return status;
}
