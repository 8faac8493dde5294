// Counts that others have published. They are only ever compared with, never given as an answer.
#ifndef NQ_COUNT_PUBLISHED_H
#define NQ_COUNT_PUBLISHED_H

#include "base/wide.h"
#include "run/context.h"

// False where there is no such value.
bool published_count(nq_sequence sequence, int n, uint128 *count);
// How firm the total for n is: "published", "two reports", "one report" or "unknown".
const char *published_standing(int n);

// False, with a note that names `source`, if another value is published.
bool agrees_with_published(const Context *context, nq_sequence sequence, int n, uint128 count,
                           const char *source);

#endif
