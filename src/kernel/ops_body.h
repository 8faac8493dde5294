// All the logic that the kernels share, to be included after the vector layer is defined.
#include "kernel/frontier_body.h"
#include "kernel/ops.h"

#define KERNEL_OPS                                                                                 \
  { .count = frontier_count, .tally = frontier_tally }
