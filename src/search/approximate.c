#include "search/approximate.h"

#include <math.h>

#include "base/clock.h"
#include "run/tasks.h"
#include "search/pilot.h"

// The pilot makes a population no larger than this, so that a short run still has some rounds.
#define MOST_POPULATION_SECONDS 0.1

typedef struct {
  Pilot pilot;
  uint64_t seed;
  Budget budget;
  double start, first_round_start;
  Moments moments;
  nq_approximation *result;
} Approximation;

static nq_status grow_one(void *context, const Task *task) {
  const Approximation *run = context;
  Generator generator = generator_for(run->seed, task->number);
  *(double *)task->result =
      grow_population(&run->pilot.filter, &generator, task->stop, task->scratch, NULL).log_count;
  return NQ_OK;
}

// True if at least half of another round would fit.
static bool has_time(const Approximation *run) {
  double now = wall_seconds();
  double round = (now - run->first_round_start) / (double)run->result->rounds;
  return run->budget.seconds == 0 || now + round / 2 < run->start + run->budget.seconds;
}

static bool add_estimate(void *context, uint64_t number, const void *result) {
  Approximation *run = context;
  Moments *moments = &run->moments;
  moments_add(moments, *(const double *)result);
  if ((number + 1) % POPULATIONS_PER_ROUND) return true;
  *run->result = (nq_approximation){.log10 = moments_log_mean(moments) / M_LN10,
                                    .relative_error = moments_error(moments),
                                    .rounds = moments->count / POPULATIONS_PER_ROUND};
  if (moments->sum == 0) run->result->relative_error = INFINITY;
  return run->result->rounds != run->budget.rounds && has_time(run);
}

static double fraction_done(void *context) {
  const Approximation *run = context;
  double rounds = (double)run->moments.count / POPULATIONS_PER_ROUND;
  return fmax(share_done(rounds, (double)run->budget.rounds),
              share_done(wall_seconds() - run->start, run->budget.seconds));
}

static nq_status choose_particles(Pilot *pilot, Driver *driver) {
  if (pilot->is_steady) return NQ_OK;
  for (; pilot_can_enlarge(pilot, MOST_POPULATION_SECONDS); pilot_enlarge(pilot)) {
    Trial trial;
    nq_status status = pilot_try(pilot, driver, &trial);
    if (status != NQ_OK || trial_is_steady(&trial)) return status;
  }
  return NQ_OK;
}

static nq_status run_rounds(Approximation *run, Driver *driver, const Subboard *subboard) {
  Pilot *pilot = &run->pilot;
  nq_status status = pilot_init(pilot, driver, subboard, run->seed);
  if (status == NQ_OK) status = choose_particles(pilot, driver);
  run->first_round_start = wall_seconds();
  if (status == NQ_OK)
    status = run_tasks(driver, &(Tasks){.count = ENDLESS_TASKS,
                                        .scratch_bytes = population_scratch_bytes(&pilot->filter),
                                        .result_bytes = sizeof(double),
                                        .shared_bytes = pilot->guide.bytes,
                                        .context = run,
                                        .work = grow_one,
                                        .collect = add_estimate,
                                        .fraction_done = fraction_done});
  pilot_release(pilot);
  return status;
}

nq_status approximate_count(Driver *driver, const Setup *setup, uint64_t seed, Budget budget,
                            nq_approximation *result) {
  Approximation run = {.seed = seed, .budget = budget, .start = wall_seconds(), .result = result};
  *result = (nq_approximation){.log10 = -INFINITY};
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  if (status == NQ_OK && !subboard.has_clash) status = run_rounds(&run, driver, &subboard);
  subboard_release(&subboard);
  return status;
}
