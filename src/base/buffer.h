// Memory that is used again and again, and grows when it must. A Buffer of zeros is empty. New
// memory holds anything.
#ifndef NQ_BASE_BUFFER_H
#define NQ_BASE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// Huge pages that several buffers are cut from, while there is room. Memory of their own would take
// more page faults, and system calls that make all threads queue for one lock. What a buffer
// outgrows is not used again until the region is emptied. Any thread may take from it.
typedef struct {
  char *memory;
  size_t bytes;
  atomic_size_t used;
} Region;

// When out of memory, it has no room.
void region_init(Region *region, size_t bytes);
void region_release(Region *region);
// Every buffer has left it.
static inline void region_empty(Region *region) { region->used = 0; }

typedef struct {
  void *memory; // aligned to 64 bytes
  size_t bytes;
  bool in_region;
  // The owner may set this. A large buffer that does not fit there has huge pages of its own, and
  // so takes up to 2 MiB more.
  Region *region;
} Buffer;

// The memory, with its first `kept` bytes as they were. Null when out of memory.
void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept);
// The same, with the first `bytes` set to zero.
void *buffer_zeroed(Buffer *buffer, size_t bytes);
void buffer_release(Buffer *buffer);
// Loses its contents, if they are in the region. It comes back as large as it was.
void buffer_leave_region(Buffer *buffer);

#endif
