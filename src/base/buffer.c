#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, SMALL_BYTES = 256 << 10 };

// For AddressSanitizer, which cannot see an overrun into a region's next buffer or its spare room.
#ifdef NQ_SANITIZED
enum { EXACT = true };
#else
enum { EXACT = false };
#endif

static size_t next_multiple(size_t value, size_t unit) { return value + unit - value % unit; }

static Buffer allocated(size_t bytes, size_t alignment) {
  bytes = next_multiple(bytes, alignment);
  void *memory = aligned_alloc(alignment, bytes);
  if (!memory) return (Buffer){0};
  if (alignment == HUGE_PAGE) madvise(memory, bytes, MADV_HUGEPAGE); // a hint, which may fail
  return (Buffer){.memory = memory, .bytes = bytes};
}

void region_init(Region *region, size_t bytes) {
  Buffer pages = EXACT ? (Buffer){0} : allocated(bytes - 1, HUGE_PAGE);
  *region = (Region){pages.memory, pages.bytes, 0};
}

void region_release(Region *region) { free(region->memory); }

static Buffer cut_from(Region *region, size_t bytes) {
  bytes = next_multiple(bytes, CACHE_LINE);
  for (size_t used = region->used; bytes <= region->bytes - used;)
    if (atomic_compare_exchange_weak(&region->used, &used, used + bytes))
      return (Buffer){.memory = region->memory + used, .bytes = bytes, .in_region = true};
  return (Buffer){0};
}

// Each move touches fresh pages, so there is room to grow. It costs nothing in small pages that
// stay untouched, but for what ulimit counts.
static Buffer with_room_to_grow(Region *region, size_t bytes, size_t former_bytes) {
  // A cut is rounded up past what is asked for, so one byte less gives the former size.
  size_t roomy = bytes < former_bytes ? former_bytes - 1 : bytes + bytes / 4;
  Buffer buffer = region ? cut_from(region, roomy) : (Buffer){0};
  if (EXACT && region)
    buffer = allocated(bytes, CACHE_LINE);
  else if (!buffer.memory)
    buffer = allocated(bytes + (bytes < SMALL_BYTES ? 3 * bytes : bytes / 2),
                       region && bytes >= SMALL_BYTES ? HUGE_PAGE : CACHE_LINE);
  buffer.region = region;
  return buffer;
}

void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept) {
  if (buffer->memory && bytes <= buffer->bytes) return buffer->memory;
  Buffer larger = with_room_to_grow(buffer->region, bytes, buffer->bytes);
  if (!larger.memory) return NULL;
  if (buffer->memory) memcpy(larger.memory, buffer->memory, kept);
  buffer_release(buffer);
  *buffer = larger;
  return buffer->memory;
}

void *buffer_zeroed(Buffer *buffer, size_t bytes) {
  void *memory = buffer_reserve(buffer, bytes, 0);
  return memory ? memset(memory, 0, bytes) : NULL;
}

void buffer_release(Buffer *buffer) {
  if (!buffer->in_region) free(buffer->memory);
}

void buffer_leave_region(Buffer *buffer) {
  if (!buffer->in_region && !EXACT) return;
  buffer_release(buffer);
  buffer->memory = NULL;
}
