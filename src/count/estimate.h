// Predicts a count's time from a seeded random sample of its own units.
#ifndef NQ_COUNT_ESTIMATE_H
#define NQ_COUNT_ESTIMATE_H

#include "count/job.h"

typedef struct {
  // For how long to start units. 0: ten seconds, or up to a minute while few have been started.
  double seconds;
  double time_limit; // after which the caller will stop it, so that progress is true; 0: none
  uint64_t seed;
} Sampling;

// Lets the units that it started finish, since cutting them short would favour the quick ones. If
// it is stopped after some have finished, those give an estimate all the same.
nq_status estimate_plan(Context *context, const Plan *plan, Sampling sampling, nq_cost *estimate);

#endif
