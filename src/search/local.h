// Local search: quick at any size where solutions are plentiful, but it proves nothing by failing.
#ifndef NQ_SEARCH_LOCAL_H
#define NQ_SEARCH_LOCAL_H

#include <stdatomic.h>

#include "base/random.h"
#include "search/subboard.h"

typedef struct {
  Dice dice;
  int64_t probes; // the most squares to look at
  const atomic_bool *stop;
  atomic_int *standing; // if not null, kept up to date with how many queens it has placed
} LocalAttempt;

size_t local_scratch_bytes(const Subboard *subboard);
// True if it found a filling. The scratch may hold anything.
bool search_locally(const Subboard *subboard, LocalAttempt attempt, void *scratch, int *filling);

#endif
