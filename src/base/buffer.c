#include "base/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, SMALL_BYTES = 256 << 10 };

// calloc(), unlike aligned_alloc() and memset(), leaves the pages that are never used untouched.
void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept) {
  if (buffer->memory && bytes <= buffer->bytes) return buffer->memory;
  // Each move touches fresh pages, which is much of the time on a small board. But what is
  // spare counts against ulimit.
  bytes += bytes < (buffer->huge_pages ? HUGE_PAGE : SMALL_BYTES) ? 3 * bytes : bytes / 2;
  bool huge = buffer->huge_pages && bytes >= HUGE_PAGE / 4;
  size_t alignment = huge ? HUGE_PAGE : CACHE_LINE;
  bytes += alignment - bytes % alignment;
  char *allocation = huge ? malloc(bytes + alignment) : calloc(1, bytes + alignment);
  if (!allocation) return NULL;
  char *memory = allocation + (alignment - (uintptr_t)allocation % alignment);
  if (huge) madvise(memory, bytes, MADV_HUGEPAGE); // only a hint, so it may fail
  if (buffer->memory) memcpy(memory, buffer->memory, kept);
  buffer_release(buffer);
  *buffer = (Buffer){memory, allocation, bytes, buffer->huge_pages};
  return memory;
}

void *buffer_zeroed(Buffer *buffer, size_t bytes) {
  void *memory = buffer_reserve(buffer, bytes, 0);
  return memory ? memset(memory, 0, bytes) : NULL;
}

void buffer_release(Buffer *buffer) { free(buffer->allocation); }
