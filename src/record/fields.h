// These functions read the "name=value" fields of a record's line. A label includes the space
// before the name and the sign after it, as in " host=".
#ifndef NQ_RECORD_FIELDS_H
#define NQ_RECORD_FIELDS_H

#include <string.h>

#include "base/wide.h"

// Returns the rest of the line from the field's value on, or an empty string if there is no such
// field.
static inline const char *field(const char *body, const char *label) {
  const char *found = strstr(body, label);
  return found ? found + strlen(label) : "";
}

// Returns the number at the start of the text, or 0 if there is none or it is over `max`.
static inline uint64_t number_up_to(const char *text, uint64_t max) {
  uint128 number;
  return decimal_scan(text, &number) && number <= max ? (uint64_t)number : 0;
}

// Copies the text up to its first space. It comes from a stranger's file and will be shown on a
// terminal, so the copy also ends at any byte that is not visible ASCII.
static inline void copy_word(char *word, size_t size, const char *text) {
  size_t length = 0;
  while (length + 1 < size && text[length] > ' ' && text[length] <= '~') length++;
  memcpy(word, text, length);
  word[length] = '\0';
}

#endif
