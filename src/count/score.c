#include "count/score.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "count/published.h"
#include "count/units.h"

// A plan, with the value that each of its units must have.
typedef struct {
  const Plan *plan;
  uint128 total, *values;
} Workload;

static void keep_value(void *workload, const UnitResult *result) {
  ((Workload *)workload)->values[result->unit] = result->value;
}

// The values are vouched for by their total, which is published.
static nq_status learn_values(Context *context, Workload *workload) {
  const Plan *plan = workload->plan;
  UnitQueue queue = {.units = plan->units, .shard = WHOLE_PLAN};
  Job job = {.plan = plan,
             .source = queue_source(&queue),
             .observer = {.collect = keep_value, .data = workload}};
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  if (status == NQ_OK) status = plan_total(plan, outcome.sum, &workload->total);
  if (status != NQ_OK) return status;
  return agrees_with_published(context, NQ_SEQUENCE_TOTAL, plan->problem.n, workload->total,
                               "the workload")
             ? NQ_OK
             : NQ_ERROR_CHECK;
}

typedef struct {
  double seconds;
  uint64_t times;
} UnitTime;

// The time goes in laps: one that warms the threads' memory up, and then the repeats.
typedef struct {
  Context *context;
  const Workload *workload;
  Score *score;
  nq_status status;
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

static void check_and_time(void *data, const UnitResult *result) {
  Laps *laps = data;
  Score *score = laps->score;
  score->checked++;
  uint128 expected = laps->workload->values[result->unit];
  if (result->value != expected && laps->status == NQ_OK)
    laps->status = failure(laps->context, NQ_ERROR_CHECK,
                           "with %d thread%s, unit %" PRIu64
                           " came to %s and not %s; this machine or build is unsound",
                           score->threads, plural(score->threads), result->unit,
                           decimal(result->value).text, decimal(expected).text);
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

static bool goes_on(void *data, Finished done) {
  (void)done;
  Laps *laps = data;
  double fraction = (laps->lap + fmin(laps->spent / laps->lap_seconds, 1)) / (1 + SCORE_REPEATS);
  return laps->status == NQ_OK && laps->lap <= SCORE_REPEATS &&
         progress_report(&laps->context->progress, fraction);
}

static int by_value(const void *one, const void *other) {
  return ORDER(*(const double *)one, *(const double *)other);
}

static nq_status run_laps(Context *context, const Workload *workload, double seconds,
                          Score *score) {
  Laps laps = {context, workload, score, .units = calloc(workload->plan->units, sizeof(UnitTime))};
  if (!laps.units) return NQ_ERROR_MEMORY;
  Job job = {.plan = workload->plan,
             .machine = context->machine,
             .source = {take_next, &laps, UINT64_MAX},
             .observer = {check_and_time, goes_on, &laps}};
  *score = (Score){.threads = job_budget(&job).threads};
  laps.lap_seconds = seconds * score->threads / (1 + SCORE_REPEATS);
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  free(laps.units);
  if (laps.status != NQ_OK) return laps.status;
  if (status != NQ_STOPPED || laps.lap <= SCORE_REPEATS) return status;
  double *rates = laps.thread_rates;
  qsort(rates, SCORE_REPEATS, sizeof *rates, by_value);
  score->threads = outcome.threads;
  score->rate = outcome.threads * rates[SCORE_REPEATS / 2];
  score->spread = (rates[SCORE_REPEATS - 1] - rates[0]) / rates[SCORE_REPEATS / 2];
  return NQ_OK;
}

nq_status measure_score(Context *context, const Plan *plan, double seconds, Score *score) {
  Workload workload = {.plan = plan, .values = calloc(plan->units, sizeof(uint128))};
  nq_status status = workload.values ? learn_values(context, &workload) : NQ_ERROR_MEMORY;
  if (status == NQ_OK) status = run_laps(context, &workload, seconds, score);
  free(workload.values);
  return status;
}

int default_thread_counts(TopologySummary machine, int usable_cpus, int counts[MAX_THREAD_COUNTS]) {
  int all = usable_cpus < NQ_MAX_THREADS ? usable_cpus : NQ_MAX_THREADS;
  int cores = machine.cores > 0 && machine.cores < all ? machine.cores : all, count = 0;
  const int wanted[] = {1, cores / 8, cores / 4, cores / 2, cores, all};
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
    if (wanted[i] > (count ? counts[count - 1] : 0)) counts[count++] = wanted[i];
  return count;
}
