#include "count/priority_sample.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/random.h"

enum { MOST_DRAWS = 1 << 16 }; // a larger plan gives a random part of its units

#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)
// No unit is free, whatever is predicted: each costs at least this share of the mean.
#define LEAST_COST 0.01

// The margin's factor where the sample sets no bound, as with a single unit.
#define WIDEST_FACTOR 20

static int by_cost(const void *left, const void *right) {
  const Draw *a = left, *b = right;
  return a->cost != b->cost ? ORDER(a->cost, b->cost) : ORDER(a->unit, b->unit);
}

static int by_key(const void *a, const void *b) {
  return ORDER(((const Draw *)a)->key, ((const Draw *)b)->key);
}

bool sample_init(Sample *sample, const Plan *plan, uint64_t seed) {
  size_t count = plan->units < MOST_DRAWS ? (size_t)plan->units : MOST_DRAWS;
  Draw *draws = calloc(count + 1, sizeof *draws);
  *sample = (Sample){.draws = draws, .count = count};
  if (!draws || !count) return draws;
  double least = LEAST_COST * plan->total_cost / (double)plan->units, raised = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t unit = shuffled(i, plan->units, seed);
    double cost = plan_unit_cost(plan, unit);
    draws[i] = (Draw){.unit = unit, .cost = fmax(cost, least), .seconds = -1};
    raised += draws[i].cost - cost;
  }
  qsort(draws, count, sizeof *draws, by_cost);
  sample->share = (double)count / (double)plan->units;
  sample->cost = plan->total_cost + raised / sample->share;
  sample->highest_cost = draws[count - 1].cost;
  uint64_t number = mix(~seed);
  for (size_t i = 0; i < count; i++, number += GOLDEN_STEP)
    draws[i].key = ldexp((double)number, -64) / draws[i].cost;
  qsort(draws, count, sizeof *draws, by_key);
  return true;
}

// What Student's t stays within 19 times in 20, by the series of Cornish and Fisher.
static double students_t(double freedom) {
  return NORMAL_QUANTILE +
         (2.372 + (2.823 + (2.556 + 1.589 / freedom) / freedom) / freedom) / freedom;
}

// The cost of the units not taken that a draw stands for, if the sample ended before `end_key`.
static double stands_for(const Sample *sample, const Draw *draw, double end_key) {
  double chance = fmin(draw->cost * end_key, 1) * sample->share;
  return draw->seconds < 0 ? 0 : draw->cost * (1 / chance - 1);
}

// The time that a unit takes for its cost, among those not taken.
typedef struct {
  double rate;
  double factor; // within which it holds 19 times in 20
} Rate;

static Rate rate_of(const Sample *sample, const Draw *end) {
  double end_key = end < sample->draws + sample->count ? end->key : INFINITY;
  double weight = 0, squares = 0, by_chance = 0, rate = 0, scatter = 0;
  for (const Draw *draw = sample->draws; draw < end; draw++) {
    double own = stands_for(sample, draw, end_key);
    weight += own;
    squares += own * own;
    by_chance += own > 0 ? draw->cost : 0;
    rate += own * draw->seconds / draw->cost;
  }
  if (rate <= 0) return (Rate){0};
  rate /= weight;
  for (const Draw *draw = sample->draws; draw < end; draw++)
    scatter += stands_for(sample, draw, end_key) * pow(draw->seconds / draw->cost / rate - 1, 2);
  double count = weight * weight / squares; // Kish's effective sample size
  if (count <= 1) return (Rate){rate, WIDEST_FACTOR};
  // The units not taken vary among themselves too, which tells when few are left.
  double error = sqrt(scatter / weight / (count - 1) * (1 + by_chance / weight));
  // Times have a long upper tail, so the interval is for the rate's logarithm.
  return (Rate){rate, fmin(exp(students_t(count - 1) * error), WIDEST_FACTOR)};
}

Projection sample_projection(const Sample *sample) {
  const Draw *end = sample->draws + sample->count;
  while (end[-1].seconds < 0) end--;
  double seconds = 0, cost = 0, longest = 0;
  size_t taken = 0;
  for (const Draw *draw = sample->draws; draw < end; draw++) {
    if (draw->seconds < 0) continue;
    taken++;
    seconds += draw->seconds;
    cost += draw->cost;
    longest = fmax(longest, draw->seconds);
  }
  if (taken == sample->count && sample->share == 1) return (Projection){seconds, 0, longest};
  Rate rate = rate_of(sample, end);
  if (rate.rate == 0) rate = (Rate){seconds / cost, WIDEST_FACTOR};
  double rest = rate.rate * fmax(sample->cost - cost, 0);
  double margin = rest * (rate.factor - 1);
  return (Projection){seconds + rest, margin > 0 ? margin / (seconds + rest) : 0,
                      fmax(longest, rate.rate * sample->highest_cost)};
}
