// 128-bit counts: checked sums, and decimal text both ways.
#ifndef NQ_BASE_WIDE_H
#define NQ_BASE_WIDE_H

#include "nqueens.h"

__extension__ typedef unsigned __int128 uint128;

// A value, so that decimal(x).text can stand in a call's arguments.
typedef struct {
  char text[NQ_DECIMAL_SIZE];
} Decimal;

Decimal decimal(uint128 value);
// Reads the digits at the start of `text`. Gives what follows, or null for no digit or overflow.
const char *decimal_scan(const char *text, uint128 *value);

// False on overflow.
static inline bool wide_add(uint128 *sum, uint128 value) {
  return !__builtin_add_overflow(*sum, value, sum);
}

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

#endif
