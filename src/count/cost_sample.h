// A random sample of a plan's units, and what their times say about the whole plan.
//
// Each draw picks one of the units not yet drawn, with a chance in proportion to its predicted
// cost. So the sample can end after any unit, and a small plan is in the end counted whole.
#ifndef NQ_COUNT_COST_SAMPLE_H
#define NQ_COUNT_COST_SAMPLE_H

#include "engine/plan.h"

typedef struct {
  uint64_t unit;
  double cost;
  double key;     // The draws are in the order of this.
  double seconds; // The caller fills this in. It is negative until then.
} Draw;

typedef struct {
  Draw *draws; // in the order to take them in
  size_t count;
  double cost; // of the whole plan
} Sample;

// Returns false if there is no memory. The caller frees `draws`.
bool sample_init(Sample *sample, const Plan *plan, uint64_t seed);

typedef struct {
  double seconds;  // that all the plan's units would take
  double variance; // of that figure
  double freedom;  // the degrees of freedom behind the variance
  double longest;  // the seconds of the slowest unit in the sample
} Projection;

// Uses the draws that have their seconds. There must be at least one.
Projection sample_projection(const Sample *sample);

// The half-width of the 95% confidence interval, for the logarithm of the seconds. The logarithm
// suits times, which have a long upper tail.
double projection_log_margin(Projection projection);

#define NORMAL_QUANTILE 1.96 // the standard deviations in a 95% confidence interval

#endif
