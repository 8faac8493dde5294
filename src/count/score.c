#include "count/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/list.h"
#include "count/stability.h"

#define SHORTEST_INTERVAL 1.0
#define LONGEST_INTERVAL 60.0

typedef struct {
  double seconds;
  uint64_t times;
} UnitTime;

// A stretch of time that gives one rate.
typedef struct {
  double length, spent;        // in seconds of all the threads together
  uint64_t finished, distinct; // units
  UnitTime *units;
} Lap;

// The score's laps are one that warms the threads' memory up, and then the repeats. The intervals
// run beside them.
typedef struct {
  Stability stability;
  Scoring scoring;
  Score *score;
  _Atomic uint64_t next;
  double start;
  Lap lap, interval;
  int laps_done;
  double thread_rates[SCORE_REPEATS];
} Scorer;

// Gives one thread's rate if this result ends the lap, which then starts again. Otherwise 0.
static double add_to_lap(const Scorer *scorer, Lap *lap, const UnitResult *result) {
  const Plan *plan = scorer->stability.plan;
  lap->distinct += !lap->units[result->unit].times++;
  lap->units[result->unit].seconds += result->seconds;
  lap->finished++;
  lap->spent += result->seconds;
  // Where threads outnumber the CPUs, the first to finish have waited least.
  if (lap->spent < lap->length || lap->distinct < plan->units ||
      lap->finished < 2 * (uint64_t)scorer->score->threads)
    return 0;
  double seconds = 0;
  for (uint64_t unit = 0; unit < plan->units; unit++)
    seconds += lap->units[unit].seconds / (double)lap->units[unit].times;
  memset(lap->units, 0, plan->units * sizeof *lap->units);
  *lap = (Lap){lap->length, .units = lap->units};
  return (double)scorer->stability.sum / (double)plan->rules->divisor / seconds;
}

static bool take_next(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Scorer *scorer = state;
  *unit = atomic_fetch_add(&scorer->next, 1) % scorer->stability.plan->units;
  return true;
}

static void check_and_time(void *data, const UnitResult *result) {
  Scorer *scorer = data;
  const Scoring *scoring = &scorer->scoring;
  stability_add(&scorer->stability, result);
  scorer->score->checked++;
  double rate = add_to_lap(scorer, &scorer->interval, result) * scorer->score->threads;
  if (rate > 0 && scoring->follow)
    scoring->follow(scoring->data, wall_seconds() - scorer->start, rate);
  if (scorer->laps_done > SCORE_REPEATS) return;
  rate = add_to_lap(scorer, &scorer->lap, result);
  if (rate == 0) return;
  if (scorer->laps_done) scorer->thread_rates[scorer->laps_done - 1] = rate;
  scorer->laps_done++;
}

static bool goes_on(void *data, Finished done) {
  (void)done;
  Scorer *scorer = data;
  double laps = scorer->laps_done + fmin(scorer->lap.spent / scorer->lap.length, 1);
  return !stability_has_fault(&scorer->stability) && scorer->laps_done <= SCORE_REPEATS &&
         progress_report(&scorer->stability.context->progress, laps / (1 + SCORE_REPEATS));
}

static int by_value(const void *one, const void *other) {
  return ORDER(*(const double *)one, *(const double *)other);
}

// The units never run out, so no thread helps another, and each unit is one CPU's work.
static nq_status run_laps(Context *context, Scorer *scorer) {
  Score *score = scorer->score;
  Job job = {.plan = scorer->stability.plan,
             .machine = *context_machine(context),
             .source = {take_next, scorer, UINT64_MAX},
             .observer = {check_and_time, goes_on, scorer}};
  *score = (Score){.threads = job_budget(&job).threads};
  double seconds = scorer->scoring.seconds;
  scorer->lap.length = score->threads * seconds / (1 + SCORE_REPEATS);
  scorer->interval.length =
      score->threads * fmin(fmax(seconds / 10, SHORTEST_INTERVAL), LONGEST_INTERVAL);
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  if (stability_has_fault(&scorer->stability)) return stability_failure(&scorer->stability);
  if (status != NQ_STOPPED || scorer->laps_done <= SCORE_REPEATS) return status;
  double *rates = scorer->thread_rates;
  qsort(rates, SCORE_REPEATS, sizeof *rates, by_value);
  score->threads = outcome.threads;
  score->rate = outcome.threads * rates[SCORE_REPEATS / 2];
  score->spread = (rates[SCORE_REPEATS - 1] - rates[0]) / rates[SCORE_REPEATS / 2];
  return NQ_OK;
}

nq_status measure_score(Context *context, const Plan *plan, Scoring scoring, Score *score) {
  Scorer scorer = {{context, .plan = plan}, scoring, score, .start = wall_seconds()};
  scorer.stability.first = calloc(plan->units, sizeof *scorer.stability.first);
  scorer.lap.units = calloc(plan->units, sizeof *scorer.lap.units);
  scorer.interval.units = calloc(plan->units, sizeof *scorer.interval.units);
  bool has_memory = scorer.stability.first && scorer.lap.units && scorer.interval.units;
  nq_status status = has_memory ? run_laps(context, &scorer) : NQ_ERROR_MEMORY;
  free(scorer.stability.first);
  free(scorer.lap.units);
  free(scorer.interval.units);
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
