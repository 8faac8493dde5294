// A sample of a plan's units that favours the costly ones, and what its times say of the whole
// plan.
//
// It is a priority sample (Duffield, Lund and Thorup): each unit draws a number between 0 and 1,
// and they are taken in the order of that number divided by their predicted cost. So it can end
// after any unit, and a unit's chance is in proportion to its cost. The numbers step by the golden
// ratio along the units in order of cost, which gives every band of cost its due share.
#ifndef NQ_COUNT_PRIORITY_SAMPLE_H
#define NQ_COUNT_PRIORITY_SAMPLE_H

#include "engine/plan.h"

#define NORMAL_QUANTILE 1.96 // the standard deviations that hold 19 cases in 20

typedef struct {
  uint64_t unit;
  double cost, key; // the order is by key
  double seconds;   // for the caller to fill in; negative until then
} Draw;

typedef struct {
  Draw *draws; // in the order to take them in
  size_t count;
  double share; // of the plan's units that are among them
  double cost;  // of the whole plan
  double highest_cost;
} Sample;

// False if there is no memory. The caller frees `draws`.
bool sample_init(Sample *sample, const Plan *plan, uint64_t seed);

typedef struct {
  double seconds; // of all the plan's units
  double margin;  // as a fraction of that, within which it lies 19 times in 20
  double longest; // the costliest unit's seconds
} Projection;

// From the draws that have their seconds, of which there is at least one.
Projection sample_projection(const Sample *sample);

#endif
