#include "search/approximate.h"

#include <math.h>

#include "base/clock.h"
#include "run/ordered.h"
#include "search/pilot.h"

// The pilot makes a population no larger than this, so that a short run still has some rounds.
#define MOST_POPULATION_SECONDS 0.1

typedef struct {
  Pilot pilot;
  uint64_t seed;
  WorkLimit limit;
  double start, first_round_start;
  Moments moments;
  nq_approximation *result;
} Approximation;

static nq_status grow_one(void *data, const Task *task) {
  const Approximation *run = data;
  Generator generator = generator_for(run->seed, task->number);
  *(double *)task->result =
      grow_population(&run->pilot.filter, &generator, task->stop, task->scratch, NULL).log_count;
  return NQ_OK;
}

// True if at least half of another round would fit.
static bool has_time(const Approximation *run) {
  double now = wall_seconds();
  double round = (now - run->first_round_start) / (double)run->result->rounds;
  return run->limit.seconds == 0 || now + round / 2 < run->start + run->limit.seconds;
}

static bool add_estimate(void *data, uint64_t number, const void *result) {
  Approximation *run = data;
  Moments *moments = &run->moments;
  moments_add(moments, *(const double *)result);
  if ((number + 1) % POPULATIONS_PER_ROUND) return true;
  *run->result = (nq_approximation){.log10 = moments_log_mean(moments) / M_LN10,
                                    .relative_error = moments_error(moments),
                                    .rounds = moments->count / POPULATIONS_PER_ROUND};
  if (moments->sum == 0) run->result->relative_error = INFINITY;
  return run->result->rounds != run->limit.rounds && has_time(run);
}

static double fraction_done(void *data) {
  const Approximation *run = data;
  double rounds = (double)run->moments.count / (double)POPULATIONS_PER_ROUND;
  return fmax(share_done(rounds, (double)run->limit.rounds),
              share_done(wall_seconds() - run->start, run->limit.seconds));
}

static nq_status choose_particles(Pilot *pilot, Context *context) {
  if (pilot->is_steady) return NQ_OK;
  for (; pilot_can_enlarge(pilot, MOST_POPULATION_SECONDS); pilot_enlarge(pilot)) {
    Trial trial;
    nq_status status = pilot_try(pilot, context, &trial);
    if (status != NQ_OK || trial_is_steady(&trial)) return status;
  }
  return NQ_OK;
}

static nq_status run_rounds(Approximation *run, Context *context, const Subboard *subboard) {
  Pilot *pilot = &run->pilot;
  nq_status status = pilot_init(pilot, context, subboard, run->seed);
  if (status == NQ_OK) status = choose_particles(pilot, context);
  run->first_round_start = wall_seconds();
  if (status == NQ_OK)
    status = run_in_order(context,
                          &(OrderedTasks){.count = ENDLESS_TASKS,
                                          .scratch_bytes = population_scratch_bytes(&pilot->filter),
                                          .result_bytes = sizeof(double),
                                          .shared_bytes = pilot->guide.bytes,
                                          .data = run,
                                          .work = grow_one,
                                          .collect = add_estimate,
                                          .fraction_done = fraction_done});
  pilot_release(pilot);
  return status;
}

nq_status approximate_count(Context *context, const Setup *setup, uint64_t seed, WorkLimit limit,
                            nq_approximation *result) {
  Approximation run = {.seed = seed, .limit = limit, .start = wall_seconds(), .result = result};
  *result = (nq_approximation){.log10 = -INFINITY};
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  if (status == NQ_OK && !subboard.has_clash) status = run_rounds(&run, context, &subboard);
  subboard_release(&subboard);
  return status;
}
