#include "run/runner.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/wide.h"
#include "run/cpus.h"
#include "run/headroom.h"
#include "run/topology.h"

// A result on its way from a worker to the calling thread.
typedef struct Letter {
  struct Letter *next;
  UnitResult result;
} Letter;

enum { CACHE_LINE = 128 };
static const double HEAD_START_SECONDS = 0.01;

typedef struct {
  const Job *job;
  Topology *topology; // null unless workers are pinned
  Ration ration;
  int cpus;
  // Engines poll this in their inner loops, so it keeps clear of what workers write.
  atomic_bool stop;
  char apart[CACHE_LINE];
  _Atomic uint64_t done;
  _Atomic double cost_done;
  _Atomic(Letter *) mail; // newest first

  pthread_mutex_t lock;  // guards the rest
  pthread_cond_t ending; // of a worker, or of the crew
  bool ended;
  nq_status status;
  Outcome outcome;
} Run;

// Where OpenMP places the threads, that is left to it. But it knows nothing of other processes, and
// would start each on the same CPU.
static nq_bind pinning_of(const Crew *crew) {
  if (!openmp_places_threads()) return crew->bind;
  return crew->share.others ? NQ_BIND_THREADS : NQ_BIND_NONE;
}

// ---- The workers ----

static nq_status count_and_post(Run *run, CountUnit *count, Counter *counter, uint64_t unit,
                                uint128 *value) {
  double start = wall_seconds(), cpu_start = thread_seconds();
  nq_status status = plan_count(run->job->plan, unit, count, counter, value);
  if (status != NQ_OK) return status;
  Letter *letter = malloc(sizeof *letter);
  if (!letter) return NQ_ERROR_MEMORY;
  double cpu_seconds = thread_seconds() - cpu_start;
  *letter = (Letter){.result = {*value, unit, wall_seconds() - start, cpu_seconds}};
  while (!atomic_compare_exchange_weak(&run->mail, &letter->next, letter)) continue;
  return NQ_OK;
}

static void add_finished(Run *run, double cost) {
  double before = atomic_load(&run->cost_done);
  while (!atomic_compare_exchange_weak(&run->cost_done, &before, before + cost)) continue;
  atomic_fetch_add(&run->done, 1);
}

static nq_status count_units(Run *run, Counter *counter, uint128 *sum) {
  const Job *job = run->job;
  CountUnit *count = job->recount ? job->plan->engine->recount : job->plan->engine->count;
  for (uint64_t unit; job->source.take(job->source.state, &run->stop, &unit);) {
    if (counter_stopped(counter)) return NQ_STOPPED;
    uint128 value = 0;
    nq_status status = job->observer.collect ? count_and_post(run, count, counter, unit, &value)
                                             : plan_count(job->plan, unit, count, counter, &value);
    if (status != NQ_OK) return status;
    if (!wide_add(sum, value)) return NQ_ERROR_CHECK;
    add_finished(run, plan_unit_cost(job->plan, unit));
  }
  return NQ_OK;
}

static size_t square_count(const Job *job) {
  return (size_t)job->plan->problem.n * (size_t)job->plan->problem.n;
}

static void sign_off(Run *run, nq_status status, uint128 sum, const uint128 *squares) {
  pthread_mutex_lock(&run->lock);
  for (size_t i = 0; squares && i < square_count(run->job); i++) run->job->squares[i] += squares[i];
  if (!wide_add(&run->outcome.sum, sum)) status = NQ_ERROR_CHECK;
  run->outcome.threads++;
  run->status = status_worse(run->status, status);
  if (run->status != NQ_OK) atomic_store(&run->stop, true);
  if (run->outcome.threads == 1) pthread_cond_broadcast(&run->ending);
  pthread_mutex_unlock(&run->lock);
}

// Each worker that takes a unit sets up tables of its own. So those beyond the number of CPUs would
// only slow a very short count down, and they wait to see whether this is one.
static void give_head_start(Run *run) {
  struct timespec deadline = timespec_of(wall_seconds() + HEAD_START_SECONDS);
  pthread_mutex_lock(&run->lock);
  while (!run->outcome.threads && pthread_cond_timedwait(&run->ending, &run->lock, &deadline) == 0)
    continue;
  pthread_mutex_unlock(&run->lock);
}

static void work(Run *run, int worker) {
  const Crew *crew = &run->job->crew;
  Counter counter = counter_for(run->job->plan, crew_kernel(crew), &run->stop);
  counter.budget = run->ration.budget;
  uint128 sum = 0;
  int place = crew->share.before * run->ration.threads + worker;
  bool ready = !run->topology || topology_pin(run->topology, pinning_of(crew), place);
  nq_status status = ready ? NQ_OK : NQ_ERROR_SYSTEM;
  if (run->job->squares) {
    counter.squares = calloc(square_count(run->job), sizeof *counter.squares);
    if (!counter.squares) status = NQ_ERROR_MEMORY;
  }
  if (worker >= run->cpus) give_head_start(run);
  if (status == NQ_OK) status = count_units(run, &counter, &sum);
  sign_off(run, status, sum, counter.squares);
  free(counter.squares);
  counter_release(&counter);
  if (run->topology) topology_unpin(run->topology); // LLVM's OpenMP lends its threads to others
}

// The crew has a first thread of its own. That leaves the caller free to watch and never pinned,
// and libgomp ends the crew with that thread, so a child forked later does not hang.
static void *lead_crew(void *argument) {
  Run *run = argument;
  void *reserve = headroom_reserve();
  bool fits = reserve && crew_fits(run->ration.threads);
  if (fits) {
#pragma omp parallel num_threads(run->ration.threads)
    work(run, omp_get_thread_num());
  }
  headroom_release(reserve);
  pthread_mutex_lock(&run->lock);
  if (!fits) run->status = NQ_ERROR_SYSTEM;
  run->ended = true;
  pthread_cond_signal(&run->ending);
  pthread_mutex_unlock(&run->lock);
  return NULL;
}

// ---- The calling thread ----

static void deliver_mail(Run *run) {
  const Observer *observer = &run->job->observer;
  Letter *oldest = NULL;
  for (Letter *letter = atomic_exchange(&run->mail, NULL), *next; letter; letter = next) {
    next = letter->next;
    letter->next = oldest;
    oldest = letter;
  }
  for (Letter *letter = oldest, *next; letter; letter = next) {
    next = letter->next;
    observer->collect(observer->context, &letter->result);
    free(letter);
  }
}

static Finished finished(Run *run) { return (Finished){run->done, run->cost_done}; }

static bool ends_within(Run *run, double seconds) {
  struct timespec deadline = timespec_of(wall_seconds() + seconds);
  pthread_mutex_lock(&run->lock);
  while (!run->ended && pthread_cond_timedwait(&run->ending, &run->lock, &deadline) == 0) continue;
  bool ended = run->ended;
  pthread_mutex_unlock(&run->lock);
  return ended;
}

static nq_status watch_crew(Run *run) {
  pthread_t leader;
  if (pthread_create(&leader, NULL, lead_crew, run) != 0) return NQ_ERROR_SYSTEM;
  const Job *job = run->job;
  while (!ends_within(run, job->tick_seconds > 0 ? job->tick_seconds : JOB_TICK_SECONDS)) {
    deliver_mail(run);
    if (!atomic_load(&run->stop) && !observer_allows(&job->observer, finished(run)))
      atomic_store(&run->stop, true);
  }
  pthread_join(leader, NULL);
  deliver_mail(run);
  run->outcome.done = finished(run);
  return run->status;
}

static nq_status run_crew(Run *run) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&run->ending, &attributes);
  pthread_condattr_destroy(&attributes);
  nq_status status = watch_crew(run);
  pthread_cond_destroy(&run->ending);
  pthread_mutex_destroy(&run->lock);
  return status;
}

static bool pins_threads(const Crew *crew) { return pinning_of(crew) != NQ_BIND_NONE; }

static int default_threads(const Crew *crew, Topology *topology) {
  CpuLimits limits = cpu_limits();
  if (topology) limits.affinity = topology_places(topology, pinning_of(crew));
  int own_cpus = cpus_usable(&limits) / (crew->share.others + 1);
  limits.affinity = own_cpus ? own_cpus : 1;
  int threads = cpus_default_threads(&limits);
  return threads < NQ_MAX_THREADS ? threads : NQ_MAX_THREADS;
}

static Ration ration_of(const Job *job, Topology *topology) {
  int threads = job->crew.threads ? job->crew.threads : default_threads(&job->crew, topology);
  if (threads > omp_get_thread_limit()) threads = omp_get_thread_limit();
  if ((uint64_t)threads > job->source.size) threads = (int)job->source.size;
  return ration_memory(job->crew.memory, job->plan, threads, job->crew.threads != 0);
}

int job_threads(const Job *job) {
  Topology *topology = pins_threads(&job->crew) ? topology_load() : NULL;
  int threads = ration_of(job, topology).threads;
  topology_free(topology);
  return threads;
}

nq_status run_job(const Job *job, Outcome *outcome) {
  *outcome = (Outcome){0};
  if (job->source.size == 0) return NQ_OK;
  if (!observer_allows(&job->observer, (Finished){0})) return NQ_STOPPED;
  Run run = {.job = job, .cpus = omp_get_num_procs(), .lock = PTHREAD_MUTEX_INITIALIZER};
  if (pins_threads(&job->crew)) {
    run.topology = topology_load();
    if (!run.topology) return NQ_ERROR_SYSTEM;
  }
  run.outcome.ration = run.ration = ration_of(job, run.topology);
  nq_status status = ration_is_short(&run.ration) ? NQ_ERROR_MEMORY : run_crew(&run);
  topology_free(run.topology);
  *outcome = run.outcome;
  return status;
}
