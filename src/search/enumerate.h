// Every solution of a problem, one at a time, in lexicographic order and in constant memory.
#ifndef NQ_SEARCH_ENUMERATE_H
#define NQ_SEARCH_ENUMERATE_H

#include "base/progress.h"
#include "board/problem.h"

// NQ_OK after the last solution, NQ_STOPPED, or NQ_ERROR_MEMORY. Solutions can lie hours apart, so
// `progress`, which may be null, is polled in between.
nq_status enumerate_solutions(const Problem *problem, Progress *progress, nq_solution_fn *visit,
                              void *data);

#endif
