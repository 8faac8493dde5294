#include "count/cost_sample.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/random.h"

// A larger plan is sampled from so many of its units, picked evenly at random.
enum { MOST_DRAWS = 1 << 16 };

// No unit is free, whatever is predicted, so each is charged this share of the mean cost on top.
#define EXTRA_COST 0.01

static int by_key(const void *a, const void *b) {
  return ORDER(((const Draw *)a)->key, ((const Draw *)b)->key);
}

// Sorting by exponential keys is the same as drawing in turn (Efraimidis and Spirakis).
bool sample_init(Sample *sample, const Plan *plan, uint64_t seed) {
  size_t count = plan->units < MOST_DRAWS ? (size_t)plan->units : MOST_DRAWS;
  Draw *draws = calloc(count + 1, sizeof *draws);
  *sample = (Sample){draws, count, (1 + EXTRA_COST) * plan->total_cost};
  if (!draws) return false;
  Generator generator = generator_for(seed, 0);
  for (size_t i = 0; i < count; i++) {
    uint64_t unit = shuffled(i, plan->units, seed);
    double cost = plan_unit_cost(plan, unit) + EXTRA_COST * plan->total_cost / (double)plan->units;
    draws[i] = (Draw){unit, cost, -log1p(-generate_fraction(&generator)) / cost, -1};
  }
  qsort(draws, count, sizeof *draws, by_key);
  return true;
}

// This is Des Raj's estimator. Each draw gives a guess of its own: the seconds of the draws before
// it, plus its ratio of seconds to cost times the cost that those left. The guesses are unbiased
// and uncorrelated, so their mean has the usual standard error.
Projection sample_projection(const Sample *sample) {
  double taken = 0, seconds = 0, cost_left = sample->cost, sum = 0, squares = 0, longest = 0;
  for (const Draw *draw = sample->draws; draw < sample->draws + sample->count; draw++) {
    if (draw->seconds < 0) continue;
    double guess = seconds + draw->seconds / draw->cost * fmax(cost_left, draw->cost);
    taken++;
    sum += guess;
    squares += guess * guess;
    seconds += draw->seconds;
    cost_left -= draw->cost;
    longest = fmax(longest, draw->seconds);
  }
  bool is_whole_plan = taken == (double)sample->count && sample->count < MOST_DRAWS;
  if (is_whole_plan) return (Projection){.seconds = seconds, .longest = longest};
  double mean = sum / taken;
  double variance = taken > 1 ? fmax(squares / taken - mean * mean, 0) / (taken - 1) : INFINITY;
  return (Projection){mean, variance, taken - 1, longest};
}

double projection_log_margin(Projection projection) {
  if (projection.variance == 0) return 0;
  // Student's t, by the series of Cornish and Fisher.
  double freedom = projection.freedom;
  double t =
      NORMAL_QUANTILE + (2.372 + (2.823 + (2.556 + 1.589 / freedom) / freedom) / freedom) / freedom;
  return t * sqrt(projection.variance) / projection.seconds;
}
