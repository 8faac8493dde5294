// How much memory a job may use, and how it is shared out between the threads.
#ifndef NQ_MACHINE_MEMORY_H
#define NQ_MACHINE_MEMORY_H

#include "nqueens.h"

enum {
  MEBIBYTE = 1 << 20,
  DEFAULT_MEMORY_PERCENT = 75,      // the rest is for the system, and for whatever else is running
  PROGRAM_BYTES = 8 * MEBIBYTE,     // allowed for the code, the stacks and the plan's index
  SPARE_THREAD_BYTES = 4 * MEBIBYTE // what a thread's small buffers map beyond their use
};

// In bytes. Each but the first is 0 where it is not set.
typedef struct {
  size_t machine, cgroup;
  size_t address_space, data; // what ulimit -v and -d leave, beside all that is mapped already
} MemoryLimits;

MemoryLimits memory_limits(void);
// The most that this process has had resident, in bytes; 0 if the system does not say.
size_t memory_peak(void);

typedef struct {
  size_t requested;    // for all the count's processes on this machine; 0: the default share
  int neighbours;      // the other such processes, which get equal parts
  MemoryLimits limits; // zero: those of this process when the job starts
  size_t held;         // by each process beside its jobs, as the squares of a large board are
} MemorySupply;

// For all those processes together, if each has this many threads.
size_t memory_allowed(const MemorySupply *supply, int threads);

typedef struct {
  size_t shared;      // bytes that the caller holds for all the threads
  size_t least, most; // that each thread needs, and that it can put to use
} MemoryNeed;

// The threads and the memory that a job gets.
typedef struct {
  int threads;
  size_t thread_bytes; // for each of them. Under ulimit, it may be half the least of their need
  // For all the processes: the least that will do, what may be used, and what might be asked for.
  size_t needed, allowed, ceiling;
} Budget;

// As many threads as the memory will do for, from `fewest` to `most`.
Budget memory_budget(MemorySupply supply, MemoryNeed need, int fewest, int most);

static inline bool budget_is_short(const Budget *budget) {
  return budget->needed > budget->allowed;
}

#endif
