// Counts that others have published. They are only ever compared with, never given as an answer.
#ifndef NQ_COUNT_PUBLISHED_H
#define NQ_COUNT_PUBLISHED_H

#include "base/wide.h"
#include "run/context.h"

// False where there is no such value.
bool published_count(nq_sequence sequence, int n, uint128 *count);
// How firm the total for n is: "published", "two reports", "one report" or "unknown".
const char *published_standing(int n);

// These compare a count by `source` with the published one, if there is one. A difference makes the
// first return NQ_ERROR_CHECK, and the second return false with a note. Both name the two numbers.
nq_status check_published(Context *context, nq_sequence sequence, int n, uint128 count,
                          const char *source);
bool agrees_with_published(Context *context, nq_sequence sequence, int n, uint128 count,
                           const char *source);

#endif
