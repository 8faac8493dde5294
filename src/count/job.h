// A job counts some of a plan's units, each as one of the runner's tasks.
#ifndef NQ_COUNT_JOB_H
#define NQ_COUNT_JOB_H

#include "count/square_sums.h"
#include "engine/choice.h"
#include "run/context.h"
#include "run/runner.h"

typedef struct {
  uint128 value;
  uint64_t unit;
  double seconds, cpu_seconds; // These are sums over all the threads that worked on it.
  const uint128 *sums;         // The square sums, if any, last only while the unit is collected.
  int cpu;                     // This CPU finished the unit. The number is the system's.
} UnitResult;

typedef struct {
  uint64_t units;
  double cost; // This is the plan's prediction for those units.
} Finished;

// Both functions are optional, and run on the calling thread.
typedef struct {
  // This gets each finished unit once, also when the job is stopped or fails.
  void (*collect)(void *data, const UnitResult *result);
  // This is called before the first unit and then at every tick. Returning false stops the job.
  bool (*watch)(void *data, Finished done);
  void *data;
} Observer;

#define SQUARES_SLOWDOWN 6.0 // A count by square takes about this many times as long.

typedef struct Job {
  const Plan *plan;
  bool recount;  // The values come from the engine's second method.
  bool unshared; // No thread helps another, so that each value is the work of one thread.
  uint128 *sums; // If this is not null, the units' square sums are added up in it.
  bool is_brief; // It runs on the calling thread; see Demand. count_job() sets this.
  MachineSettings machine;
  TaskSource source;
  Observer observer;
  double tick_seconds; // Zero stands for PROGRESS_SECONDS.
} Job;

typedef struct Outcome {
  uint128 sum; // This adds up the values of the finished units.
  Finished done;
  int threads;   // So many ran. OpenMP may give fewer than asked, and a short job starts fewer.
  Budget budget; // If this is too small, the status is NQ_ERROR_MEMORY and nothing was counted.
} Outcome;

// Adds a finished unit to the outcome, and hands it to the observer. Overflow gives false.
bool job_collect(const Job *job, Outcome *outcome, const UnitResult *result, double cost);

// The outcome is filled in whatever the status.
typedef nq_status RunJob(const Job *job, Outcome *outcome);
RunJob run_job;
// Gives the budget that run_job would use. The job's source must not be empty.
Budget job_budget(const Job *job);

// Runs a job with the context's settings, and on its other processes if it has any.
nq_status count_job(Context *context, Job job, Outcome *outcome);
// Names the engine, and the kernel that it gets, in the context's report.
void report_engine(Context *context, const Engine *engine);

static inline bool observer_allows(const Observer *observer, Finished done) {
  return !observer->watch || observer->watch(observer->data, done);
}

static inline const char *kernel_name_for(const Engine *engine, const MachineSettings *machine) {
  return engine->uses_kernel ? kernel_of(machine)->name : "none";
}

#endif
