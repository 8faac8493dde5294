#include "count/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "count/published.h"
#include "count/stability.h"

typedef struct {
  double seconds;
  uint64_t times;
} UnitTime;

// A period of time that gives one rate.
typedef struct {
  double length, spent;        // in seconds of all the threads together
  uint64_t finished, distinct; // units
  UnitTime *units;
} Lap;

typedef struct {
  const Plan *plan;
  double solutions; // of the whole plan
  Stability stability;
  Scoring scoring;
  Score *score;
  _Atomic uint64_t next;
  double start;
  // These three run side by side. The first is a warm-up of the threads' memory, and then each
  // repeat in turn. The second is for `follow`. The third lasts the whole run.
  Lap repeat, interval, whole;
  bool is_warm, lacks_memory;
  double repeat_rates[SCORE_REPEATS]; // of one thread
} Scorer;

// ---- Laps ----

static void add_to_lap(Lap *lap, const UnitResult *result) {
  lap->distinct += !lap->units[result->unit].times++;
  lap->units[result->unit].seconds += result->seconds;
  lap->finished++;
  lap->spent += result->seconds;
}

static double mean_seconds(const Lap *lap, uint64_t unit) {
  return lap->units[unit].seconds / (double)lap->units[unit].times;
}

// One thread's rate, or 0 if the lap has too few results to tell.
static double thread_rate(const Scorer *scorer, const Lap *lap) {
  // Where threads outnumber the CPUs, the first to finish have waited least.
  if (lap->distinct < scorer->plan->units || lap->finished < 2 * (uint64_t)scorer->score->threads)
    return 0;
  double seconds = 0;
  for (uint64_t unit = 0; unit < scorer->plan->units; unit++) seconds += mean_seconds(lap, unit);
  return scorer->solutions / seconds;
}

// Gives one thread's rate if the lap is over, and then starts it again. Otherwise 0.
static double end_lap_if_due(const Scorer *scorer, Lap *lap) {
  double rate = lap->spent < lap->length ? 0 : thread_rate(scorer, lap);
  if (rate == 0) return 0;
  memset(lap->units, 0, scorer->plan->units * sizeof *lap->units);
  *lap = (Lap){lap->length, .units = lap->units};
  return rate;
}

// ---- Each CPU's part ----

// Units differ in size, so a CPU is credited with the time that the unit takes on average.
static void credit_cpu(Scorer *scorer, const UnitResult *result) {
  Score *score = scorer->score;
  if (result->cpu < 0) return;
  while (score->cpu_rates.count <= (size_t)result->cpu && !scorer->lacks_memory)
    scorer->lacks_memory = !LIST_ADD(&score->cpu_rates, 0);
  if (!scorer->lacks_memory)
    score->cpu_rates.at[result->cpu] += mean_seconds(&scorer->whole, result->unit);
}

// Shares the rate out between the CPUs, in proportion to their credits.
static void turn_credits_into_rates(Score *score) {
  double credits = 0;
  for (size_t cpu = 0; cpu < score->cpu_rates.count; cpu++) credits += score->cpu_rates.at[cpu];
  for (size_t cpu = 0; cpu < score->cpu_rates.count; cpu++)
    score->cpu_rates.at[cpu] *= score->rate / credits;
}

// ---- The job ----

static bool take_next(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Scorer *scorer = state;
  *unit = atomic_fetch_add(&scorer->next, 1) % scorer->plan->units;
  return true;
}

static void check_and_time(void *data, const UnitResult *result) {
  Scorer *scorer = data;
  Score *score = scorer->score;
  const Scoring *scoring = &scorer->scoring;
  stability_add(&scorer->stability, result);
  add_to_lap(&scorer->whole, result);
  credit_cpu(scorer, result);

  add_to_lap(&scorer->interval, result);
  double rate = end_lap_if_due(scorer, &scorer->interval);
  if (rate > 0 && scoring->follow)
    scoring->follow(scoring->data, wall_seconds() - scorer->start, rate * score->threads);

  if (score->repeats == SCORE_REPEATS) return;
  add_to_lap(&scorer->repeat, result);
  rate = end_lap_if_due(scorer, &scorer->repeat);
  if (rate == 0) return;
  if (scorer->is_warm) scorer->repeat_rates[score->repeats++] = rate;
  scorer->is_warm = true;
}

static bool goes_on(void *data, Finished done) {
  (void)done;
  Scorer *scorer = data;
  int repeats = scorer->score->repeats;
  double laps = scorer->is_warm + repeats + fmin(scorer->repeat.spent / scorer->repeat.length, 1);
  return stability_holds(&scorer->stability) && !scorer->lacks_memory && repeats < SCORE_REPEATS &&
         progress_report(&scorer->stability.context->progress, laps / (1 + SCORE_REPEATS));
}

// The units never run out, so no thread helps another, and each unit is one CPU's work.
static nq_status run_laps(Context *context, Scorer *scorer) {
  Score *score = scorer->score;
  Job job = {.plan = scorer->plan,
             .machine = *context_machine(context),
             .source = {take_next, scorer, UINT64_MAX},
             .observer = {check_and_time, goes_on, scorer}};
  score->threads = job_budget(&job).threads;
  double seconds = scorer->scoring.seconds;
  scorer->repeat.length = score->threads * seconds / (1 + SCORE_REPEATS);
  scorer->interval.length = score->threads * seconds_between_updates(seconds);
  Outcome outcome;
  nq_status status = count_job(context, job, &outcome);
  status = status_worse(stability_conclude(&scorer->stability), status);
  if (status > NQ_STOPPED) return status;
  if (scorer->lacks_memory) return NQ_ERROR_MEMORY;

  bool is_finished = score->repeats == SCORE_REPEATS;
  Summary repeats = summarise(scorer->repeat_rates, score->repeats);
  score->threads = outcome.threads;
  score->rate =
      outcome.threads * (is_finished ? repeats.median : thread_rate(scorer, &scorer->whole));
  score->spread = repeats.spread;
  turn_credits_into_rates(score);
  return is_finished ? NQ_OK : NQ_STOPPED;
}

nq_status measure_score(Context *context, const Plan *plan, Scoring scoring, Score *score,
                        Findings *findings) {
  uint128 solutions = 0;
  published_count(NQ_SEQUENCE_TOTAL, plan->problem.n, &solutions);
  Scorer scorer = {plan, (double)solutions, .scoring = scoring, score, .start = wall_seconds()};
  enum { LAPS = 3 };
  Lap *const laps[LAPS] = {&scorer.repeat, &scorer.interval, &scorer.whole};
  bool has_memory = stability_init(&scorer.stability, context, plan, findings);
  for (int i = 0; i < LAPS; i++) {
    laps[i]->units = calloc(plan->units, sizeof(UnitTime));
    has_memory = has_memory && laps[i]->units;
  }
  nq_status status = has_memory ? run_laps(context, &scorer) : NQ_ERROR_MEMORY;
  for (int i = 0; i < LAPS; i++) free(laps[i]->units);
  stability_release(&scorer.stability);
  return status;
}

static int by_value(const void *one, const void *other) {
  return ORDER(*(const double *)one, *(const double *)other);
}

Summary summarise(double *values, int count) {
  if (count == 0) return (Summary){0};
  qsort(values, (size_t)count, sizeof *values, by_value);
  double median = (values[(count - 1) / 2] + values[count / 2]) / 2;
  return (Summary){median, (values[count - 1] - values[0]) / median};
}

int default_thread_counts(TopologySummary machine, int usable_cpus, int counts[MAX_THREAD_COUNTS]) {
  int all = usable_cpus < NQ_MAX_THREADS ? usable_cpus : NQ_MAX_THREADS;
  int cores = machine.cores > 0 && machine.cores < all ? machine.cores : all, count = 0;
  const int wanted[] = {1, cores / 8, cores / 4, cores / 2, cores, all};
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
    if (wanted[i] > (count ? counts[count - 1] : 0)) counts[count++] = wanted[i];
  return count;
}
