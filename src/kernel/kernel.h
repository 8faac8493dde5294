// A kernel is the inner loops of the engines, compiled for one instruction set. This file lists the
// kernels, and chooses among them at run time.
#ifndef NQ_KERNEL_KERNEL_H
#define NQ_KERNEL_KERNEL_H

#include <stdbool.h>

typedef struct KernelOps KernelOps;

typedef struct {
  const char *name;
  double slowdown;      // A count takes about this many times as long as on the fastest kernel.
  const KernelOps *ops; // This is null if the build is for another architecture.
  bool (*cpu_has)(void);
} Kernel;

enum { KERNEL_COUNT = 5 };

// The kernels are numbered from the slowest, which is the portable one, to the fastest. They
// include those that this CPU cannot run.
const Kernel *kernel_at(int index);
// Returns null if no kernel has that name.
const Kernel *kernel_named(const char *name);
bool kernel_runs_here(const Kernel *kernel);
const Kernel *kernel_fastest(void);

#endif
