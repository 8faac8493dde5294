// A job counts some of a plan's units, each as one of the runner's tasks.
#ifndef NQ_COUNT_JOB_H
#define NQ_COUNT_JOB_H

#include "engine/engine.h"
#include "run/runner.h"

typedef struct {
  uint128 value;
  uint64_t unit;
  double seconds, cpu_seconds; // summed over all the threads that worked on it
} UnitResult;

typedef struct {
  uint64_t units;
  double cost; // as the plan predicts it
} Finished;

// Both are optional, and run on the calling thread.
typedef struct {
  // Gets each finished unit once, also when the job is stopped or fails.
  void (*collect)(void *context, const UnitResult *result);
  // Called before the first unit and then at every tick. False stops the job.
  bool (*watch)(void *context, Finished done);
  void *context;
} Observer;

typedef struct {
  const Plan *plan;
  bool recount;     // use the engine's second method
  uint128 *squares; // null, or where every unit's Counter.squares is added up
  Crew crew;
  TaskSource source;
  Observer observer;
  double tick_seconds; // 0: JOB_TICK_SECONDS
} Job;

#define JOB_TICK_SECONDS 0.05

typedef struct {
  uint128 sum; // of the finished units' values
  Finished done;
  int threads;   // really used: OpenMP may give fewer than asked, and only those start that pay
  Ration ration; // if it is short, the status is NQ_ERROR_MEMORY and nothing was counted
} Outcome;

// The outcome is filled in whatever the status.
typedef nq_status RunJob(const Job *job, Outcome *outcome);
RunJob run_job;
// What run_job would give the job, for a source that is not empty.
Ration job_ration(const Job *job);

static inline bool observer_allows(const Observer *observer, Finished done) {
  return !observer->watch || observer->watch(observer->context, done);
}

static inline const char *kernel_name_for(const Engine *engine, const Crew *crew) {
  return engine->uses_kernel ? crew_kernel(crew)->name : "none";
}

#endif
