// All the logic that the kernels share, to be included after the vector layer is defined.
#include "kernel/frontier_body.h"
#include "kernel/join_body.h"
#include "kernel/ops.h"
#include "kernel/sliced_body.h"

#define KERNEL_OPS                                                                                 \
  {                                                                                                \
    .count = frontier_count, .tally = frontier_tally,                                              \
    .sliced_scratch_bytes = sliced_scratch_bytes, .sliced_tally = sliced_tally,                    \
    .join = join_tables                                                                            \
  }
