#include "search/rejection.h"

#include <math.h>

// As shares of the mean. Estimates have a long upper tail, so the ceiling stands well clear.
#define CEILING_BASE 2.0
#define CEILING_PER_SCATTER 8.0

nq_status rejection_init(Rejection *rejection, Context *context, const Subboard *subboard,
                         uint64_t seed) {
  *rejection = (Rejection){0};
  Pilot *pilot = &rejection->pilot;
  nq_status status = pilot_init(pilot, context, subboard, seed);
  // So the first to be tried is the next size up, whose estimates have a shorter tail.
  pilot->filter.particles = default_filter(&pilot->guide).particles;
  return status;
}

nq_status rejection_prepare(Rejection *rejection, Context *context) {
  if (!pilot_can_enlarge(&rejection->pilot, INFINITY)) return NQ_ERROR_SIZE;
  pilot_enlarge(&rejection->pilot);
  nq_status status = pilot_try(&rejection->pilot, context, &rejection->trial);
  if (status != NQ_OK) return status;
  const Moments *moments = &rejection->trial.moments;
  rejection->is_ready = trial_is_steady(&rejection->trial);
  rejection->log_ceiling = moments_log_mean(moments) +
                           log(CEILING_BASE + CEILING_PER_SCATTER * moments_scatter(moments));
  return NQ_OK;
}

bool rejection_draw(const Rejection *rejection, Generator *generator, const atomic_bool *stop,
                    void *scratch, int *filling) {
  PopulationResult result =
      grow_population(&rejection->pilot.filter, generator, stop, scratch, filling);
  return generate_fraction(generator) < exp(result.log_count - rejection->log_ceiling);
}
