// These find how many CPUs the process may use, and why. No topology is loaded, which keeps
// start-up short.
#ifndef NQ_MACHINE_CPUS_H
#define NQ_MACHINE_CPUS_H

#include <stdbool.h>

// Each limit is 0 where it is not set.
typedef struct {
  int affinity;     // This comes from taskset, a cpuset or OMP_PLACES, and is always set.
  int quota;        // This is the cgroup's CPU quota, rounded up.
  int requested;    // This is OMP_NUM_THREADS.
  int thread_limit; // This is OMP_THREAD_LIMIT.
} CpuLimits;

CpuLimits cpu_limits(void);
int cpus_usable(const CpuLimits *limits);
int cpus_default_threads(const CpuLimits *limits);

// Returns OMP_NUM_THREADS, or 0 if that is not set.
int openmp_requested_threads(void);
// Returns whether OMP_PROC_BIND or OMP_PLACES has OpenMP pin the threads itself.
bool openmp_places_threads(void);

#endif
