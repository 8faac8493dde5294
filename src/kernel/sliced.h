// The sliced tally: each bit of a vector is a seed, so one AND tests a placement against hundreds
// of seeds. See docs/method.md.
#ifndef NQ_KERNEL_SLICED_H
#define NQ_KERNEL_SLICED_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
  SLICED_MIN_ROWS = 3,
  SLICED_MAX_ROWS = 8, // so a cell is at most (8!)^2, which is below 2^32
  SLICED_MAX_WIDTH = 16,
  SLICED_MAX_DEPTH = 24,
  SLICED_RUN = 4,   // placements added at a time
  STREAM_SLACK = 16, // entries past the end of a stream that a vector may touch
  TABLE_ALIGN = 16, // a table's sides are padded to a multiple of this
};

// A signature is the 16 central diagonals of each family: sums in the low half, diffs in the high.
// It serves only to skip work, so a count never depends on which diagonals it has.
typedef uint32_t Signature;

// One node of the tree of seeds, which is listed parents first.
typedef struct {
  Signature shared; // taken by every seed under this node, and not yet named by a node above
  uint32_t depth;   // 1 for a child of the root
  uint32_t blocks;  // a leaf's own blocks, which follow those of the leaf before it
} Cluster;

// Placements on one quarter, in blocks of the kernel's block_seeds.
typedef struct {
  size_t set_count, cluster_count;
  int diagonals; // in each family
  const Cluster *clusters;
  // For each block, for each sum and then each diff diagonal, a bit for each seed that leaves it free.
  const uint8_t *planes;
  const uint16_t *set_of; // each seed's column set; set_count for one that only pads a block
} Seeds;

// Placements on the other quarter, grouped by column set. Byte t of `squares` is
// first * width + second, for the columns in rows 2t and 2t + 1; an odd last row has second = 0.
// No placement has 0 in byte 0. That marks the SLICED_RUN separators after each group, which have
// an empty signature and in byte 1 the number of separators still to come.
typedef struct {
  const uint32_t *squares;
  const Signature *signatures;
  size_t length, set_count;
} Stream;

// Where a row of the stream lies: its square j is on the seeds' diagonals j + sum and j + diff.
typedef struct {
  int sum, diff;
} SlicedRow;

// Count the pairs of a seed and a placement that share no diagonal, by their two column sets.
typedef struct {
  const Seeds *seeds;
  Stream stream;
  SlicedRow rows[SLICED_MAX_ROWS];
  int row_count, width;
  SlicedRow signature_shift; // from the seeds' signatures to the stream's
  int count_bits;            // 2 or 4: what a seed's count for one set nearly always fits in
  // The seeds' sets come in runs of table_sets, a multiple of TABLE_ALIGN, with a table for each run.
  uint32_t *const *tables; // added to
  size_t table_sets;
  size_t seed_stride, stream_stride; // one of them is 1
  const atomic_bool *stop; // once set, the tally ends early and its result means nothing
} SlicedTally;

static inline size_t round_up(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

#endif
