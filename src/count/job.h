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
  double seconds, cpu_seconds; // summed over all the threads that worked on it
  const uint128 *sums;         // its square sums, if the job has any; valid while it is collected
  int cpu;                     // the one that finished it, as the system numbers them
} UnitResult;

typedef struct {
  uint64_t units;
  double cost; // as the plan predicts it
} Finished;

// Both are optional, and run on the calling thread.
typedef struct {
  // Gets each finished unit once, also when the job is stopped or fails.
  void (*collect)(void *data, const UnitResult *result);
  // Called before the first unit and then at every tick. False stops the job.
  bool (*watch)(void *data, Finished done);
  void *data;
} Observer;

#define SQUARES_SLOWDOWN 6.0 // about how many totals a count by square costs

typedef struct Job {
  const Plan *plan;
  bool recount;  // get the values by the engine's second method
  bool unshared; // no thread helps another, so that each value is the work of one thread
  uint128 *sums; // null, or where the units' square sums are added up
  bool is_brief; // It runs on the calling thread; see Demand. count_job() sets this.
  MachineSettings machine;
  TaskSource source;
  Observer observer;
  double tick_seconds; // 0: PROGRESS_SECONDS
} Job;

typedef struct Outcome {
  uint128 sum; // of the finished units' values
  Finished done;
  int threads;   // really used: OpenMP may give fewer than asked, and only those start that pay
  Budget budget; // if it is short, the status is NQ_ERROR_MEMORY and nothing was counted
} Outcome;

// Adds a finished unit to the outcome, and hands it to the observer. False on overflow.
bool job_collect(const Job *job, Outcome *outcome, const UnitResult *result, double cost);

// The outcome is filled in whatever the status.
typedef nq_status RunJob(const Job *job, Outcome *outcome);
RunJob run_job;
// What run_job would give the job, for a source that is not empty.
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
