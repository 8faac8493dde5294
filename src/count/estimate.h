// Predicts a count's time from a seeded random sample of its own units.
#ifndef NQ_COUNT_ESTIMATE_H
#define NQ_COUNT_ESTIMATE_H

#include "count/job.h"

typedef struct {
  // For how long to start units. 0 is ten seconds, or longer while few have been started.
  double seconds;
  double time_limit; // The caller will stop it after this, so progress allows for that. 0 is none.
  uint64_t seed;
} Sampling;

// These let the units that they started finish, since cutting them short would favour the quick
// ones. If they are stopped, the finished units give an estimate all the same, provided that each
// plan has some. Otherwise `core_seconds` is 0.
nq_status estimate_count(Context *context, Choice choice, const Problem *problem, CountKind kind,
                         Sampling sampling, nq_cost *cost);
nq_status estimate_plan(Context *context, const Plan *plan, Sampling sampling, nq_cost *cost);

#endif
