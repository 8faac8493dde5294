// The exact search of a cover on many threads. In each round every branch takes some steps, so one
// without solutions cannot hold up the rest. What a round does depends on the cover alone.
#ifndef NQ_SEARCH_SWEEP_H
#define NQ_SEARCH_SWEEP_H

#include "base/wide.h"
#include "run/context.h"
#include "search/cover.h"

typedef struct {
  Cover cover;
  char *branches;
  int branch_count; // 0 once the search has ended
  int64_t steps;    // for each of them in the next round
  uint128 solutions;
} Sweep;

// NQ_ERROR_SIZE if the subboard is too large for a cover. Whatever the status, it is to be
// released.
nq_status sweep_init(Sweep *sweep, Context *context, const Subboard *subboard);
void sweep_release(Sweep *sweep);

// With a `filling`, the search ends at the first solution, which is put there.
nq_status sweep_round(Sweep *sweep, Context *context, int *filling);

#endif
