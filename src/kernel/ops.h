// What a kernel can do. It knows nothing of threads or symmetry.
#ifndef NQ_KERNEL_OPS_H
#define NQ_KERNEL_OPS_H

#include "kernel/forward.h"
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

  // Extends each start over the frontier's rows in every way, and returns how many ways there were.
  uint64_t (*backtrack)(Frontier *frontier, const Taken *starts, size_t count);
  // The same for a quarter, where a start is the diagonals that the team's other quarter takes.
  uint64_t (*search)(ForwardSearch *search, Placements starts, size_t count);

  void (*open)(const Opening *opening);
  // Returns the new length.
  size_t (*extend)(const Extension *extension);
  // Clusters and slices the pool's placements. The list has room for a whole last block.
  void (*prepare_pool)(Pool *pool, const atomic_bool *stop);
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

extern const KernelOps portable_ops, avx2_ops, avx512_ops, avx512_vbmi2_ops, neon_ops;

#endif
