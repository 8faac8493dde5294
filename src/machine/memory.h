// This works out how much memory a job may use, and shares it out between the threads.
#ifndef NQ_MACHINE_MEMORY_H
#define NQ_MACHINE_MEMORY_H

#include "nqueens.h"

enum {
  MEBIBYTE = 1 << 20,
  DEFAULT_MEMORY_PERCENT = 75,  // The rest is for the system, and whatever else is running.
  PROGRAM_BYTES = 8 * MEBIBYTE, // This is allowed for the code, the stacks and the plan's index.
  SPARE_THREAD_BYTES = 4 * MEBIBYTE // A thread's small buffers map this much more than they use.
};

// These are in bytes. Each but the first is 0 where it is not set.
typedef struct {
  size_t machine, cgroup;
  size_t address_space, data; // ulimit -v and -d leave this much beside what is mapped already.
} MemoryLimits;

MemoryLimits memory_limits(void);
// Returns the most bytes that this process has had resident, or 0 if the system does not say.
size_t memory_peak(void);

typedef struct {
  size_t requested;    // This is for all the count's processes on the machine; 0 means the default.
  int neighbours;      // There are this many other such processes, which get equal parts.
  MemoryLimits limits; // If these are zero, they are read when the job starts.
  size_t held; // Each process holds this much beside its jobs, as for a large board's squares.
} MemorySupply;

// Returns what all those processes may use together, if each has this many threads.
size_t memory_allowed(const MemorySupply *supply, int threads);

typedef struct {
  size_t shared;      // The caller holds this many bytes for all the threads.
  size_t least, most; // Each thread needs the first, and can put up to the second to use.
  // If this is not 0, a thread may take no task, and only help with the inner loops of others'. It
  // then needs just so much.
  size_t helper;
} MemoryNeed;

// A budget is the threads and the memory that a job gets.
typedef struct {
  int threads;
  bool is_brief;       // Its one thread is the calling thread.
  size_t thread_bytes; // Each thread gets this. Under ulimit it may be only half of `least`.
  // So many of the threads only help, and get less, so that the others have more for their tasks.
  int helpers;
  size_t helper_bytes;
  // These are for all the processes: the least that will do, what may be used, and the most that
  // --memory could raise that to.
  size_t needed, allowed, ceiling;
} Budget;

// Gives as many threads as there is memory for, from `fewest` to `most`.
Budget memory_budget(MemorySupply supply, MemoryNeed need, int fewest, int most);

static inline int tasks_in_hand(const Budget *budget) { return budget->threads - budget->helpers; }

static inline bool budget_is_short(const Budget *budget) {
  return budget->needed > budget->allowed;
}

#endif
