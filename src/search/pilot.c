#include "search/pilot.h"

#include <math.h>

#include "run/ordered.h"
#include "search/endgame.h"

enum {
  TRIAL_POPULATIONS = 16,
  PILOT_PARTICLES = 64, // the fewest with which a trial tells much
  GROWTH = 4,
  MOST_PARTICLES = 1 << 16,
  MOST_POPULATION_BYTES = 128 * MEBIBYTE,
  // An endgame may take a few times as long as the turns before it, up to a limit.
  ENDGAME_STEPS_PER_ROW = 10,
  MOST_ENDGAME_STEPS = 400,
};

#define STEADY_SPREAD 0.5
// Where a population takes longer than this, an order with a fair spread ends the choice.
#define SLOW_POPULATION_SECONDS 0.02
#define FAIR_SPREAD 1.0

// At most about this, on a core of today. A model and not the clock, so that a seed repeats a run.
static double population_seconds(const Pilot *pilot) {
  const Subboard *subboard = pilot->guide.subboard;
  double nanoseconds = subboard->count * (60 + subboard->n / 4.0) + 25 * pilot->endgame_steps;
  return 1e-9 * nanoseconds * pilot->filter.particles;
}

// ---- Runs ----

typedef struct {
  const Filter *filter;
  uint64_t seed, first;
  PopulationResult *results;
} Batch;

static nq_status grow_one(void *data, const Task *task) {
  const Batch *batch = data;
  Generator generator = generator_for(batch->seed, batch->first + task->number);
  batch->results[task->number] =
      grow_population(batch->filter, &generator, task->stop, task->scratch, NULL);
  return NQ_OK;
}

static nq_status grow_batch(Pilot *pilot, Context *context, const Filter *filter, uint64_t count,
                            PopulationResult *results) {
  // The streams below ENDLESS_TASKS are those of the run itself.
  Batch batch = {filter, pilot->seed, ENDLESS_TASKS + pilot->populations, results};
  pilot->populations += count;
  return run_in_order(context, &(OrderedTasks){.count = count,
                                               .scratch_bytes = population_scratch_bytes(filter),
                                               .shared_bytes = pilot->guide.bytes,
                                               .data = &batch,
                                               .work = grow_one});
}

nq_status pilot_try(Pilot *pilot, Context *context, Trial *trial) {
  PopulationResult results[TRIAL_POPULATIONS];
  *trial = (Trial){0};
  nq_status status = grow_batch(pilot, context, &pilot->filter, TRIAL_POPULATIONS, results);
  if (status != NQ_OK) return status;
  double mean = 0, squares = 0; // by Welford's method
  int others = 0;
  pilot->endgame_steps = 0;
  for (int i = 0; i < TRIAL_POPULATIONS; i++) {
    double log_count = results[i].log_count, off = log_count - mean;
    moments_add(&trial->moments, log_count);
    pilot->endgame_steps += results[i].endgame_steps / (double)TRIAL_POPULATIONS;
    if (log_count == -INFINITY) continue;
    mean += off / ++others;
    squares += off * (log_count - mean);
  }
  trial->zeros = TRIAL_POPULATIONS - others;
  trial->spread = others > 1 ? sqrt(squares / (others - 1)) : INFINITY;
  return NQ_OK;
}

bool trial_is_steady(const Trial *trial) { return !trial->zeros && trial->spread <= STEADY_SPREAD; }

// ---- Choices ----

// Most of the scatter comes from the last rows that are left to chance, and the fewer squares a
// board has, the more of them can be searched in the same time.
static nq_status lengthen_endgame(Pilot *pilot, Context *context) {
  int count = pilot->guide.subboard->count;
  double most = fmin(ENDGAME_STEPS_PER_ROW * count, MOST_ENDGAME_STEPS);
  pilot->filter.endgame_rows = default_filter(&pilot->guide).endgame_rows;
  for (int *rows = &pilot->filter.endgame_rows; *rows < count && *rows < ENDGAME_MAX_ROWS;
       ++*rows) {
    PopulationResult probe;
    nq_status status =
        grow_batch(pilot, context, &(Filter){&pilot->guide, PILOT_PARTICLES, *rows + 1}, 1, &probe);
    if (status != NQ_OK || probe.endgame_steps > most || probe.late_endgames > 0.5) return status;
  }
  pilot->is_steady = pilot->filter.endgame_rows == count; // the count is then exact
  return NQ_OK;
}

static bool is_better(const Trial *a, const Trial *b) {
  return a->zeros != b->zeros ? a->zeros < b->zeros : a->spread < b->spread;
}

static nq_status choose_order(Pilot *pilot, Context *context) {
  Pilot best = *pilot;
  Trial best_trial = {0};
  for (RowOrder order = 0; order < ROW_ORDERS; order++) {
    Trial trial;
    nq_status status = guide_reorder(&pilot->guide, context, order);
    if (status == NQ_OK) status = lengthen_endgame(pilot, context);
    if (status != NQ_OK || pilot->is_steady) return status;
    status = pilot_try(pilot, context, &trial);
    if (status != NQ_OK) return status;
    if (order == 0 || is_better(&trial, &best_trial)) best = *pilot, best_trial = trial;
    if (population_seconds(pilot) > SLOW_POPULATION_SECONDS && !trial.zeros &&
        trial.spread <= FAIR_SPREAD)
      break;
  }
  pilot->filter = best.filter;
  pilot->endgame_steps = best.endgame_steps;
  return guide_reorder(&pilot->guide, context, best.guide.row_order);
}

nq_status pilot_init(Pilot *pilot, Context *context, const Subboard *subboard, uint64_t seed) {
  *pilot = (Pilot){.seed = seed};
  nq_status status = guide_init(&pilot->guide, context, subboard);
  pilot->filter = default_filter(&pilot->guide);
  if (pilot->filter.particles < PILOT_PARTICLES) pilot->filter.particles = PILOT_PARTICLES;
  pilot->is_steady = subboard_is_open(subboard);
  if (status != NQ_OK || pilot->is_steady) return status;
  Trial trial;
  status = pilot_try(pilot, context, &trial);
  pilot->is_steady = trial_is_steady(&trial);
  return status != NQ_OK || pilot->is_steady ? status : choose_order(pilot, context);
}

void pilot_release(Pilot *pilot) { guide_release(&pilot->guide); }

bool pilot_can_enlarge(const Pilot *pilot, double seconds) {
  return GROWTH * pilot->filter.particles <= MOST_PARTICLES &&
         GROWTH * population_scratch_bytes(&pilot->filter) <= MOST_POPULATION_BYTES &&
         (double)GROWTH * population_seconds(pilot) <= seconds;
}

void pilot_enlarge(Pilot *pilot) { pilot->filter.particles *= GROWTH; }
