// The sliced tally: each bit of a vector is a seed, so one AND tests a placement against hundreds
// of seeds. See docs/method.md.
#ifndef NQ_KERNEL_SLICED_H
#define NQ_KERNEL_SLICED_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read as bytes, lowest first");

enum {
  BLOCK_SEEDS = 512, // more would share the cost of reading the stream, but cluster less well
  SLICED_MIN_ROWS = 2,
  SLICED_MAX_ROWS = 8, // so a cell is at most (8!)^2, which is below 2^32
  SLICED_MAX_WIDTH = 16,
  SLICED_MAX_DEPTH = 24,
  SLICED_RUN = 4,    // placements added at a time
  STREAM_SLACK = 16, // entries past the end of a stream that a vector may touch
  TABLE_ALIGN = 16,  // a table's sides are padded to a multiple of this
};

// A signature is the 16 central diagonals of each family: sums in the low half, diffs in the high.
// It serves only to skip work, so a count never depends on which diagonals it has.
typedef uint32_t Signature;

// How many placements of one set go with a seed. Any choice gives the same counts.
typedef enum {
  RARE,       // hardly ever one: each is counted singly
  SPARSE,     // hardly ever four
  DENSE,      // hardly ever sixteen
  DENSE_BYTES // likewise, and seeds lie in lanes of eight, which cluster less but spread faster
} Density;

static inline int count_bits(Density density) { return density >= DENSE ? 4 : 2 * (int)density; }
static inline size_t lane_seeds(Density density) { return density == DENSE_BYTES ? 8 : 1; }

// One node of the tree of seeds, which is listed parents first.
typedef struct {
  Signature shared; // taken by every seed under this node, and not yet named by a node above
  uint32_t depth;   // 1 for a child of the root
  uint32_t blocks;  // a leaf's own blocks, which follow those of the leaf before it
} Cluster;

// Placements on one quarter, in blocks of BLOCK_SEEDS. A block is made of lanes, whose
// seeds have the same column set.
typedef struct {
  size_t set_count; // a multiple of TABLE_ALIGN
  int diagonals;    // in each family
  Density density;
  size_t cluster_count;
  const Cluster *clusters;
  // For each block, for each sum and then each diff diagonal, a bit for each seed that leaves it
  // free. Then a plane of every seed. A bit that only pads is 0 in them all.
  const void *planes;
  const uint16_t *set_of; // by lane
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
  // The seeds' sets come in runs of table_sets, a multiple of TABLE_ALIGN, with a table for each
  // run.
  uint32_t *const *tables; // added to
  uint32_t table_sets;
  size_t seed_stride, stream_stride; // one of them is 1
  const atomic_bool *stop;           // once set, the tally ends early and its result means nothing
} SlicedTally;

static inline size_t plane_count(int diagonals) { return 2 * (size_t)diagonals + 1; }
static inline size_t round_up(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

#endif
