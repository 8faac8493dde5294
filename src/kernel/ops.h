// What a kernel can do. It knows nothing of threads or symmetry.
#ifndef NQ_KERNEL_OPS_H
#define NQ_KERNEL_OPS_H

#include "kernel/frontier.h"
#include "kernel/kernel.h"

struct KernelOps {
  // Over consecutive rows of a whole board, whose diagonals roll.
  FrontierSearch *count;
  // Over any rows of a quarter. Also adds 1 to the tally's cell for each placement.
  FrontierSearch *tally;
};

extern const KernelOps portable_ops, avx2_ops, avx512_ops, neon_ops;

#endif
