// Counts that others have published. They are only ever compared with, never given as an answer.
#ifndef NQ_COUNT_PUBLISHED_H
#define NQ_COUNT_PUBLISHED_H

#include "base/wide.h"

typedef enum {
  SEQUENCE_TOTAL = NQ_SEQUENCE_TOTAL,
  SEQUENCE_UNIQUE = NQ_SEQUENCE_UNIQUE,
  SEQUENCE_HALF_TURN = NQ_SEQUENCE_HALF_TURN,
  SEQUENCE_QUARTER_TURN = NQ_SEQUENCE_QUARTER_TURN,
  SEQUENCE_COUNT
} Sequence;

// False where there is no such value.
bool published_count(Sequence sequence, int n, uint128 *count);
// How firm the total for n is: "published", "two reports", "one report" or "unknown".
const char *published_standing(int n);

#endif
