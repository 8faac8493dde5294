// The threads that are asked for, and how many of them a piece of work gets.
#ifndef NQ_RUN_CREW_H
#define NQ_RUN_CREW_H

#include "kernel/kernel.h"
#include "machine/memory.h"

// The other processes that run on the same CPUs, and how many of them take their part first.
typedef struct {
  int others, before;
} CpuShare;

typedef struct {
  int threads; // 0: the default, or as many as the memory will do for
  nq_bind bind;
  CpuShare share;
  const Kernel *kernel; // null: the fastest
  MemorySupply memory;
} Crew;

typedef struct {
  uint64_t tasks; // at least 1
  // About how long they take one thread, if several threads can share a task. Otherwise 0.
  double divisible_seconds;
  MemoryNeed memory;
} Demand;

Ration crew_ration(const Crew *crew, Demand demand);
// How the runner pins the threads, which may be left to OpenMP.
nq_bind crew_pinning(const Crew *crew);

static inline const Kernel *crew_kernel(const Crew *crew) {
  return crew->kernel ? crew->kernel : kernel_fastest();
}

#endif
