// Which board a stress test counts, and which of its units. All of it goes by the default plan's
// predicted costs, so it follows whatever plan a campaign would get.
#ifndef NQ_COUNT_STRESS_WORKLOAD_H
#define NQ_COUNT_STRESS_WORKLOAD_H

#include "base/random.h"
#include "engine/choice.h"

// The smallest board's units take milliseconds, and the largest is that of the longest campaigns.
enum { SMALLEST_STRESSED_SIZE = 18, LARGEST_STRESSED_SIZE = 30 };

typedef struct {
  Plan plan;
  double most_cost; // of a unit that is drawn
  Generator generator;
} Workload;

// Takes the largest board on which most units are predicted to take no longer than this, or else
// the smallest. Whatever the status, the caller releases its plan.
nq_status workload_init(Workload *workload, double unit_seconds);

// A random unit that is short enough. Every run on the same workload draws the same ones.
uint64_t workload_draw(Workload *workload);

// What the plan predicts that work of this cost takes on one thread.
double predicted_seconds(const Plan *plan, double cost);

#endif
