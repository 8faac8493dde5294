#include "count/estimate.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "count/cost_sample.h"
#include "count/squares.h"
#include "machine/cpus.h"

// By default, units are started for the usual time, and for up to the longest time while there are
// not enough. The fewest are started however long they take, since fewer give no useful margin.
enum { FEWEST_UNITS = 6, ENOUGH_UNITS = 30 };
static const double USUAL_SECONDS = 10, LONGEST_SECONDS = 60;

// A sample meets the machine at one speed, and cannot show how that will change. This is the
// standard deviation of the logarithm of one fixed count's time on a shared virtual machine, which
// scripts/check-estimates.py measures.
#define SPEED_SPREAD 0.1

typedef struct {
  Context *context;
  Sample sample;
  double start;
  double shortest, longest; // the seconds for which to start units
  double limit;             // the seconds after which the caller stops it
  uint64_t fewest;          // the units to start in any case
  _Atomic uint64_t started;
  size_t oldest;               // the first draw that has no time yet
  double seconds, cpu_seconds; // sums over the finished units
} Sampler;

static bool take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Sampler *sampler = state;
  uint64_t started = sampler->started;
  double allowed = started < ENOUGH_UNITS ? sampler->longest : sampler->shortest;
  if (started >= sampler->fewest && wall_seconds() - sampler->start >= allowed) return false;
  uint64_t position = atomic_fetch_add(&sampler->started, 1);
  if (position >= sampler->sample.count) return false;
  *unit = sampler->sample.draws[position].unit;
  return true;
}

static void collect(void *data, const UnitResult *result) {
  Sampler *sampler = data;
  Draw *draws = sampler->sample.draws, *draw = &draws[sampler->oldest];
  while (draw->unit != result->unit) draw++;
  draw->seconds = result->cpu_seconds;
  while (sampler->oldest < sampler->sample.count && draws[sampler->oldest].seconds >= 0)
    sampler->oldest++;
  sampler->seconds += result->seconds;
  sampler->cpu_seconds += result->cpu_seconds;
}

// The last units are started when the time is up, and then take as long as the others did. Until
// one has finished, they are taken to need as long as has passed.
static double expected_seconds(const Sampler *sampler, Finished done, double elapsed) {
  double unit = done.units ? sampler->seconds / (double)done.units : elapsed;
  double at_work = fmax((double)(sampler->started - done.units), 1);
  double last_start =
      fmin(fmax(unit * (double)ENOUGH_UNITS / at_work, sampler->shortest), sampler->longest);
  last_start = fmax(last_start, unit * (double)(sampler->fewest - 1) / at_work);
  return fmin(fmax(last_start + unit, elapsed + unit / 2), sampler->limit);
}

static bool watch(void *data, Finished done) {
  const Sampler *sampler = data;
  double elapsed = wall_seconds() - sampler->start;
  return progress_report(&sampler->context->progress,
                         fmax(share_done(elapsed, expected_seconds(sampler, done, elapsed)),
                              share_done(done.cost, sampler->sample.cost)));
}

// How many CPUs the threads really had, which is fewer than one each on a busy or small machine.
static double cpus_obtained(const Sampler *sampler, int threads) {
  CpuLimits limits = cpu_limits();
  return fmin(threads * sampler->cpu_seconds / sampler->seconds, cpus_usable(&limits));
}

// A count is one plan, or one for each column. This adds up what their samples say.
typedef struct {
  Context *context;
  Sampling sampling;
  int plans; // They divide the sampling time evenly.
  bool by_square;
  nq_cost cost;
  Projection whole;
  int covered; // the plans that have their part in the sums
} Estimate;

static Sampler sampler_for(const Estimate *estimate) {
  double given = estimate->sampling.seconds, limit = estimate->sampling.time_limit;
  int plans = estimate->plans;
  return (Sampler){.context = estimate->context,
                   .shortest = (given > 0 ? given : USUAL_SECONDS) / plans,
                   .longest = (given > 0 ? given : LONGEST_SECONDS) / plans,
                   .limit = (limit > 0 ? limit : INFINITY) / plans,
                   // Each plan needs two units for a variance.
                   .fewest = given > 0 ? 1 : (uint64_t)MAX(FEWEST_UNITS / plans, 2)};
}

static void add_sample(Estimate *estimate, const Sampler *sampler, const Plan *plan,
                       const Outcome *outcome) {
  nq_cost *cost = &estimate->cost;
  const Budget *budget = &outcome->budget;
  size_t memory = PROGRAM_BYTES + (size_t)tasks_in_hand(budget) * budget->thread_bytes +
                  (size_t)budget->helpers * budget->helper_bytes;
  cost->memory = MAX(cost->memory, memory);
  cost->units += plan->units;
  cost->sampled += outcome->done.units;
  estimate->covered += outcome->done.units || !plan->units;
  if (sampler->cpu_seconds <= 0) return;
  Projection part = sample_projection(&sampler->sample);
  estimate->whole.seconds += part.seconds;
  estimate->whole.variance += part.variance;
  estimate->whole.freedom += part.freedom;
  double undivided = plan->divisible_seconds > 0 ? 0 : part.longest;
  cost->seconds += outcome->done.units == plan->units
                       ? wall_seconds() - sampler->start
                       : fmax(part.seconds / cpus_obtained(sampler, outcome->threads), undivided);
}

static nq_status sample_plan(Estimate *estimate, const Plan *plan) {
  Sampler sampler = sampler_for(estimate);
  if (!sample_init(&sampler.sample, plan, estimate->sampling.seed)) return NQ_ERROR_MEMORY;
  Job job = {.plan = plan,
             .source = {take, &sampler, sampler.sample.count},
             .observer = {collect, watch, &sampler}};
  if (estimate->by_square)
    job.sums = calloc(square_sum_count(&plan->problem) + 1, sizeof *job.sums);
  Outcome outcome;
  sampler.start = wall_seconds();
  nq_status status = estimate->by_square && !job.sums ? NQ_ERROR_MEMORY
                                                      : count_job(estimate->context, job, &outcome);
  if (status <= NQ_STOPPED) add_sample(estimate, &sampler, plan, &outcome);
  free(job.sums);
  free(sampler.sample.draws);
  return status;
}

static nq_cost cost_of(const Estimate *estimate) {
  nq_cost cost = estimate->cost;
  cost.threads = estimate->context->report.threads;
  if (estimate->covered < estimate->plans || estimate->whole.seconds <= 0) return cost;
  cost.core_seconds = estimate->whole.seconds;
  // The sample's error and the machine's change of speed are independent factors. Each keeps its
  // own quantile, as in Banerjee's interval.
  cost.margin =
      expm1(hypot(projection_log_margin(estimate->whole), NORMAL_QUANTILE * SPEED_SPREAD));
  return cost;
}

nq_status estimate_plan(Context *context, const Plan *plan, Sampling sampling, nq_cost *cost) {
  Estimate estimate = {.context = context, .sampling = sampling, .plans = 1};
  nq_status status = sample_plan(&estimate, plan);
  *cost = cost_of(&estimate);
  return status;
}

nq_status estimate_count(Context *context, Choice choice, const Problem *problem, CountKind kind,
                         Sampling sampling, nq_cost *cost) {
  bool each_column = kind == COUNT_BY_COLUMN && counts_each_column(choice, problem);
  Estimate estimate = {.context = context,
                       .sampling = sampling,
                       .plans = each_column ? distinct_columns(problem) : 1,
                       .by_square = kind_has_squares(kind) && !each_column};
  nq_status status = NQ_OK;
  for (int index = 0; status == NQ_OK && index < estimate.plans; index++) {
    Problem part = *problem;
    if (each_column) problem_place(&part, 0, index);
    progress_stage(&context->progress, (double)index / estimate.plans,
                   (index + 1.0) / estimate.plans);
    Plan plan;
    status = plan_build(&plan, choice_for_count(choice, &part, estimate.by_square), &part);
    if (index == 0 || problem_allows(problem, 0, index)) report_engine(context, plan.engine);
    if (status == NQ_OK) status = sample_plan(&estimate, &plan);
    plan_release(&plan);
  }
  *cost = cost_of(&estimate);
  return status;
}
