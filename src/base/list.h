// A list is an array that grows at the end. One may take most of the memory, so it grows by little
// at a time.
#ifndef NQ_BASE_LIST_H
#define NQ_BASE_LIST_H

#include <stdbool.h>
#include <stdlib.h>

// It starts zeroed. Its owner frees `at`.
#define LIST_OF(type)                                                                              \
  struct {                                                                                         \
    type *at; /* NOLINT(bugprone-macro-parentheses) */                                             \
    size_t count, capacity;                                                                        \
  }

// Returns the array with room for one more item, or as it was if there is no memory.
static inline void *list_grown(void *at, size_t count, size_t *capacity, size_t item_bytes) {
  if (count < *capacity) return at;
  size_t more = count + count / 8 + 64, bytes;
  void *grown = __builtin_mul_overflow(more, item_bytes, &bytes) ? NULL : realloc(at, bytes);
  if (grown) *capacity = more;
  return grown ? grown : at;
}

// It gives false if there is no memory.
#define LIST_ADD(list, item)                                                                       \
  ((list)->at = list_grown((list)->at, (list)->count, &(list)->capacity, sizeof *(list)->at),      \
   (list)->count < (list)->capacity && ((list)->at[(list)->count++] = (item), true))

#define LIST_SORT(list, compare)                                                                   \
  ((list)->count ? qsort((list)->at, (list)->count, sizeof *(list)->at, compare) : (void)0)

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
