#include "count/stress/workload.h"

#include <math.h>

// A board's cheapest units need little memory. So a board will only do if this share of its units
// is short enough, which takes in some that need as much as any.
#define SHARE_TO_FIT 0.8

enum { SAMPLED_UNITS = 500 };

double predicted_seconds(const Plan *plan, double cost) {
  return plan->divisible_seconds * cost / plan->total_cost;
}

static double random_unit_cost(Workload *workload, uint64_t *unit) {
  *unit = generate_below(&workload->generator, workload->plan.units);
  return plan_unit_cost(&workload->plan, *unit);
}

// Sets `most_cost` to that of the dearest unit in a sample that is short enough, and returns the
// share of the sample that is.
static double fit_units(Workload *workload, double unit_seconds) {
  int fitting = 0;
  workload->most_cost = 0;
  for (int i = 0; i < SAMPLED_UNITS; i++) {
    double cost = random_unit_cost(workload, &(uint64_t){0});
    if (predicted_seconds(&workload->plan, cost) > unit_seconds) continue;
    fitting++;
    workload->most_cost = fmax(workload->most_cost, cost);
  }
  return (double)fitting / (double)SAMPLED_UNITS;
}

nq_status workload_init(Workload *workload, double unit_seconds) {
  for (int n = unit_seconds > 0 ? LARGEST_STRESSED_SIZE : SMALLEST_STRESSED_SIZE;; n--) {
    Problem board = problem_open_board(n);
    workload->generator = generator_for(0, 0);
    nq_status status = plan_init(&workload->plan, (Choice){0}, &board);
    if (status != NQ_OK) return status;
    if (fit_units(workload, n > SMALLEST_STRESSED_SIZE ? unit_seconds : INFINITY) >= SHARE_TO_FIT)
      return NQ_OK;
    plan_release(&workload->plan);
  }
}

// A unit's chance is in proportion to its cost, by rejection sampling. That is the chance of
// finding a campaign at work on it, and it passes over the units that have nothing to count.
uint64_t workload_draw(Workload *workload) {
  for (;;) {
    uint64_t unit;
    double cost = random_unit_cost(workload, &unit), most = workload->most_cost;
    if (cost <= most && cost >= most * generate_fraction(&workload->generator)) return unit;
  }
}
