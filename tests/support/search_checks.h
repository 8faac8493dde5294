// Checks of a kernel's two searches, against plain recursion.
#ifndef NQ_TESTS_SEARCH_CHECKS_H
#define NQ_TESTS_SEARCH_CHECKS_H

#include "kernel/ops.h"

bool backtrack_is_right(const KernelOps *ops);
bool search_is_right(const KernelOps *ops);

#endif
