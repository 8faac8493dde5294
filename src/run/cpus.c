#include "run/cpus.h"

#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int tighter(int a, int b) { return a && (!b || a < b) ? a : b; }

// The first two numbers in a cgroup's file. One that is absent, or is "max", reads as 0.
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

static int own_quota(const char *directory, bool unified) {
  Numbers quota = read_numbers(directory, unified ? "cpu.max" : "cpu.cfs_quota_us");
  if (quota.first <= 0) return 0;
  long long period = unified ? quota.second : read_numbers(directory, "cpu.cfs_period_us").first;
  if (period <= 0) return 0;
  long long cpus = (quota.first - 1) / period + 1;
  return cpus < INT_MAX ? (int)cpus : 0;
}

// Walking up also serves containers, which see their own group at the root of the mount.
static int inherited_quota(const char *mount, char *group, bool unified) {
  int quota = 0;
  for (;;) {
    char directory[PATH_MAX];
    if (snprintf(directory, PATH_MAX, "%s%s%s", mount, unified ? "" : "/cpu", group) < PATH_MAX)
      quota = tighter(quota, own_quota(directory, unified));
    char *slash = strrchr(group, '/');
    if (!slash) return quota;
    *slash = '\0';
  }
}

static bool names_cpu(char *controllers) {
  while (controllers)
    if (strcmp(strsep(&controllers, ","), "cpu") == 0) return true;
  return false;
}

int cgroup_cpu_quota(const char *membership, const char *mount) {
  FILE *file = fopen(membership, "re");
  if (!file) return 0;
  int quota = 0;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, file)) { // "id:controllers:group"; version 2 names no controller
    line[strcspn(line, "\n")] = '\0';
    char *group = line;
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    if (!group) continue;
    bool unified = !*controllers;
    if (unified || names_cpu(controllers))
      quota = tighter(quota, inherited_quota(mount, group, unified));
  }
  fclose(file);
  return quota;
}

bool openmp_places_threads(void) { return omp_get_proc_bind() != omp_proc_bind_false; }

// OpenMP is asked, not the kernel: if it places threads, it has pinned this one before main().
static int affinity(void) {
  int placed = 0;
  if (openmp_places_threads())
    for (int place = 0; place < omp_get_num_places(); place++)
      placed += omp_get_place_num_procs(place);
  return tighter(placed, omp_get_num_procs());
}

// The first number of the list. OpenMP itself warns of a value that is not one.
int openmp_requested_threads(void) {
  const char *text = getenv("OMP_NUM_THREADS");
  if (!text) return 0;
  char *rest;
  long threads = strtol(text, &rest, 10);
  return threads > 0 && threads < INT_MAX && strchr(", ", *rest) ? (int)threads : 0;
}

CpuLimits cpu_limits(void) {
  return (CpuLimits){.affinity = affinity(),
                     .quota = cgroup_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"),
                     .requested = openmp_requested_threads(),
                     .thread_limit = omp_get_thread_limit() < INT_MAX ? omp_get_thread_limit() : 0};
}

int cpus_usable(const CpuLimits *limits) { return tighter(limits->affinity, limits->quota); }

int cpus_default_threads(const CpuLimits *limits) {
  return tighter(limits->requested ? limits->requested : cpus_usable(limits), limits->thread_limit);
}
