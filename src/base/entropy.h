// Random bytes from the operating system, which differ from one run to the next.
#ifndef NQ_BASE_ENTROPY_H
#define NQ_BASE_ENTROPY_H

#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

// Up to 256 bytes. After a failure, errno has the cause. getentropy() would need glibc 2.25.
static inline bool read_entropy(void *bytes, size_t count) {
  int device = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  if (device < 0) return false;
  bool is_read = read(device, bytes, count) == (ssize_t)count;
  close(device);
  return is_read;
}

#endif
