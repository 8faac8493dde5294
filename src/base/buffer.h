// A buffer is memory that is used again and again, and grows when it must. A Buffer of zeros is
// empty. New memory is not cleared.
#ifndef NQ_BASE_BUFFER_H
#define NQ_BASE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Region Region;

typedef struct Buffer {
  void *memory; // It is aligned to 64 bytes.
  size_t bytes;
  bool in_region;
  Region *region;      // This is null unless a region has adopted the buffer.
  struct Buffer *next; // The region adopted this one before.
} Buffer;

// Gives at least `bytes` of memory, with the first `kept` as they were, or null when out of memory.
void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept);
// Does the same, and sets the first `bytes` to zero.
void *buffer_zeroed(Buffer *buffer, size_t bytes);
void buffer_release(Buffer *buffer);

// A region is an arena of huge pages that buffers are cut from while there is room. Memory of their
// own would take more page faults, and system calls that make all threads queue for one lock. What
// a buffer outgrows is not used again until the region is emptied. Any thread may grow a buffer.
//
// A large buffer that does not fit gets huge pages of its own, and so takes up to 2 MiB more.
struct Region {
  char *memory;
  size_t bytes;
  atomic_size_t used;
  Buffer *buffers;
};

// With 0 bytes, or when out of memory, the region has no room, and its buffers use small pages.
void region_init(Region *region, size_t bytes);
void region_adopt(Region *region, Buffer *buffer);
// The buffers lose their contents. Each comes back as large as it was when it is next reserved.
void region_empty(Region *region);
// This releases the buffers too.
void region_release(Region *region);

#endif
