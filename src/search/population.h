// A particle filter, or sequential Monte Carlo. The particles of a population are partial fillings,
// which grow at random and are resampled by their weights. See docs/internals/searches.md.
#ifndef NQ_SEARCH_POPULATION_H
#define NQ_SEARCH_POPULATION_H

#include <stdatomic.h>

#include "base/random.h"
#include "search/guide.h"

typedef struct {
  const Guide *guide;
  int particles; // in the late stages; a multiple of 8
  int endgame_rows;
} Filter;

// The one that suits an open board, where its estimates scatter by about half their mean.
Filter default_filter(const Guide *guide);
size_t population_scratch_bytes(const Filter *filter);

typedef struct {
  double log_count;     // of an unbiased estimate of how many fillings there are; -INFINITY for 0
  double endgame_steps; // of a particle, on average
  double late_endgames; // the share of the particles that found theirs too large at first
} PopulationResult;

// Unless the estimate is 0 it can give a filling, in such a way that the estimate times the chance
// of any one filling is 1 on average. The scratch holds zeros, or what an earlier call left.
PopulationResult grow_population(const Filter *filter, Generator *generator,
                                 const atomic_bool *stop, void *scratch, int *filling);

#endif
