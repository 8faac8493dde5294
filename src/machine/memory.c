#include "machine/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "machine/cgroup.h"
#include "machine/headroom.h"

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }
static size_t left_of(size_t whole, size_t taken) { return whole - lesser(whole, taken); }

static size_t mapped_pages(void) {
  char text[64];
  FILE *file = fopen("/proc/self/statm", "re");
  if (!file) return 0;
  size_t pages = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
  fclose(file);
  return pages;
}

// Not by getrusage(), which includes the program that this one replaced.
size_t memory_peak(void) {
  static const char key[] = "VmHWM:";
  char line[256];
  size_t kibibytes = 0;
  FILE *file = fopen("/proc/self/status", "re");
  if (!file) return 0;
  while (!kibibytes && fgets(line, sizeof line, file))
    if (strncmp(line, key, strlen(key)) == 0) kibibytes = strtoull(line + strlen(key), NULL, 10);
  fclose(file);
  return kibibytes * 1024;
}

MemoryLimits memory_limits(void) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  MemoryLimits limits = {.machine = (size_t)sysconf(_SC_PHYS_PAGES) * page,
                         .cgroup = cgroup_memory_limit(OWN_CGROUPS)};
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
    limits.address_space = left_of(space.rlim_cur, mapped_pages() * page) | 1; // never "not set"
  return limits;
}

// Address space is each process's own, and stacks take their whole size from it, used or not.
static size_t ceiling_of(const MemorySupply *supply, int threads) {
  const MemoryLimits *limits = &supply->limits;
  size_t ceiling = limits->cgroup ? lesser(limits->machine, limits->cgroup) : limits->machine;
  if (!limits->address_space) return ceiling;
  size_t space = left_of(limits->address_space, (size_t)threads * thread_stack_bytes());
  return lesser(ceiling, lesser(space, ceiling) * (size_t)(supply->neighbours + 1));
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
  return (Budget){.threads = threads,
                  .thread_bytes = lesser(each, need.most),
                  .needed = processes * (common + (size_t)threads * need.least),
                  .allowed = allowed,
                  .ceiling = ceiling_of(supply, threads)};
}

Budget memory_budget(MemorySupply supply, MemoryNeed need, int fewest, int most) {
  if (!supply.limits.machine) supply.limits = memory_limits();
  Budget budget = budget_with(&supply, need, most);
  while (budget_is_short(&budget) && budget.threads > fewest)
    budget = budget_with(&supply, need, budget.threads - 1);
  return budget;
}
