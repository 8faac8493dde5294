#include "run/tally.h"

#include "run/units.h"
#include "run/wide.h"

bool tally_report(Tally *tally, double fraction) {
  if (fraction > tally->fraction) tally->fraction = fraction < 1 ? fraction : 1;
  return !tally->progress || tally->progress(tally->fraction, tally->context);
}

nq_status tally_run(Tally *tally, Job job, Outcome *outcome) {
  job.team = tally->team;
  nq_status status = tally->run(&job, outcome);
  if (outcome->threads > tally->threads) tally->threads = outcome->threads;
  return status;
}

// One plan's stretch of the whole count's progress.
typedef struct {
  Tally *tally;
  double start, length;
  uint64_t units;
} Stage;

static bool watch_stage(void *context, uint64_t done) {
  const Stage *stage = context;
  return tally_report(stage->tally,
                      stage->start + stage->length * (double)done / (double)stage->units);
}

static nq_status count_plan(Stage stage, const Plan *plan, uint128 *total) {
  UnitQueue queue = {.units = plan->units, .shard = WHOLE_PLAN};
  stage.units = plan->units;
  Job job = {.plan = plan,
             .source = queue_source(&queue),
             .observer = {.watch = watch_stage, .context = &stage}};
  Outcome outcome;
  nq_status status = tally_run(stage.tally, job, &outcome);
  if (status != NQ_OK) return status;
  return outcome.done == plan->units ? plan_total(plan, outcome.sum, total) : NQ_ERROR_CHECK;
}

static nq_status count_stage(Stage stage, const Engine *engine, const Problem *problem,
                             uint128 *total) {
  Plan plan;
  nq_status status = plan_open(&plan, engine, problem);
  if (status == NQ_OK) status = count_plan(stage, &plan, total);
  plan_close(&plan);
  return status;
}

nq_status tally_total(Tally *tally, const Engine *engine, const Problem *problem, uint128 *total) {
  tally->engine = engine ? engine : engine_fastest(problem);
  return count_stage((Stage){.tally = tally, .length = 1}, tally->engine, problem, total);
}

static Problem with_first_queen(Problem problem, int column) {
  problem_place(&problem, 0, column);
  return problem;
}

nq_status tally_columns(Tally *tally, const Engine *engine, const Problem *problem,
                        uint128 *columns, uint128 *total) {
  int n = problem->n, counted = problem_is_constrained(problem) ? n : (n + 1) / 2;
  for (int column = 0; column < counted; column++) {
    Problem part = with_first_queen(*problem, column);
    const Engine *chosen = engine ? engine : engine_fastest(&part);
    if (column == 0 || problem_allows(problem, 0, column)) tally->engine = chosen;
    Stage stage = {.tally = tally, .start = (double)column / counted, .length = 1.0 / counted};
    nq_status status = count_stage(stage, chosen, &part, &columns[column]);
    if (status != NQ_OK) return status;
  }
  for (int column = counted; column < n; column++) columns[column] = columns[n - 1 - column];
  *total = 0;
  for (int column = 0; column < n; column++)
    if (!wide_add(total, columns[column])) return NQ_ERROR_CHECK;
  return NQ_OK;
}

nq_status tally_symmetry(Tally *tally, int n, uint128 total, Symmetry *symmetry) {
  Problem board = problem_open_board(n);
  Stage stage = {.tally = tally}; // short beside the total, so progress stands still
  nq_status status = count_stage(stage, &half_turn_engine, &board, &symmetry->half_turn);
  if (status != NQ_OK) return status;
  status = count_stage(stage, &quarter_turn_engine, &board, &symmetry->quarter_turn);
  if (status != NQ_OK) return status;
  // Burnside's lemma. The four reflections fix no solution, except on the board of one square.
  uint128 fixed = symmetry->half_turn + 2 * symmetry->quarter_turn + (n == 1 ? 4 : 0);
  if (!wide_add(&fixed, total) || fixed % 8) return NQ_ERROR_CHECK;
  symmetry->unique = fixed / 8;
  return NQ_OK;
}
