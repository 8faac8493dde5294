// The limits that Linux's control groups, of version 1 or 2, put on a process. Each function gives
// the tightest one among the process's groups and their ancestors, or 0 if there is none.
#ifndef NQ_MACHINE_CGROUP_H
#define NQ_MACHINE_CGROUP_H

#include <stddef.h>

typedef struct {
  const char *membership; // This file has the form of /proc/self/cgroup.
  const char *mount;      // This directory is laid out like /sys/fs/cgroup.
} Cgroups;

#define OWN_CGROUPS ((Cgroups){"/proc/self/cgroup", "/sys/fs/cgroup"})

// The quota is in CPUs, rounded up.
int cgroup_cpu_quota(Cgroups cgroups);
// The limit is in bytes.
size_t cgroup_memory_limit(Cgroups cgroups);
// This many more threads or processes may be started. A group that is full gives 1, not 0.
long long cgroup_task_room(Cgroups cgroups);

#endif
