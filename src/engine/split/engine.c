// This is the colour split's entry in the table of engines. Queens on light and on dark squares
// never share a diagonal, so it counts each colour's placements separately, and multiplies them.
// docs/internals/method.md explains it.
#include <math.h>

#include "engine/split/audit/recount.h"
#include "engine/split/count.h"
#include "engine/split/tuning.h"
#include "engine/split/workspace.h"

static nq_status prepare(Plan *plan) {
  SplitBoard board = split_board_of(&plan->problem);
  plan->least_bytes = least_bytes_for(&board);
  plan->most_bytes = most_bytes_for(&board);
  plan->helper_bytes = helper_bytes_for(&board);
  // Costs are in nanoseconds. A plan that predicts none gets all the threads that are asked for.
  plan->divisible_seconds = plan->rules->cost ? plan->total_cost * 1e-9 : INFINITY;
  return NQ_OK;
}

// These ratios of a recount's time to a count's were measured. The count's large pools widen the
// gap.
static double recount_slowdown(const Plan *plan) { return plan->problem.n <= 25 ? 12 : 15; }

const Engine split_engine = {
    .name = "split",
    .max_size = 2 * HALF_MAX,
    .uses_kernel = true,
    .prepare = prepare,
    .count = split_count,
    .recount = split_recount,
    .recount_slowdown = recount_slowdown,
    .release_workspace = workspace_release,
};
