// The input of the sliced tally, which counts the pairs of a placement from the pool and one from
// the stream that share no diagonal. docs/internals/method.md defines the words, and has pictures.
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
  BLOCK_SIZE = 512,  // placements; more would share the cost of a step, but cluster less well
  CHUNK_GROUPS = 64, // that are spread at a time. A row of their cells is a cache line
  SLICED_MIN_ROWS = 2,
  SLICED_MAX_ROWS = 8, // of a quarter
  SLICED_MAX_WIDTH = 16,
  SLICED_MAX_DEPTH = 2 * SLICED_MAX_ROWS + 1, // each level of the tree names another diagonal
  SLICED_MAX_ROW_SETS = 8,                    // of a stream
  SLICED_SLACK = 32, // entries past the end of a list that a kernel may read or overwrite
};

// ---- Lists of placements ----

// Placements on a quarter, field by field. Bit i of a mask is the colour's diagonal i.
typedef struct {
  uint32_t *sums, *diffs;
  uint32_t *labels; // in a pool, where a placement's cells start; for a stream, its squares
} Placements;

typedef struct {
  uint32_t first, count;
} Span;

enum { OPENING_MAX_ROWS = 3 };

// Lists the partial placements on a quarter's first few rows, one for each order of some columns.
// One whose queens attack each other is kept, but takes every sum, so nothing extends it.
typedef struct {
  const uint32_t *orders; // byte i is the square in row i
  size_t count;
  int row_count;
  const SearchRow *rows;
  uint32_t square_labels[OPENING_MAX_ROWS]; // for each row, as in an Extension
  Placements to;
} Opening;

typedef enum { INTO_PARTIALS, INTO_POOL, INTO_STREAM } Destination;

// Lists the placements on some column sets, from the partial ones that lack the last row: a queen
// on each square of that row joins those on the set's other columns that she does not attack.
typedef struct {
  Placements partials;
  Span *spans; // by column set, where its partial placements are. INTO_PARTIALS adds the new sets
  const uint16_t *sets;
  size_t set_count;
  SearchRow row;
  uint32_t square_label; // times the queen's square, this is added to the label
  uint32_t first_tag,
      tag_step; // for each set in turn: added to its labels, or in a stream its group
  int summary_shift;
  Destination destination;
  Placements to; // for a stream, these are its summaries, groups and squares
  size_t length; // of `to`, which is appended to
} Extension;

// A summary of a placement's diagonals: 16 sums in the low half and 16 diffs in the high, from the
// middle of the board. It serves only to skip work, so no count depends on which ones it has.
typedef uint32_t Summary;

// ---- The stream ----

// Placements on a few row sets in turn, with a group for each column set of each.
//
// Byte t of `squares` is first * width + second, for the squares in rows 2t and 2t + 1, or just the
// square if row 2t is the last. The first two squares of a placement differ, so this is never 0.
// That marks the separator after each group, whose summary is 0 too.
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

// A node of the tree of clusters, which is listed parents first.
typedef struct {
  Summary shared; // taken by every placement under this node, and not yet named by a node above
  uint32_t depth; // 1 for a child of the root
  uint32_t first_block, block_count; // only a leaf has blocks
} Cluster;

// Slicing turns the sums of each vector's worth of placements into 32 planes, in place, and their
// diffs likewise. Plane i has a bit for each placement that leaves diagonal i free.
typedef struct {
  Placements placements;
  size_t count;
  int summary_shift; // the first diagonal in a summary
  Cluster *clusters;
  size_t cluster_count;
} Pool;

// Every node is on the path to some block.
static inline size_t most_clusters(size_t blocks) { return blocks * SLICED_MAX_DEPTH; }

// ---- The tally ----

// For counts by square, a pair does not add 1 to its cell. It adds the cell's multiplier to the
// solutions that its placement from the pool stands in. That is in under 2^32 pairs.
typedef struct {
  const uint32_t *multipliers; // by cell
  uint64_t *solutions;         // by place in the pool
} Crediting;

// A dense block sums 15 * CHUNK_GROUPS multipliers in 32 bits. Larger ones need sparse blocks.
enum { MOST_DENSE_MULTIPLIER = 1 << 22 };

// A pair adds 1 to cell (the pool placement's label) + (the stream placement's group).
// Labels are multiples of the kernel's vector_bytes, and leave room for the groups.
typedef struct {
  const Pool *pool;
  Stream stream;
  size_t row_sets, column_sets; // their product, the number of groups, is under 2^16
  SearchRow rows[SLICED_MAX_ROW_SETS][SLICED_MAX_ROWS];
  int row_count, width; // of the stream's quarter
  // A block whose narrowed stream has fewer placements than this is counted one survivor at a time.
  size_t sparse_below;
  bool prefetching; // of cells, which pays where they overflow the second-level cache
  Cells *cells;
  const Crediting *crediting; // if not null, this takes the place of the cells
  const atomic_bool *stop;    // once set, the tally ends early and its result means nothing
} SlicedTally;

static inline size_t group_count(const SlicedTally *tally) {
  return tally->row_sets * tally->column_sets;
}

static inline size_t round_up(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

#endif
