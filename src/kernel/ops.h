// What a kernel can do. It knows nothing of threads or symmetry.
#ifndef NQ_KERNEL_OPS_H
#define NQ_KERNEL_OPS_H

#include "kernel/frontier.h"
#include "kernel/kernel.h"
#include "kernel/sliced.h"

enum { JOIN_MAX_STRIDE = 512 };

struct KernelOps {
  // Over consecutive rows of a whole board, whose diagonals roll.
  FrontierSearch *count;
  // Over any rows of one or two quarters. Also adds 1 to the tally's cell for each placement.
  FrontierSearch *tally;

  size_t (*sliced_scratch_bytes)(const SlicedTally *tally);
  // The scratch is aligned to 64 bytes. It may hold anything, as may a stream's slack.
  void (*sliced_tally)(const SlicedTally *tally, void *scratch);

  // Sums a * b down each column of two tables of at least one row, whose stride is a multiple of
  // TABLE_ALIGN. False if the cells are so large that a sum may have overflowed.
  bool (*join)(const uint32_t *a, const uint32_t *b, size_t rows, size_t stride,
               uint64_t *column_sums);
};

extern const KernelOps portable_ops, avx2_ops, avx512_ops, neon_ops;

#endif
