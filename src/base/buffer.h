// Memory that is used again and again, and grows when it must. It starts as zeros.
#ifndef NQ_BASE_BUFFER_H
#define NQ_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  void *memory; // aligned to 64 bytes
  void *allocation;
  size_t bytes;
  // The owner may set this, if it does not need new memory to be zeros. A large buffer then takes
  // far fewer page faults, and up to 2 MiB more.
  bool huge_pages;
} Buffer;

// The memory, with its first `kept` bytes as they were. Null when out of memory.
void *buffer_reserve(Buffer *buffer, size_t bytes, size_t kept);
// The same, with the first `bytes` set to zero.
void *buffer_zeroed(Buffer *buffer, size_t bytes);
void buffer_release(Buffer *buffer);

#endif
