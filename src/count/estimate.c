#include "count/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "count/cost_sample.h"
#include "machine/cpus.h"

enum { ENOUGH_UNITS = 30 };
static const double USUAL_SECONDS = 10, LONGEST_SECONDS = 60;

// A sample meets the machine at one speed, and cannot show how that will change. This is the
// standard deviation of the logarithm of one fixed count's time on a shared virtual machine, which
// scripts/check-estimates.py measures.
#define SPEED_SPREAD 0.1

typedef struct {
  Context *context;
  Sample sample;
  double start;
  double shortest, longest, limit; // seconds: for starting units, and for all
  _Atomic uint64_t started;
  size_t oldest;               // the first draw that has no time yet
  double seconds, cpu_seconds; // sums over the finished units
} Sampler;

static bool take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Sampler *sampler = state;
  uint64_t started = sampler->started;
  double allowed = started < ENOUGH_UNITS ? sampler->longest : sampler->shortest;
  if (started && wall_seconds() - sampler->start >= allowed) return false;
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

// The sample's error and the machine's change of speed are independent factors. Each keeps its own
// quantile, as in Banerjee's interval.
static double margin_of(Projection whole) {
  return expm1(hypot(projection_log_margin(whole), NORMAL_QUANTILE * SPEED_SPREAD));
}

static nq_cost scale_up(const Sampler *sampler, const Plan *plan, const Outcome *outcome) {
  nq_cost estimate = {.threads = sampler->context->report.threads,
                      .memory =
                          PROGRAM_BYTES + (size_t)outcome->threads * outcome->budget.thread_bytes,
                      .units = plan->units,
                      .sampled = outcome->done.units};
  if (sampler->cpu_seconds <= 0) return estimate;
  Projection whole = sample_projection(&sampler->sample);
  estimate.core_seconds = whole.seconds;
  double undivided = plan->divisible_seconds > 0 ? 0 : whole.longest;
  estimate.seconds =
      estimate.sampled == plan->units
          ? wall_seconds() - sampler->start
          : fmax(whole.seconds / cpus_obtained(sampler, outcome->threads), undivided);
  estimate.margin = margin_of(whole);
  return estimate;
}

nq_status estimate_plan(Context *context, const Plan *plan, Sampling sampling, nq_cost *estimate) {
  Sampler sampler = {.context = context,
                     .shortest = sampling.seconds > 0 ? sampling.seconds : USUAL_SECONDS,
                     .longest = sampling.seconds > 0 ? sampling.seconds : LONGEST_SECONDS,
                     .limit = sampling.time_limit > 0 ? sampling.time_limit : INFINITY};
  *estimate = (nq_cost){0};
  if (!sample_init(&sampler.sample, plan, sampling.seed)) return NQ_ERROR_MEMORY;
  sampler.start = wall_seconds();
  Job job = {.plan = plan,
             .source = {take, &sampler, sampler.sample.count},
             .observer = {collect, watch, &sampler}};
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  if (status <= NQ_STOPPED) *estimate = scale_up(&sampler, plan, &outcome);
  free(sampler.sample.draws);
  return status;
}
