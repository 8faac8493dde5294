#include "run/driver.h"

#include <math.h>

#include "base/wide.h"
#include "count/units.h"
#include "engine/registry.h"

double share_done(double done, double cost) { return cost > 0 ? fmin(done / cost, 1 - 1e-9) : 0; }

void driver_advance(Driver *driver, double fraction) {
  driver->fraction = fmax(driver->fraction, fmin(fraction, 1));
}

bool driver_report(Driver *driver, double fraction) {
  driver_advance(driver, fraction);
  return !driver->progress || driver->progress(driver->fraction, driver->context);
}

// Read once, or a later job would count what the earlier ones left mapped against itself.
const Crew *driver_crew(Driver *driver) {
  if (!driver->crew.memory.limits.machine) driver->crew.memory.limits = memory_limits();
  return &driver->crew;
}

void driver_note_run(Driver *driver, Ration ration, int threads) {
  driver->ration = ration;
  if (threads > driver->threads) driver->threads = threads;
}

nq_status driver_run(Driver *driver, Job job, Outcome *outcome) {
  job.crew = *driver_crew(driver);
  nq_status status = driver->run(&job, outcome);
  driver_note_run(driver, outcome->ration, outcome->threads);
  return status;
}

// One plan's stretch of the whole count's progress.
typedef struct {
  Driver *driver;
  double start, length;
  double cost;
  uint128 *squares; // see Job
} Stage;

static bool watch_stage(void *context, Finished done) {
  const Stage *stage = context;
  return driver_report(stage->driver,
                       stage->start + stage->length * share_done(done.cost, stage->cost));
}

static nq_status count_plan(Stage stage, const Plan *plan, uint128 *total) {
  UnitQueue queue = {.units = plan->units, .shard = WHOLE_PLAN};
  stage.cost = plan->total_cost;
  Job job = {.plan = plan,
             .squares = stage.squares,
             .source = queue_source(&queue),
             .observer = {.watch = watch_stage, .context = &stage}};
  Outcome outcome;
  nq_status status = driver_run(stage.driver, job, &outcome);
  if (status != NQ_OK) return status;
  return outcome.done.units == plan->units ? plan_total(plan, outcome.sum, total) : NQ_ERROR_CHECK;
}

static nq_status count_stage(Stage stage, Choice choice, const Problem *problem, uint128 *total) {
  Plan plan;
  nq_status status = plan_init(&plan, choice, problem);
  if (status == NQ_OK) status = count_plan(stage, &plan, total);
  plan_release(&plan);
  return status;
}

nq_status count_total(Driver *driver, Choice choice, const Problem *problem, uint128 *total) {
  if (!choice.engine) choice.engine = engine_fastest(problem);
  driver->engine = choice.engine;
  return count_stage((Stage){.driver = driver, .length = 1}, choice, problem, total);
}

nq_status count_weighted_squares(Driver *driver, const Plan *plan, uint128 *squares,
                                 uint128 *total) {
  return count_plan((Stage){.driver = driver, .length = 1, .squares = squares}, plan, total);
}

nq_status count_part(Driver *driver, Choice choice, const Problem *problem, int part, int parts,
                     uint128 *total) {
  Stage stage = {.driver = driver, .start = (double)part / parts, .length = 1.0 / parts};
  return count_stage(stage, choice, problem, total);
}

nq_status count_symmetry(Driver *driver, int n, uint128 total, Symmetry *symmetry) {
  Problem board = problem_open_board(n);
  Stage stage = {.driver = driver}; // short beside the total, so progress stands still
  nq_status status =
      count_stage(stage, (Choice){.engine = &half_turn_engine}, &board, &symmetry->half_turn);
  if (status != NQ_OK) return status;
  status =
      count_stage(stage, (Choice){.engine = &quarter_turn_engine}, &board, &symmetry->quarter_turn);
  if (status != NQ_OK) return status;
  // Burnside's lemma. The four reflections fix no solution, except on the board of one square.
  uint128 fixed = symmetry->half_turn + 2 * symmetry->quarter_turn + (n == 1 ? 4 : 0);
  if (!wide_add(&fixed, total) || fixed % 8) return NQ_ERROR_CHECK;
  symmetry->unique = fixed / 8;
  return NQ_OK;
}
