// These are the functions that every kernel provides. They work on plain arrays, and know nothing
// of threads or of the board's symmetry.
#ifndef NQ_KERNEL_OPS_H
#define NQ_KERNEL_OPS_H

#include "kernel/forward.h"
#include "kernel/frontier.h"
#include "kernel/kernel.h"
#include "kernel/sliced.h"

enum {
  MAX_VECTOR_BYTES = BLOCK_SIZE / 8,
  // A table of counts starts at a multiple of this many bytes, and its size is one too.
  TABLE_ALIGN = MAX_VECTOR_BYTES,
};

// These are the indices of two counts to be multiplied: one in the table of the queens on light
// squares, and one in the table of those on dark squares.
typedef struct {
  uint32_t light, dark;
} CellPair;

// The arrays that these functions write must be aligned to 64 bytes. Each list must be followed by
// SLICED_SLACK spare entries, because the functions read and write whole vectors.
struct KernelOps {
  size_t vector_bytes;

  // Counts the ways to put a queen on each of the frontier's rows, summed over the starting
  // positions.
  uint64_t (*backtrack)(Frontier *frontier, const Taken *starts, size_t count);
  // Runs the forward search from each start, which is the diagonals that a placement of the team's
  // other quarter takes. `scratch` may hold anything.
  size_t (*search_scratch_bytes)(const ForwardSearch *search);
  void (*search)(const ForwardSearch *search, Placements starts, size_t count, void *scratch);

  // Lists the placements of queens on the first few rows of a quarter.
  void (*open)(const Opening *opening);
  // Adds a row to listed placements, and returns the new length of the list that it appends to.
  size_t (*extend)(const Extension *extension);
  // Divides a part of a pool in two, by a diagonal that many of its placements take. It returns
  // those, and leaves the rest in `part`. The result is empty if there is no such diagonal.
  PoolPart (*divide_pool)(const Pool *pool, PoolPart *part);
  // Sorts a part of a pool into clusters, and bit-slices its blocks.
  void (*prepare_pool)(const Pool *pool, PoolPart *part, const atomic_bool *stop);
  size_t (*sliced_scratch_bytes)(size_t stream_length);
  // Counts the pairs of a pooled and a streamed placement that share no diagonal.
  void (*sliced_tally)(const SlicedTally *tally, void *scratch);

  // Transposes vector_bytes tables of bytes, so that vector i of the result has cell i of each.
  void (*interleave)(const uint8_t *const *tables, size_t cells, void *interleaved);
  // Multiplies each pair of cells, and sums the products. Each of the interleaved tables gets a
  // total of its own.
  void (*join)(const void *light, const void *dark, const CellPair *pairs, size_t count,
               uint64_t *totals);

  // Copies the placements that use none of the `taken` diagonals, and returns how many there are.
  // If `to.sums` is null, it copies only their labels.
  size_t (*sieve)(Placements from, size_t count, Taken taken, Placements to);
};

extern const KernelOps portable_ops, avx2_ops, avx512_ops, avx512_vbmi2_ops, neon_ops;

#endif
