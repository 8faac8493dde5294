#include "run/runner.h"

#include <omp.h>
#include <stdlib.h>

#include "base/clock.h"
#include "machine/headroom.h"
#include "machine/topology.h"

// A result on its way from a worker to the calling thread.
typedef struct Result {
  struct Result *next;
  max_align_t bytes[];
} Result;

typedef struct {
  // Tasks poll this in their inner loops, so it keeps clear of the cache lines that workers write.
  _Alignas(128) atomic_bool stop;
  const TaskRun *tasks;
  const Crew *crew;
  Topology *topology; // null unless workers are pinned
  int threads;

  _Alignas(128) _Atomic(Result *) results; // newest first
  Workers workers;
  atomic_int started;
  pthread_mutex_t lock; // guards the rest
  pthread_cond_t ending;
  bool ended;
  nq_status status;
} Run;

// ---- The workers ----

static void note_failure(Run *run, nq_status status) {
  pthread_mutex_lock(&run->lock);
  run->status = status_worse(run->status, status);
  pthread_mutex_unlock(&run->lock);
  run->stop = true;
}

static nq_status work_on(Run *run, Worker *worker, uint64_t number) {
  const TaskRun *tasks = run->tasks;
  if (run->stop) return NQ_STOPPED;
  if (!tasks->collect) return tasks->work(tasks->context, worker, number, NULL, &run->stop);
  Result *result = calloc(1, sizeof *result + tasks->result_bytes);
  if (!result) return NQ_ERROR_MEMORY;
  nq_status status = tasks->work(tasks->context, worker, number, result->bytes, &run->stop);
  if (status != NQ_OK)
    free(result);
  else
    while (!atomic_compare_exchange_weak(&run->results, &result->next, result)) continue;
  return status;
}

static void take_tasks(Run *run, void *scratch) {
  const TaskRun *tasks = run->tasks;
  Worker worker;
  worker_init(&worker, &run->workers, scratch);
  if (tasks->begin) tasks->begin(tasks->context, &worker, &run->stop);
  nq_status status = NQ_OK;
  uint64_t number;
  while (status == NQ_OK && tasks->source.take(tasks->source.state, &run->stop, &number))
    status = work_on(run, &worker, number);
  if (status != NQ_OK) note_failure(run, status);
  worker_finish(&worker);
  if (tasks->end) tasks->end(scratch);
}

static void run_thread(Run *run, int thread) {
  int place = run->crew->share.before * run->threads + thread;
  bool placed = !run->topology || topology_pin(run->topology, crew_pinning(run->crew), place);
  void *scratch = calloc(1, run->tasks->scratch_bytes + 1);
  run->started++;
  if (placed && scratch)
    take_tasks(run, scratch);
  else
    note_failure(run, placed ? NQ_ERROR_MEMORY : NQ_ERROR_SYSTEM);
  free(scratch);
  if (run->topology) topology_unpin(run->topology); // LLVM's OpenMP lends its threads to others
}

// The workers have a first thread of their own. That leaves the caller free to watch and never
// pinned, and libgomp ends the others with that thread, so a child forked later does not hang.
static void *start_threads(void *argument) {
  Run *run = argument;
  void *reserve = headroom_reserve();
  if (reserve && crew_fits(run->threads)) {
#pragma omp parallel num_threads(run->threads)
    run_thread(run, omp_get_thread_num());
  } else {
    note_failure(run, NQ_ERROR_SYSTEM);
  }
  headroom_release(reserve);
  pthread_mutex_lock(&run->lock);
  run->ended = true;
  pthread_cond_signal(&run->ending);
  pthread_mutex_unlock(&run->lock);
  return NULL;
}

// ---- The calling thread ----

static void collect_results(Run *run) {
  Result *oldest = NULL;
  for (Result *result = atomic_exchange(&run->results, NULL), *next; result; result = next) {
    next = result->next;
    result->next = oldest;
    oldest = result;
  }
  for (Result *result = oldest, *next; result; result = next) {
    next = result->next;
    run->tasks->collect(run->tasks->context, result->bytes);
    free(result);
  }
}

static bool ends_within(Run *run, double seconds) {
  struct timespec deadline = timespec_of(wall_seconds() + seconds);
  pthread_mutex_lock(&run->lock);
  while (!run->ended && pthread_cond_timedwait(&run->ending, &run->lock, &deadline) == 0) continue;
  bool ended = run->ended;
  pthread_mutex_unlock(&run->lock);
  return ended;
}

static nq_status watch_threads(Run *run) {
  pthread_t first;
  if (pthread_create(&first, NULL, start_threads, run) != 0) return NQ_ERROR_SYSTEM;
  while (!ends_within(run, run->tasks->tick_seconds)) {
    collect_results(run);
    if (!run->stop && !run->tasks->watch(run->tasks->context)) run->stop = true;
  }
  pthread_join(first, NULL);
  collect_results(run);
  return run->status;
}

nq_status run_on_threads(const TaskRun *tasks, const Crew *crew, Ration ration, int *threads) {
  *threads = 0;
  if (ration_is_short(&ration)) return NQ_ERROR_MEMORY;
  Run run = {
      .tasks = tasks, .crew = crew, .threads = ration.threads, .lock = PTHREAD_MUTEX_INITIALIZER};
  if (crew_pinning(crew) != NQ_BIND_NONE) {
    run.topology = topology_load();
    if (!run.topology) return NQ_ERROR_SYSTEM;
  }
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&run.ending, &attributes);
  pthread_condattr_destroy(&attributes);
  workers_init(&run.workers);
  nq_status status = watch_threads(&run);
  workers_release(&run.workers);
  pthread_cond_destroy(&run.ending);
  pthread_mutex_destroy(&run.lock);
  topology_free(run.topology);
  *threads = run.started;
  return status;
}
