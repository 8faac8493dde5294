// These types are the input of the sliced tally, the loop that takes most of a count's time.
//
// A quarter is the squares of one colour in some rows of one parity, and a placement puts a queen
// on each of its rows, with none attacking another. Each colour has two quarters. One quarter's
// placements are gathered in a "pool" and bit-sliced, so that one AND tests a whole block of them.
// The other quarter's placements go past in a "stream". The tally counts the pairs, one from each,
// that share no diagonal. docs/internals/method.md has pictures.
#ifndef NQ_KERNEL_SLICED_H
#define NQ_KERNEL_SLICED_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernel/cells.h"
#include "kernel/frontier.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read as bytes, lowest first");

enum {
  // The pool is cut into blocks of so many placements. Larger blocks would test more at once, but
  // their placements would have fewer diagonals in common.
  BLOCK_SIZE = 512,
  // So many of a stream's groups are counted before their counts are added to the cells. Their
  // cells for one pooled placement then fill one cache line.
  CHUNK_GROUPS = 64,
  // These three limit the rows of a quarter, and the squares in each row.
  SLICED_MIN_ROWS = 2,
  SLICED_MAX_ROWS = 8,
  SLICED_MAX_WIDTH = 16,
  // Each level of the pool's tree of clusters adds one of a placement's diagonals.
  SLICED_MAX_DEPTH = 2 * SLICED_MAX_ROWS + 1,
  SLICED_MAX_ROW_SETS = 8, // One stream covers at most so many sets of rows.
  SLICED_SLACK = 32,       // A kernel may read or overwrite so many entries past the end of a list.
};

// ---- Lists of placements ----

// A list of placements is stored as three parallel arrays. `sums` and `diffs` are masks of the
// diagonals that a placement takes: those of constant row + column, and of constant row - column.
// Only the diagonals of the quarter's colour are numbered.
typedef struct {
  uint32_t *sums, *diffs;
  // In a pool, a label is the index of the placement's first cell. In a list that will become a
  // stream, it encodes the placement's squares.
  uint32_t *labels;
} Placements;

typedef struct {
  uint32_t first, count;
} Span;

enum { OPENING_MAX_ROWS = 3 };

// This is a request to list partial placements on a quarter's first few rows, one for each
// permutation of some columns. A permutation whose queens attack each other keeps its entry, but is
// marked as taking every diagonal, so nothing extends it.
typedef struct {
  const uint32_t *orders; // Byte i of a permutation is the queen's square in row i.
  size_t count;
  int row_count;
  const SearchRow *rows;
  // A queen in row i adds her square times square_labels[i] to the label.
  uint32_t square_labels[OPENING_MAX_ROWS];
  Placements to;
} Opening;

typedef enum { INTO_PARTIALS, INTO_POOL, INTO_STREAM } Destination;

// This is a request to list the placements on some column sets, given the partial placements that
// lack the last row. For each column of a set, a queen goes on that column in the last row. She
// joins each partial placement on the set's other columns that she does not attack.
typedef struct {
  Placements partials;
  // spans[set] locates the partial placements on a column set. INTO_PARTIALS also fills in the
  // spans of the new sets.
  Span *spans;
  const uint16_t *sets;
  size_t set_count;
  SearchRow row;
  uint32_t square_label; // The new queen adds her square times this to the label.
  // Set i has the tag first_tag + i * tag_step. In a pool the tag is the label of the set's
  // placements, and in a stream it is the number of their group.
  uint32_t first_tag, tag_step;
  int summary_shift;
  Destination destination;
  Placements to; // For a stream, the three arrays hold its summaries, groups and squares.
  size_t length; // The new placements are appended to the `length` that `to` already has.
} Extension;

// A summary has a placement's longest diagonals in one word: the 16 central sums in the low half,
// and the 16 central diffs in the high half. It serves only to skip work, so no count depends on
// which diagonals it has.
typedef uint32_t Summary;

// ---- The stream ----

// A stream lists the placements on a few row sets in turn. The placements on one row set and one
// column set form a group, and each group is followed by a separator.
//
// Byte t of `squares` encodes the queens of rows 2t and 2t + 1 as first * width + second, or as
// just the square if row 2t is the last. The first two squares of a placement differ, so `squares`
// is never 0. A separator has 0 there, and in its summary.
typedef struct {
  uint32_t *squares, *groups;
  Summary *summaries;
  size_t length;
} Stream;

static inline bool is_separator(uint32_t squares) { return !squares; }

static inline Stream stream_in(Placements arrays, size_t length) {
  return (Stream){arrays.labels, arrays.diffs, arrays.sums, length};
}

// ---- The pool ----

// A cluster is a part of the pool whose placements all take certain diagonals. Clusters nest to
// form a tree, whose nodes are listed in preorder.
typedef struct {
  // Every placement under this node takes these diagonals. Those that an ancestor lists are left
  // out.
  Summary shared;
  uint32_t depth;                    // A child of the root has depth 1.
  uint32_t first_block, block_count; // Only a leaf has blocks.
} Cluster;

// Bit-slicing transposes the pool in place, as many placements at a time as a vector has bits.
// Their sums become 32 vectors, called planes, and so do their diffs. Plane i has a bit for each
// placement, which is set if the placement leaves diagonal i free.
typedef struct {
  Placements placements;
  size_t count;
  int summary_shift; // This is the number of the first diagonal that a summary has.
  Cluster *clusters;
  size_t cluster_count;
} Pool;

// The parts of a pool can be sorted apart, and so by different threads. A pool's list of clusters
// is those of its parts, one after another.
typedef struct {
  size_t from, to; // It has these placements, which fill whole blocks.
  Summary known;   // They all take these diagonals.
  Cluster *clusters;
  size_t cluster_count;
} PoolPart;

// Fills up the last block with placements that take every diagonal, and so pair with nothing. The
// list must have room for them. It returns the whole pool as one part.
static inline PoolPart pad_pool(Pool *pool) {
  for (; pool->count % BLOCK_SIZE; pool->count++) {
    pool->placements.sums[pool->count] = pool->placements.diffs[pool->count] = UINT32_MAX;
    pool->placements.labels[pool->count] = 0;
  }
  return (PoolPart){.to = pool->count, .clusters = pool->clusters};
}

// The bound holds because every node is on the path from the root to some block.
static inline size_t most_clusters(size_t blocks) { return blocks * SLICED_MAX_DEPTH; }

// ---- The tally ----

// When solutions are counted by square, a pair does not add 1 to its cell. Instead it adds the
// cell's multiplier, which is how many weighted solutions the pair is part of, to a sum for its
// pooled placement. A placement is in under 2^32 pairs, so that sum fits in 64 bits.
typedef struct {
  const uint32_t *multipliers; // This is indexed by cell.
  uint64_t *solutions;         // This is indexed by a placement's position in the pool.
} Crediting;

// The code for dense blocks sums up to 15 * CHUNK_GROUPS multipliers in 32 bits. If a multiplier
// may exceed this limit, the caller must have every block counted as sparse.
enum { MOST_DENSE_MULTIPLIER = 1 << 22 };

// This is a request to count a pool against a stream. Each pair that shares no diagonal adds 1 to
// the cell whose index is the pooled placement's label plus the streamed placement's group. Labels
// must be multiples of the kernel's vector_bytes, and far enough apart to leave room for all the
// groups.
typedef struct {
  const Pool *pool;
  Stream stream;
  size_t row_sets, column_sets; // Their product is the number of groups, and must be under 2^16.
  SearchRow rows[SLICED_MAX_ROW_SETS][SLICED_MAX_ROWS];
  int row_count, width; // These give the size of the stream's quarter.
  // A block is "sparse" if fewer streamed placements than this avoid the diagonals that its own
  // placements share. Its pairs are then added one at a time. Any other block is "dense".
  size_t sparse_below;
  bool prefetching; // Prefetching the cells pays when they overflow the second-level cache.
  Cells *cells;
  const Crediting *crediting; // If this is not null, it receives the results in place of the cells.
  const atomic_bool *stop; // Once this is set, the tally ends early and its result means nothing.
} SlicedTally;

static inline size_t group_count(const SlicedTally *tally) {
  return tally->row_sets * tally->column_sets;
}

static inline size_t round_up(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

#endif
