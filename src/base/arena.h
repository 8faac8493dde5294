// An arena puts many arrays in one allocation. The function that carves them runs twice: on an
// arena without memory, to learn the size, and then on the real one.
#ifndef NQ_BASE_ARENA_H
#define NQ_BASE_ARENA_H

#include <stddef.h>

typedef struct {
  char *memory; // This is null, or aligned as by malloc().
  size_t used;
} Arena;

static inline void *arena_take(Arena *arena, size_t count, size_t size) {
  enum { ALIGNMENT = 16 };
  size_t start = arena->used;
  arena->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  return arena->memory ? arena->memory + start : NULL;
}

#endif
