// Pilot runs, which suit a filter to its board. Too few particles give estimates that are nearly
// all low and now and then huge, so that a short run misjudges both the mean and its error. The
// logarithms of the estimates show that at once, as the low ones then lie far apart.
//
// A pilot's populations count for nothing else, so its choices bias nothing. They depend on the
// seed, and not on the clock or the threads.
#ifndef NQ_SEARCH_PILOT_H
#define NQ_SEARCH_PILOT_H

#include "search/moments.h"
#include "search/population.h"

typedef struct {
  Guide guide;
  Filter filter;
  double endgame_steps; // of a particle, on average
  bool is_steady;       // the filter is known to need no more particles
  uint64_t seed, populations;
} Pilot;

// Fits the guide, and unless the default filter will do chooses the order of rows and the endgame.
// Whatever the status, it is to be released. It must not be moved.
nq_status pilot_init(Pilot *pilot, Context *context, const Subboard *subboard, uint64_t seed);
void pilot_release(Pilot *pilot);

typedef struct {
  Moments moments;
  int zeros;
  double spread; // the standard deviation of the other estimates' logarithms
} Trial;

// Grows a few populations of the filter.
nq_status pilot_try(Pilot *pilot, Context *context, Trial *trial);
// True if they are alike enough that the filter needs no more particles.
bool trial_is_steady(const Trial *trial);

// Whether a population with more particles would fit in memory, and take at most about so long.
bool pilot_can_enlarge(const Pilot *pilot, double seconds);
void pilot_enlarge(Pilot *pilot);

#endif
