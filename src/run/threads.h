// What a question may use of the machine, and how many threads its tasks get of that.
#ifndef NQ_RUN_THREADS_H
#define NQ_RUN_THREADS_H

#include "kernel/kernel.h"
#include "machine/memory.h"

// The other processes that run on the same CPUs, and how many of them take their part first.
typedef struct {
  int count, before;
} CpuPeers;

typedef struct {
  int threads; // 0: the default, or as many as the memory will do for
  nq_bind bind;
  bool overrides_openmp; // `bind` holds even where OpenMP is set to place the threads itself
  CpuPeers peers;
  const Kernel *kernel; // null: the fastest
  MemorySupply memory;
} MachineSettings;

typedef struct {
  uint64_t tasks; // at least 1
  // About how long they take one thread, if several threads can share a task. Otherwise 0.
  double divisible_seconds;
  MemoryNeed memory;
} Demand;

// What the limits leave for the work, as things stand now.
MemoryLimits limits_for(const MachineSettings *machine);
Budget budget_for(const MachineSettings *machine, Demand demand);
// How the runner pins the threads, which may be left to OpenMP.
nq_bind pinning_of(const MachineSettings *machine);

static inline const Kernel *kernel_of(const MachineSettings *machine) {
  return machine->kernel ? machine->kernel : kernel_fastest();
}

#endif
