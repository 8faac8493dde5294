#include "search/approximate.h"

#include <math.h>

#include "base/clock.h"
#include "run/tasks.h"
#include "search/moments.h"
#include "search/population.h"

typedef struct {
  Guide guide;
  uint64_t seed;
  Allowance allowance;
  double start, first_round_start;
  Moments moments;
  nq_approximation *result;
} Survey;

static nq_status grow_one(void *context, const Task *task) {
  const Survey *survey = context;
  Dice dice = dice_for(survey->seed, task->number);
  *(double *)task->result = grow_population(&survey->guide, population_size(&survey->guide), &dice,
                                            task->stop, task->scratch, NULL);
  return NQ_OK;
}

// True if at least half of another round would fit.
static bool has_time(const Survey *survey) {
  double now = wall_seconds();
  double round = (now - survey->first_round_start) / (double)survey->result->rounds;
  return survey->allowance.seconds == 0 ||
         now + round / 2 < survey->start + survey->allowance.seconds;
}

static bool hear_one(void *context, uint64_t number, const void *result) {
  Survey *survey = context;
  Moments *moments = &survey->moments;
  moments_add(moments, *(const double *)result);
  if ((number + 1) % POPULATIONS_PER_ROUND) return true;
  *survey->result =
      (nq_approximation){.log10 = moments_log_mean(moments) / M_LN10,
                         .relative_error = moments_scatter(moments) / sqrt((double)moments->count),
                         .rounds = moments->count / POPULATIONS_PER_ROUND};
  if (moments->sum == 0) survey->result->relative_error = INFINITY;
  return survey->result->rounds != survey->allowance.rounds && has_time(survey);
}

static double fraction_done(void *context) {
  const Survey *survey = context;
  double rounds = (double)survey->moments.count / POPULATIONS_PER_ROUND;
  return fmax(share_done(rounds, (double)survey->allowance.rounds),
              share_done(wall_seconds() - survey->start, survey->allowance.seconds));
}

static nq_status survey_subboard(Survey *survey, Driver *driver, const Subboard *subboard) {
  Guide *guide = &survey->guide;
  nq_status status = guide_init(guide, driver, subboard);
  survey->first_round_start = wall_seconds();
  if (status == NQ_OK)
    status = run_tasks(
        driver, &(Tasks){.count = ENDLESS_TASKS,
                         .scratch_bytes = population_scratch_bytes(guide, population_size(guide)),
                         .result_bytes = sizeof(double),
                         .shared_bytes = guide->bytes,
                         .context = survey,
                         .work = grow_one,
                         .hear = hear_one,
                         .fraction_done = fraction_done});
  guide_release(guide);
  return status;
}

nq_status approximate_count(Driver *driver, const Setup *setup, uint64_t seed, Allowance allowance,
                            nq_approximation *result) {
  Survey survey = {.seed = seed, .allowance = allowance, .start = wall_seconds(), .result = result};
  *result = (nq_approximation){.log10 = -INFINITY};
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  if (status == NQ_OK && !subboard.has_clash) status = survey_subboard(&survey, driver, &subboard);
  subboard_release(&subboard);
  return status;
}
