// This is the outline of the sliced tally, whose input sliced.h describes. It walks the pool's tree
// of clusters. At each node it narrows the stream, by dropping the placements that take a diagonal
// which the whole cluster takes. At a leaf it counts each block against what is left.
#include "kernel/dense_body.h"
#include "kernel/pool_body.h"
#include "kernel/sparse_body.h"

// The narrowed streams on one path down the tree are kept on a stack, with room for so many whole
// streams. Each is about half as long as its parent. If one might not fit, its parent is used
// instead.
enum { STACKED_STREAMS = 3 };

typedef struct {
  SafeTables safe;
  Carries carries;
  union {
    Counts counts[BLOCK_VECS];
    Finds finds;
  };
  // The three arrays of a leaf's Steps come first, and then those of the stack of streams.
  uint32_t lists[];
} SlicedScratch;

// This is the state of the walk at one node of the tree.
typedef struct {
  Stream stream;
  Use use;
  // The stream has no placement that takes one of these diagonals.
  Summary taken;
  // This stream and its ancestors occupy so many entries of the stack.
  size_t stack_used;
} Level;

// Predicts whether narrowing by the `shared` diagonals leaves the stream short enough to count as
// sparse. Each diagonal removes about half of its placements.
static bool turns_sparse(const SlicedTally *tally, const Level *level, Summary shared) {
  if (level->use != FOR_BOTH) return level->use == FOR_SPARSE;
  uint64_t placements = level->stream.length - group_count(tally);
  return placements >> __builtin_popcount(shared) < tally->sparse_below;
}

static size_t list_room(size_t length) { return round_up(length + SLICED_SLACK, VEC_LANES); }

static size_t sliced_scratch_bytes(size_t stream_length) {
  return sizeof(SlicedScratch) +
         3 * (1 + STACKED_STREAMS) * list_room(stream_length) * sizeof(uint32_t);
}

// Passes the number of pairs of rows as a constant, so that the compiler makes specialised loops
// for each number.
#define WITH_CONSTANT_PAIRS(count, block, ...)                                                     \
  ((block)->tally->row_count <= 2   ? count(block, __VA_ARGS__, 1)                                 \
   : (block)->tally->row_count <= 4 ? count(block, __VA_ARGS__, 2)                                 \
   : (block)->tally->row_count <= 6 ? count(block, __VA_ARGS__, 3)                                 \
                                    : count(block, __VA_ARGS__, 4))

static NOINLINE void count_dense_block(const SlicedBlock *block, Steps steps, Counts *counts) {
  WITH_CONSTANT_PAIRS(count_densely, block, steps, counts);
}

static NOINLINE void count_sparse_block(const SlicedBlock *block, Steps steps, Finds *finds) {
  WITH_CONSTANT_PAIRS(count_sparsely, block, steps, finds);
}

// In each of a block's three arrays, a vector's width of placements occupies 32 vectors. This
// prefetches the first `vectors` of each 32.
INLINE void prefetch_field(const uint32_t *block, int vectors) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    for (int i = 0; i < vectors; i += CACHE_LINE / VEC_BYTES)
      prefetch_far((const Vec *)block + 32 * v + i);
  }
}

// The leaves are visited from the back of the pool to the front, and some planes are never read,
// which defeats the hardware prefetcher. Only about 2 * width planes of each direction are read,
// since a colour has no more diagonals than that.
INLINE void prefetch_block(const SlicedTally *tally, size_t index) {
  const Placements *pool = &tally->pool->placements;
  prefetch_field(pool->sums + index * BLOCK_SIZE, 2 * tally->width);
  prefetch_field(pool->diffs + index * BLOCK_SIZE, 2 * tally->width);
  prefetch_field(pool->labels + index * BLOCK_SIZE, 32);
}

static NOINLINE void count_leaf(const SlicedTally *tally, SlicedScratch *scratch, Cluster leaf,
                                const Level *parent) {
  size_t room = list_room(tally->stream.length);
  if (leaf.first_block) prefetch_block(tally, leaf.first_block - 1);
  bool sparse = turns_sparse(tally, parent, leaf.shared);
  Steps steps = {{scratch->lists, scratch->lists + room}, scratch->lists + 2 * room, 0};
  steps = sparse ? steps_of(parent->stream, leaf.shared, steps, true)
                 : steps_of(parent->stream, leaf.shared, steps, false);
  for (size_t index = leaf.first_block; index < leaf.first_block + leaf.block_count; index++) {
    if (!steps.length || atomic_load_explicit(tally->stop, memory_order_relaxed)) return;
    SlicedBlock block = {.tally = tally,
                         .first = index * BLOCK_SIZE,
                         .taken = parent->taken | leaf.shared,
                         .safe = &scratch->safe,
                         .carries = &scratch->carries,
                         .labels = tally->pool->placements.labels + index * BLOCK_SIZE,
                         .cells = tally->crediting ? NULL : cells_digit(tally->cells, 0)};
    if (sparse)
      count_sparse_block(&block, steps, &scratch->finds);
    else
      count_dense_block(&block, steps, scratch->counts);
  }
}

static void sliced_tally(const SlicedTally *tally, void *memory) {
  SlicedScratch *scratch = memory;
  size_t room = list_room(tally->stream.length), capacity = STACKED_STREAMS * room;
  Level path[SLICED_MAX_DEPTH + 1] = {
      {tally->stream, tally->sparse_below ? FOR_BOTH : FOR_DENSE, 0, 0}};
  close_stream(tally->stream);
  scratch->carries.count = 0;
  for (size_t i = 0; i < tally->pool->cluster_count; i++) {
    if (atomic_load_explicit(tally->stop, memory_order_relaxed)) return;
    Cluster cluster = tally->pool->clusters[i];
    const Level *parent = &path[cluster.depth - 1];
    if (cluster.block_count) {
      count_leaf(tally, scratch, cluster, parent);
    } else if (parent->stack_used + list_room(parent->stream.length) > capacity) {
      path[cluster.depth] = *parent;
    } else {
      uint32_t *top = scratch->lists + 3 * room + parent->stack_used;
      Use use = turns_sparse(tally, parent, cluster.shared) ? FOR_SPARSE : parent->use;
      Stream stream = narrowed(use, parent->stream, cluster.shared,
                               (Stream){top, top + capacity, top + 2 * capacity, 0});
      path[cluster.depth] = (Level){stream, use, parent->taken | cluster.shared,
                                    parent->stack_used + list_room(stream.length)};
    }
  }
  settle_carries(tally->cells, &scratch->carries);
}
