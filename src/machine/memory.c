#include "machine/memory.h"

#include <stdint.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "machine/cgroup.h"
#include "machine/headroom.h"
#include "machine/named_number.h"

// Some steps of a task cannot be shared, so with more threads on each, too many would be waiting.
enum { MOST_THREADS_ON_A_TASK = 4 };

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }
static size_t left_of(size_t whole, size_t taken) { return whole - lesser(whole, taken); }

static size_t process_bytes(const char *name) {
  return (size_t)number_named("/proc/self/status", name) * 1024;
}

// getrusage() would not do, since it includes the program that this one replaced.
size_t memory_peak(void) { return process_bytes("VmHWM:"); }

// The result is made odd, so that it is 0 only if the limit is not set.
static size_t left_under(rlim_t limit, const char *usage) {
  return limit == RLIM_INFINITY ? 0 : left_of(limit, process_bytes(usage)) | 1;
}

MemoryLimits memory_limits(void) {
  struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY}, data = space;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  return (MemoryLimits){(size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                        cgroup_memory_limit(OWN_CGROUPS), left_under(space.rlim_cur, "VmSize:"),
                        left_under(data.rlim_cur, "VmData:")};
}

// The limits of ulimit are on each process, and on what is mapped, whether it is used or not.
static size_t mappable(const MemoryLimits *limits, int threads) {
  if (!limits->data && !limits->address_space) return SIZE_MAX;
  size_t taken = stacks_bytes(threads) + (size_t)threads * SPARE_THREAD_BYTES, bytes = SIZE_MAX;
  if (limits->data) bytes = left_of(limits->data, taken);
  if (limits->address_space)
    bytes = lesser(bytes, left_of(limits->address_space, taken + arenas_bytes(threads)));
  return bytes;
}

static size_t ceiling_of(const MemorySupply *supply, int threads) {
  const MemoryLimits *limits = &supply->limits;
  size_t ceiling = limits->cgroup ? lesser(limits->machine, limits->cgroup) : limits->machine;
  size_t own = lesser(ceiling, mappable(limits, threads));
  return lesser(ceiling, own * (size_t)(supply->neighbours + 1));
}

size_t memory_allowed(const MemorySupply *supply, int threads) {
  size_t ceiling = ceiling_of(supply, threads);
  return supply->requested ? lesser(supply->requested, ceiling)
                           : ceiling * DEFAULT_MEMORY_PERCENT / 100;
}

static Budget budget_with(const MemorySupply *supply, MemoryNeed need, int threads) {
  size_t processes = (size_t)supply->neighbours + 1,
         common = PROGRAM_BYTES + supply->held + need.shared;
  size_t allowed = memory_allowed(supply, threads);
  size_t each = left_of(allowed / processes, common) / (size_t)threads;
  // Buffers map up to twice what they use: they have room to grow, and are copied when they do.
  each = lesser(each, left_of(mappable(&supply->limits, threads), common) / (size_t)threads / 2);
  return (Budget){.threads = threads,
                  .thread_bytes = lesser(each, need.most),
                  .needed = processes * (common + (size_t)threads * need.least),
                  .allowed = allowed,
                  .ceiling = ceiling_of(supply, threads)};
}

// Where not every thread can have the most memory, this keeps only as many tasks in hand as it
// takes to use what there is.
static void appoint_helpers(Budget *budget, MemoryNeed need) {
  if (!need.helper || budget->thread_bytes <= need.helper) return;
  size_t threads = (size_t)budget->threads, spare = (budget->thread_bytes - need.helper) * threads;
  size_t tasks =
      MAX(howmany(spare, need.most - need.helper), howmany(threads, MOST_THREADS_ON_A_TASK));
  budget->thread_bytes = need.helper + spare / tasks;
  budget->helpers = (int)(threads - tasks);
  budget->helper_bytes = need.helper;
}

Budget memory_budget(MemorySupply supply, MemoryNeed need, int fewest, int most) {
  if (!supply.limits.machine) supply.limits = memory_limits();
  Budget budget = budget_with(&supply, need, most);
  while (budget_is_short(&budget) && budget.threads > fewest)
    budget = budget_with(&supply, need, budget.threads - 1);
  appoint_helpers(&budget, need);
  return budget;
}
