// The bitboard kernels, one for each instruction set, and the choice between them.
#ifndef NQ_KERNEL_KERNEL_H
#define NQ_KERNEL_KERNEL_H

#include <stdbool.h>

typedef struct KernelOps KernelOps;

typedef struct {
  const char *name;
  const KernelOps *ops; // null where the build is for another architecture
  bool (*cpu_has)(void);
} Kernel;

enum { KERNEL_COUNT = 5 };

// Every kernel, runnable here or not, slowest first. Index 0 is the portable one.
const Kernel *kernel_at(int index);
// Null for an unknown name.
const Kernel *kernel_named(const char *name);
bool kernel_runs_here(const Kernel *kernel);
const Kernel *kernel_fastest(void);

#endif
