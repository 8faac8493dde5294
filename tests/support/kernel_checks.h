// Checks of one kernel against plain loops, on seeded random input.
// They need no library, so that they also build for other CPUs.
#ifndef NQ_TESTS_SUPPORT_KERNEL_CHECKS_H
#define NQ_TESTS_SUPPORT_KERNEL_CHECKS_H

#include "kernel/ops.h"

// Checks every member of `ops`, and names those whose check fails. Returns how many they are.
int failed_kernel_checks(const char *name, const KernelOps *ops);

#endif
