// Random fillings by rejection sampling. A population proposes a filling, which is accepted with
// the chance estimate / ceiling. That cancels whatever made the filling likely or unlikely, so all
// are equally likely, but for the share of the estimates that lies above the ceiling.
// docs/internals/searches.md measures that share.
#ifndef NQ_SEARCH_REJECTION_H
#define NQ_SEARCH_REJECTION_H

#include "search/pilot.h"

typedef struct {
  Pilot pilot;
  Trial trial; // the last one
  bool is_ready;
  double log_ceiling;
} Rejection;

// Its pilot is to be released, whatever the status.
nq_status rejection_init(Rejection *rejection, Context *context, const Subboard *subboard,
                         uint64_t seed);
// Tries larger populations than before, and is ready if they will do. NQ_ERROR_SIZE if they can be
// no larger.
nq_status rejection_prepare(Rejection *rejection, Context *context);

// One proposal, in the scratch of a population of the pilot's filter. True if it is accepted.
bool rejection_draw(const Rejection *rejection, Generator *generator, const atomic_bool *stop,
                    void *scratch, int *filling);

#endif
