// What a kernel can do. It knows nothing of threads or symmetry.
#ifndef NQ_KERNEL_OPS_H
#define NQ_KERNEL_OPS_H

#include "kernel/frontier.h"
#include "kernel/kernel.h"
#include "kernel/sliced.h"

enum {
  MAX_VECTOR_BYTES = BLOCK_SIZE / 8,
  TABLE_ALIGN = MAX_VECTOR_BYTES, // a table's start and size are multiples of this
};

// A cell of each team's table, whose counts are to be multiplied.
typedef struct {
  uint32_t light, dark;
} CellPair;

// Arrays that these write are aligned to 64 bytes, and lists are followed by SLICED_SLACK entries
// that may hold anything.
struct KernelOps {
  size_t vector_bytes;
  size_t group_step; // a sliced tally adds to cells for a multiple of so many groups

  // Over consecutive rows of a whole board, whose diagonals roll.
  FrontierSearch *count;
  // Over any rows of one or two quarters. Also adds 1 to the tally's cell for each placement.
  FrontierSearch *tally;

  void (*open)(const Opening *opening);
  // Returns the new length.
  size_t (*extend)(const Extension *extension);
  // Clusters and slices the pool's placements. Both lists have room for a whole last block.
  void (*prepare_pool)(Pool *pool, const Placements *spare, const atomic_bool *stop);
  size_t (*sliced_scratch_bytes)(size_t stream_length);
  void (*sliced_tally)(const SlicedTally *tally, void *scratch);

  // Makes a vector for each cell, from one digit of vector_bytes tables.
  void (*interleave)(const uint8_t *const *tables, size_t cells, void *interleaved);
  // Sums the products of the pairs of cells, apart for each of the interleaved tables.
  void (*join)(const void *light, const void *dark, const CellPair *pairs, size_t count,
               uint64_t *totals);

  // Copies the placements that keep off these diagonals, and returns how many they are. Only their
  // labels, if `to` has no sums.
  size_t (*sieve)(Placements from, size_t count, Taken taken, Placements to);
};

extern const KernelOps portable_ops, avx2_ops, avx512_ops, neon_ops;

#endif
