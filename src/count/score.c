#include "count/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "count/units.h"

static void keep_value(void *context, const UnitResult *result) {
  ((Workload *)context)->values[result->unit] = result->value;
}

nq_status workload_init(Workload *workload, Driver *driver, const Plan *plan) {
  *workload = (Workload){.plan = plan, .values = calloc(plan->units, sizeof(uint128))};
  if (!workload->values) return NQ_ERROR_MEMORY;
  UnitQueue queue = {.units = plan->units, .shard = WHOLE_PLAN};
  Job job = {.plan = plan,
             .source = queue_source(&queue),
             .observer = {.collect = keep_value, .context = workload}};
  Outcome outcome;
  nq_status status = driver_run(driver, job, &outcome);
  return status == NQ_OK ? plan_total(plan, outcome.sum, &workload->total) : status;
}

typedef struct {
  double seconds;
  uint64_t times;
} UnitTime;

// The time goes in laps: one that warms the threads' memory up, and then the repeats.
typedef struct {
  Driver *driver;
  const Workload *workload;
  Score *score;
  _Atomic uint64_t next;
  double lap_seconds; // of all the threads together
  int lap;
  double spent;
  uint64_t finished, distinct; // units, in this lap
  UnitTime *units;
  double thread_rates[SCORE_REPEATS];
} Laps;

static bool take_next(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Laps *laps = state;
  *unit = atomic_fetch_add(&laps->next, 1) % laps->workload->plan->units;
  return true;
}

static void end_lap(Laps *laps) {
  uint64_t units = laps->workload->plan->units;
  double seconds = 0;
  for (uint64_t unit = 0; unit < units; unit++)
    seconds += laps->units[unit].seconds / (double)laps->units[unit].times;
  if (laps->lap) laps->thread_rates[laps->lap - 1] = (double)laps->workload->total / seconds;
  memset(laps->units, 0, units * sizeof *laps->units);
  laps->spent = 0;
  laps->finished = laps->distinct = 0;
  laps->lap++;
}

static void check_and_time(void *context, const UnitResult *result) {
  Laps *laps = context;
  Score *score = laps->score;
  score->checked++;
  if (result->value != laps->workload->values[result->unit] && !score->wrong) {
    score->wrong = true;
    score->wrong_unit = *result;
  }
  if (laps->lap > SCORE_REPEATS) return;
  UnitTime *time = &laps->units[result->unit];
  laps->distinct += !time->times++;
  laps->finished++;
  time->seconds += result->seconds;
  laps->spent += result->seconds;
  // Where threads outnumber the CPUs, the first to finish have waited least.
  if (laps->spent >= laps->lap_seconds && laps->distinct == laps->workload->plan->units &&
      laps->finished >= 2 * (uint64_t)score->threads)
    end_lap(laps);
}

static bool goes_on(void *context, Finished done) {
  (void)done;
  Laps *laps = context;
  double fraction = (laps->lap + fmin(laps->spent / laps->lap_seconds, 1)) / (1 + SCORE_REPEATS);
  return !laps->score->wrong && laps->lap <= SCORE_REPEATS && driver_report(laps->driver, fraction);
}

static int by_value(const void *one, const void *other) {
  double a = *(const double *)one, b = *(const double *)other;
  return (a > b) - (a < b);
}

nq_status measure_score(Driver *driver, const Workload *workload, double seconds, Score *score) {
  Laps laps = {driver, workload, score, .units = calloc(workload->plan->units, sizeof(UnitTime))};
  if (!laps.units) return NQ_ERROR_MEMORY;
  Job job = {.plan = workload->plan,
             .crew = driver->crew,
             .source = {take_next, &laps, UINT64_MAX},
             .observer = {check_and_time, goes_on, &laps}};
  *score = (Score){.threads = job_ration(&job).threads};
  laps.lap_seconds = seconds * score->threads / (1 + SCORE_REPEATS);
  Outcome outcome;
  nq_status status = driver_run(driver, job, &outcome);
  free(laps.units);
  if (score->wrong) return NQ_ERROR_CHECK;
  if (status != NQ_STOPPED || laps.lap <= SCORE_REPEATS) return status;
  double *rates = laps.thread_rates;
  qsort(rates, SCORE_REPEATS, sizeof *rates, by_value);
  score->threads = outcome.threads;
  score->rate = outcome.threads * rates[SCORE_REPEATS / 2];
  score->spread = (rates[SCORE_REPEATS - 1] - rates[0]) / rates[SCORE_REPEATS / 2];
  return NQ_OK;
}

int thread_ladder(TopologySummary machine, int usable_cpus, int ladder[MAX_LADDER]) {
  int all = usable_cpus < NQ_MAX_THREADS ? usable_cpus : NQ_MAX_THREADS;
  int cores = machine.cores > 0 && machine.cores < all ? machine.cores : all, count = 0;
  const int wanted[] = {1, cores / 8, cores / 4, cores / 2, cores, all};
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
    if (wanted[i] > (count ? ladder[count - 1] : 0)) ladder[count++] = wanted[i];
  return count;
}
