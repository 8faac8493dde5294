#include "machine/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "machine/named_number.h"

static long long tighter(long long a, long long b) { return a && (!b || a < b) ? a : b; }

// These are the first two numbers in a cgroup's file. One that is absent, or is "max", reads as 0.
typedef struct {
  long long first, second;
} Numbers;

static Numbers read_numbers(const char *directory, const char *name) {
  char path[PATH_MAX], text[64], *rest;
  Numbers numbers = {0};
  if (snprintf(path, sizeof path, "%s/%s", directory, name) >= PATH_MAX) return numbers;
  FILE *file = fopen(path, "re");
  if (!file) return numbers;
  if (fgets(text, sizeof text, file)) {
    numbers.first = strtoll(text, &rest, 10);
    numbers.second = strtoll(rest, NULL, 10);
  }
  fclose(file);
  return numbers;
}

// Reads the limit that one group sets itself. `unified` means that the group is of version 2.
typedef long long ReadLimit(const char *directory, bool unified);

static long long read_quota(const char *directory, bool unified) {
  Numbers quota = read_numbers(directory, unified ? "cpu.max" : "cpu.cfs_quota_us");
  if (quota.first <= 0) return 0;
  long long period = unified ? quota.second : read_numbers(directory, "cpu.cfs_period_us").first;
  if (period <= 0) return 0;
  long long cpus = (quota.first - 1) / period + 1;
  return cpus < INT_MAX ? cpus : 0;
}

// Version 1 says that there is no limit by a number just below 2^63.
static long long memory_limit_in(const char *directory, const char *file, const char *name) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", directory, file) >= PATH_MAX) return 0;
  long long bytes = number_named(path, name);
  return bytes > 0 && bytes < LLONG_MAX / 2 ? bytes : 0;
}

// Above memory.high the kernel throttles a process almost to a halt, so that counts as a limit. The
// hierarchical limit includes the ancestors that a container cannot see.
static long long read_memory(const char *directory, bool unified) {
  if (unified)
    return tighter(memory_limit_in(directory, "memory.max", ""),
                   memory_limit_in(directory, "memory.high", ""));
  return tighter(memory_limit_in(directory, "memory.limit_in_bytes", ""),
                 memory_limit_in(directory, "memory.stat", "hierarchical_memory_limit "));
}

static long long read_task_room(const char *directory, bool unified) {
  (void)unified;
  long long most = read_numbers(directory, "pids.max").first;
  long long room = most - read_numbers(directory, "pids.current").first;
  return most <= 0 ? 0 : room > 0 ? room : 1;
}

// A container has its own group at the root of the mount, but may be told its path from the host's
// root. So this drops the first parts of the path until it is found.
static char *as_mounted(const char *mount, const char *controller, char *group) {
  for (; *group; group = strchrnul(group + 1, '/')) {
    char directory[PATH_MAX];
    if (snprintf(directory, PATH_MAX, "%s/%s%s", mount, controller, group) < PATH_MAX &&
        access(directory, F_OK) == 0)
      break;
  }
  return group;
}

static long long inherited_limit(const char *mount, const char *controller, char *group,
                                 ReadLimit *read_limit) {
  group = as_mounted(mount, controller, group);
  long long limit = 0;
  for (;;) {
    char directory[PATH_MAX];
    if (snprintf(directory, PATH_MAX, "%s/%s%s", mount, controller, group) < PATH_MAX)
      limit = tighter(limit, read_limit(directory, !*controller));
    char *slash = strrchr(group, '/');
    if (!slash) return limit;
    *slash = '\0';
  }
}

static bool is_among(const char *controller, char *controllers) {
  while (controllers)
    if (strcmp(strsep(&controllers, ","), controller) == 0) return true;
  return false;
}

static long long tightest_limit(Cgroups cgroups, const char *controller, ReadLimit *read_limit) {
  FILE *file = fopen(cgroups.membership, "re");
  if (!file) return 0;
  long long limit = 0;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, file)) {
    // A line is "id:controllers:group", and in version 2 it names no controller.
    line[strcspn(line, "\n")] = '\0';
    char *group = line;
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    if (!group) continue;
    bool unified = !*controllers;
    if (unified || is_among(controller, controllers))
      limit = tighter(limit,
                      inherited_limit(cgroups.mount, unified ? "" : controller, group, read_limit));
  }
  fclose(file);
  return limit;
}

int cgroup_cpu_quota(Cgroups cgroups) { return (int)tightest_limit(cgroups, "cpu", read_quota); }

size_t cgroup_memory_limit(Cgroups cgroups) {
  return (size_t)tightest_limit(cgroups, "memory", read_memory);
}

long long cgroup_task_room(Cgroups cgroups) {
  return tightest_limit(cgroups, "pids", read_task_room);
}
