// Counts have 128 bits. These add them with a check, and turn them into decimal text and back.
#ifndef NQ_BASE_WIDE_H
#define NQ_BASE_WIDE_H

#include "nqueens.h"

__extension__ typedef unsigned __int128 uint128;

// The text is returned by value, so that decimal(x).text can stand in a call's arguments.
typedef struct {
  char text[NQ_DECIMAL_SIZE];
} Decimal;

Decimal decimal(uint128 value);
// Reads the digits at the start of `text`. It returns what follows them, or null if there is no
// digit or the number overflows.
const char *decimal_scan(const char *text, uint128 *value);

// It returns false on overflow.
static inline bool wide_add(uint128 *sum, uint128 value) {
  return !__builtin_add_overflow(*sum, value, sum);
}

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

#endif
