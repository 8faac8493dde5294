#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, LARGE_BYTES = 256 << 10 };

// AddressSanitizer cannot see an overrun into spare room, or into a region's next buffer. So under
// it, a region's buffers are allocated apart, at just the size that is asked for.
#ifdef NQ_SANITIZED
enum { IS_SANITIZED = true };
#else
enum { IS_SANITIZED = false };
#endif

static void *allocate(size_t bytes, size_t alignment) {
  void *memory = aligned_alloc(alignment, roundup(bytes, alignment));
  if (memory && alignment == HUGE_PAGE)
    madvise(memory, roundup(bytes, alignment), MADV_HUGEPAGE); // It is a hint, and may fail.
  return memory;
}

static void *cut_from(Region *region, size_t bytes) {
  for (size_t used = region->used; bytes <= region->bytes - used;)
    if (atomic_compare_exchange_weak(&region->used, &used, used + bytes))
      return region->memory + used;
  return NULL;
}

void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept) {
  if (buffer->memory && bytes <= buffer->bytes) return buffer->memory;
  Region *region = buffer->region;
  // Each move touches fresh pages, so a buffer that grows gets half as much again as it needs.
  if (!IS_SANITIZED || !region) bytes = bytes <= buffer->bytes ? buffer->bytes : bytes + bytes / 2;
  bytes = roundup(MAX(bytes, 1), (size_t)CACHE_LINE);
  void *cut = region ? cut_from(region, bytes) : NULL;
  bool is_huge = region && region->memory && bytes >= LARGE_BYTES;
  void *memory = cut ? cut : allocate(bytes, is_huge ? HUGE_PAGE : CACHE_LINE);
  if (!memory) return NULL;
  if (buffer->memory) memcpy(memory, buffer->memory, kept);
  buffer_release(buffer);
  *buffer = (Buffer){memory, bytes, cut != NULL, region, buffer->next};
  return memory;
}

void *buffer_zeroed(Buffer *buffer, size_t bytes) {
  void *memory = buffer_reserve(buffer, bytes, 0);
  return memory ? memset(memory, 0, bytes) : NULL;
}

void buffer_release(Buffer *buffer) {
  if (!buffer->in_region) free(buffer->memory);
  buffer->memory = NULL;
}

void region_init(Region *region, size_t bytes) {
  char *memory = bytes && !IS_SANITIZED ? allocate(bytes, HUGE_PAGE) : NULL;
  *region = (Region){.memory = memory, .bytes = memory ? bytes : 0};
}

void region_adopt(Region *region, Buffer *buffer) {
  *buffer = (Buffer){.region = region, .next = region->buffers};
  region->buffers = buffer;
}

void region_empty(Region *region) {
  for (Buffer *buffer = region->buffers; buffer; buffer = buffer->next)
    if (buffer->in_region || IS_SANITIZED) buffer_release(buffer);
  region->used = 0;
}

void region_release(Region *region) {
  for (Buffer *buffer = region->buffers; buffer; buffer = buffer->next) buffer_release(buffer);
  free(region->memory);
}
