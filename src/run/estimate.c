#include "run/estimate.h"

#include <math.h>

#include "run/clock.h"
#include "run/cpus.h"
#include "run/units.h"

enum { SAMPLE_SEED = 1850 };

// Two standard errors cover the sampling 19 times in 20. No sample shows how the machine's speed
// will drift, so that gets a fixed allowance.
#define STANDARD_ERRORS 2.0
#define DRIFT 0.05

typedef struct {
  Tally *tally;
  uint64_t units;
  double start, duration;
  _Atomic uint64_t next;
  double seconds, cpu_seconds, cpu_squares; // sums over the finished units
} Sample;

static double time_used(const Sample *sample) {
  return (wall_seconds() - sample->start) / sample->duration;
}

static bool take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Sample *sample = state;
  if (time_used(sample) >= 1 && atomic_load(&sample->next) > 0) return false;
  uint64_t position = atomic_fetch_add(&sample->next, 1);
  if (position >= sample->units) return false;
  *unit = shuffled(position, sample->units, SAMPLE_SEED);
  return true;
}

static void collect(void *context, const UnitResult *result) {
  Sample *sample = context;
  sample->seconds += result->seconds;
  sample->cpu_seconds += result->cpu_seconds;
  sample->cpu_squares += result->cpu_seconds * result->cpu_seconds;
}

static bool watch(void *context, uint64_t done) {
  Sample *sample = context;
  return tally_report(sample->tally, fmax(time_used(sample), (double)done / (double)sample->units));
}

static double margin(const Sample *sample, double size) {
  if (size < 2 && sample->units > 1) return 1;
  double mean = sample->cpu_seconds / size;
  double variance = fmax(sample->cpu_squares - size * mean * mean, 0) / fmax(size - 1, 1);
  double unsampled = 1 - size / (double)sample->units;
  return hypot(STANDARD_ERRORS * sqrt(variance * unsampled / size) / mean, DRIFT);
}

// How many CPUs the team really had, which is fewer than its threads on a busy or small machine.
static double cpus_obtained(const Sample *sample, int threads) {
  CpuLimits limits = cpu_limits();
  return fmin(threads * sample->cpu_seconds / sample->seconds, cpus_usable(&limits));
}

nq_status estimate_plan(Tally *tally, const Plan *plan, double seconds, Estimate *estimate) {
  Sample sample = {
      .tally = tally, .units = plan->units, .start = wall_seconds(), .duration = seconds};
  Job job = {
      .plan = plan, .source = {take, &sample, plan->units}, .observer = {collect, watch, &sample}};
  Outcome outcome;
  nq_status status = tally_run(tally, job, &outcome);
  *estimate = (Estimate){.sampled = outcome.done};
  if (status != NQ_OK || sample.cpu_seconds <= 0) return status;
  estimate->core_seconds = sample.cpu_seconds / (double)outcome.done * (double)plan->units;
  estimate->seconds = outcome.done == plan->units
                          ? wall_seconds() - sample.start
                          : estimate->core_seconds / cpus_obtained(&sample, outcome.threads);
  estimate->margin = margin(&sample, (double)outcome.done);
  return NQ_OK;
}
