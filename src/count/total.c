#include "count/total.h"

#include "count/units.h"

typedef struct {
  Progress *progress;
  double cost;
} Watch;

static bool report_cost_done(void *data, Finished done) {
  const Watch *watch = data;
  return progress_report(watch->progress, share_done(done.cost, watch->cost));
}

nq_status count_all_units(Context *context, const Plan *plan, uint128 *sums, uint128 *total) {
  UnitQueue queue = {.units = plan->units, .shard = WHOLE_PLAN};
  Watch watch = {&context->progress, plan->total_cost};
  Job job = {.plan = plan,
             .sums = sums,
             .source = queue_source(&queue),
             .observer = {.watch = report_cost_done, .data = &watch}};
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  if (status != NQ_OK) return status;
  return outcome.done.units == plan->units ? plan_total(plan, outcome.sum, total) : NQ_ERROR_CHECK;
}

nq_status count_total(Context *context, Choice choice, const Problem *problem, uint128 *total) {
  Plan plan;
  nq_status status = plan_init(&plan, choice, problem);
  report_engine(context, plan.engine);
  if (status == NQ_OK) status = count_all_units(context, &plan, NULL, total);
  plan_release(&plan);
  return status;
}

nq_status count_symmetry(Context *context, int n, uint128 total, Symmetry *symmetry) {
  const Engine *const engines[] = {&half_turn_engine, &quarter_turn_engine};
  uint128 *const counts[] = {&symmetry->half_turn, &symmetry->quarter_turn};
  Problem board = problem_open_board(n);
  progress_stage(&context->progress, 0, 0); // short beside the total, so progress stands still
  for (int turn = 0; turn < 2; turn++) {
    Plan plan;
    nq_status status = plan_init(&plan, (Choice){.engine = engines[turn]}, &board);
    if (status == NQ_OK) status = count_all_units(context, &plan, NULL, counts[turn]);
    plan_release(&plan);
    if (status != NQ_OK) return status;
  }
  // Burnside's lemma. The four reflections fix no solution, except on the board of one square.
  uint128 fixed = symmetry->half_turn + 2 * symmetry->quarter_turn + (n == 1 ? 4 : 0);
  if (!wide_add(&fixed, total) || fixed % 8)
    return failure(context, NQ_ERROR_CHECK,
                   "the total %s is wrong: %s + %s + 2 * %s does not divide by 8",
                   decimal(total).text, decimal(total).text, decimal(symmetry->half_turn).text,
                   decimal(symmetry->quarter_turn).text);
  symmetry->unique = fixed / 8;
  return NQ_OK;
}
