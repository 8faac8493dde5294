// An unbiased estimate of how many solutions there are, with its error, from independent
// populations.
#ifndef NQ_SEARCH_APPROXIMATE_H
#define NQ_SEARCH_APPROXIMATE_H

#include "board/setup.h"
#include "run/context.h"

// Enough that even one round's scatter is a fair measure of its error.
enum { POPULATIONS_PER_ROUND = 16 };

enum { APPROXIMATE_SECONDS = 10 }; // where the user gives no limit

// It ends at whichever is reached first, but not before one round. 0 is no limit.
typedef struct {
  uint64_t rounds;
  double seconds;
} WorkLimit;

// The result is that of the whole rounds so far, whatever the status.
nq_status approximate_count(Context *context, const Setup *setup, uint64_t seed, WorkLimit limit,
                            nq_approximation *result);

#endif
