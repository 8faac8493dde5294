// Windows programs start UTF-8 text with a byte-order mark, which is no part of the text.
#ifndef NQ_BASE_BYTE_ORDER_MARK_H
#define NQ_BASE_BYTE_ORDER_MARK_H

#include <string.h>

// Returns how many of these bytes to skip.
static inline size_t byte_order_mark_length(const char *bytes, size_t length) {
  return length >= 3 && memcmp(bytes, "\ufeff", 3) == 0 ? 3 : 0;
}

#endif
