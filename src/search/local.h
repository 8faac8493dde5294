// Local search: quick at any size where solutions are plentiful, but it proves nothing by failing.
#ifndef NQ_SEARCH_LOCAL_H
#define NQ_SEARCH_LOCAL_H

#include <stdatomic.h>

#include "base/random.h"
#include "search/subboard.h"

// In the textbook solutions, the queens stand at fixed steps. Clear some adjacent rows, and so
// few diagonals are free that every completion is nearly as regular. No random start finds one, so
// an attempt can start by continuing the placed queens' pattern.
typedef enum { START_EMPTY, START_PATTERN_DOWN, START_PATTERN_UP } LocalStart;

typedef struct {
  LocalStart start;
  Generator generator;
  int64_t probes; // the most squares to look at
  const atomic_bool *stop;
  atomic_int *standing; // if not null, kept up to date with how many queens it has placed
} LocalAttempt;

size_t local_scratch_bytes(const Subboard *subboard);
// True if it found a filling. The scratch may hold anything.
bool search_locally(const Subboard *subboard, LocalAttempt attempt, void *scratch, int *filling);

#endif
