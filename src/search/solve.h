// Any one solution, on a board of any size.
#ifndef NQ_SEARCH_SOLVE_H
#define NQ_SEARCH_SOLVE_H

#include "run/context.h"
#include "search/subboard.h"

// These go on until they have a solution, or NQ_NO_SOLUTION with a proof, or are stopped. Which
// solution it is depends on the seed, and not on the threads.
nq_status solve_setup(Context *context, const Setup *setup, uint64_t seed, int *columns);
nq_status fill_subboard(Context *context, const Subboard *subboard, uint64_t seed, int *filling);

#endif
