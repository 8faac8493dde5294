// The tightest limits on a process's cgroups and their ancestors, in version 1 or 2. 0 is no limit.
#ifndef NQ_MACHINE_CGROUP_H
#define NQ_MACHINE_CGROUP_H

#include <stddef.h>

typedef struct {
  const char *membership; // a file in the form of /proc/self/cgroup
  const char *mount;      // a directory laid out like /sys/fs/cgroup
} Cgroups;

#define OWN_CGROUPS ((Cgroups){"/proc/self/cgroup", "/sys/fs/cgroup"})

// In CPUs, rounded up.
int cgroup_cpu_quota(Cgroups cgroups);
// In bytes.
size_t cgroup_memory_limit(Cgroups cgroups);

#endif
