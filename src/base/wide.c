#include "base/wide.h"

Decimal decimal(uint128 value) {
  char reversed[NQ_DECIMAL_SIZE];
  int length = 0;
  do {
    reversed[length++] = (char)('0' + value % 10);
    value /= 10;
  } while (value);
  Decimal result = {{0}};
  for (int i = 0; i < length; i++) result.text[i] = reversed[length - 1 - i];
  return result;
}

const char *decimal_scan(const char *text, uint128 *value) {
  const char *next = text;
  uint64_t start = 0; // Any 19 digits fit in 64 bits, and most numbers are no longer.
  for (; next - text < 19 && *next >= '0' && *next <= '9'; next++)
    start = 10 * start + (uint64_t)(*next - '0');
  for (*value = start; *next >= '0' && *next <= '9'; next++)
    if (__builtin_mul_overflow(*value, 10U, value) || !wide_add(value, (uint128)(*next - '0')))
      return NULL;
  return next == text ? NULL : next;
}
