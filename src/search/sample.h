// Independent random solutions, each as likely as any other.
#ifndef NQ_SEARCH_SAMPLE_H
#define NQ_SEARCH_SAMPLE_H

#include "board/setup.h"
#include "run/context.h"

// Visits them on the calling thread. Which they are depends on the seed, and not on the threads or
// on how many are asked for. NQ_NO_SOLUTION comes with a proof. NQ_ERROR_SIZE means that there are
// solutions, but that it cannot draw them evenly.
nq_status sample_solutions(Context *context, const Setup *setup, uint64_t seed, uint64_t count,
                           nq_solution_fn *visit, void *data);

#endif
