// The kernel checks of what makes lists of placements. Each is true if the kernel is right.
#ifndef NQ_TESTS_SUPPORT_LIST_CHECKS_H
#define NQ_TESTS_SUPPORT_LIST_CHECKS_H

#include "kernel/ops.h"

bool open_is_right(const KernelOps *ops);
bool extend_is_right(const KernelOps *ops);
bool sieve_is_right(const KernelOps *ops);

#endif
