// Every solution of a problem, one at a time, in lexicographic order and in constant memory.
#ifndef NQ_SEARCH_ENUMERATE_H
#define NQ_SEARCH_ENUMERATE_H

#include "board/problem.h"
#include "nqueens.h"

// columns[r] is the column of row r's queen. Returns false to stop.
typedef bool VisitSolution(const int *columns, int n, void *context);

// NQ_OK after the last solution, NQ_STOPPED if `visit` stopped it, or NQ_ERROR_MEMORY.
nq_status enumerate_solutions(const Problem *problem, VisitSolution *visit, void *context);

// Called every few milliseconds, as solutions can lie hours apart. Returns false to stop.
typedef bool Poll(void *context);

nq_status enumerate_with_poll(const Problem *problem, VisitSolution *visit, Poll *poll,
                              void *context);

#endif
