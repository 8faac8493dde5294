#include "machine/cpus.h"

#include <limits.h>
#include <omp.h>
#include <stdlib.h>

#include "machine/cgroup.h"

static int tighter(int a, int b) { return a && (!b || a < b) ? a : b; }

bool openmp_places_threads(void) { return omp_get_proc_bind() != omp_proc_bind_false; }

// OpenMP is asked, not the kernel: if it places threads, it has pinned this one before main().
static int affinity(void) {
  int placed = 0;
  if (openmp_places_threads())
    for (int place = 0; place < omp_get_num_places(); place++)
      placed += omp_get_place_num_procs(place);
  return tighter(placed, omp_get_num_procs());
}

// The runtime reads the variable, but does not tell whether its answer came from there.
int openmp_requested_threads(void) {
  const char *text = getenv("OMP_NUM_THREADS");
  return text && strtol(text, NULL, 10) > 0 ? omp_get_max_threads() : 0;
}

CpuLimits cpu_limits(void) {
  return (CpuLimits){.affinity = affinity(),
                     .quota = cgroup_cpu_quota(OWN_CGROUPS),
                     .requested = openmp_requested_threads(),
                     .thread_limit = omp_get_thread_limit() < INT_MAX ? omp_get_thread_limit() : 0};
}

int cpus_usable(const CpuLimits *limits) { return tighter(limits->affinity, limits->quota); }

int cpus_default_threads(const CpuLimits *limits) {
  return tighter(limits->requested ? limits->requested : cpus_usable(limits), limits->thread_limit);
}
