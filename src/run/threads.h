// This decides how many threads some tasks get, from the user's settings and the machine's limits.
#ifndef NQ_RUN_THREADS_H
#define NQ_RUN_THREADS_H

#include "kernel/kernel.h"
#include "machine/memory.h"
#include "run/crew.h"

// Under MPI, `count` other processes run on the same CPUs, and `before` of them take theirs first.
typedef struct {
  int count, before;
} CpuPeers;

typedef struct {
  int threads; // 0 means the default, or fewer if memory is short.
  nq_bind bind;
  bool overrides_openmp; // `bind` then holds even if OpenMP is set to place the threads itself.
  CpuPeers peers;
  const Kernel *kernel; // Null means the fastest.
  MemorySupply memory;
  Crew *crew; // If this is null, threads are started for one run of tasks and ended after it.
} MachineSettings;

// This is what some tasks ask for.
typedef struct {
  uint64_t tasks; // There is at least one.
  // If several threads can share a task, this is about how long all the tasks take one thread.
  // Otherwise it is 0.
  double divisible_seconds;
  MemoryNeed memory;
  // The tasks are sure to be so short that starting a thread, or even reading the machine's limits,
  // would take longer. They run on the calling thread, and can be stopped only between two tasks.
  bool is_brief;
} Demand;

// Finds what the limits on memory leave for the work, as things stand now.
MemoryLimits limits_for(const MachineSettings *machine);
Budget budget_for(const MachineSettings *machine, Demand demand);
// Says how the runner is to pin the threads. That is NQ_BIND_NONE if it is left to OpenMP.
nq_bind pinning_of(const MachineSettings *machine);

static inline const Kernel *kernel_of(const MachineSettings *machine) {
  return machine->kernel ? machine->kernel : kernel_fastest();
}

#endif
