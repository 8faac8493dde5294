// How many CPUs the process may use, and why. No topology is loaded, which keeps start-up short.
#ifndef NQ_MACHINE_CPUS_H
#define NQ_MACHINE_CPUS_H

#include <stdbool.h>

// Each limit is 0 where it is not set.
typedef struct {
  int affinity;     // taskset, a cpuset or OMP_PLACES; always set
  int quota;        // the cgroup's CPU quota, rounded up
  int requested;    // OMP_NUM_THREADS
  int thread_limit; // OMP_THREAD_LIMIT
} CpuLimits;

CpuLimits cpu_limits(void);
int cpus_usable(const CpuLimits *limits);
int cpus_default_threads(const CpuLimits *limits);

// OMP_NUM_THREADS, or 0.
int openmp_requested_threads(void);
// Whether OMP_PROC_BIND or OMP_PLACES has OpenMP pin the threads itself.
bool openmp_places_threads(void);

#endif
