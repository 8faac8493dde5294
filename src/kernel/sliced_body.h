// The sliced tally's logic, compiled once for each instruction set. See docs/method.md.
#include "kernel/sliced_filter_body.h"
#include "kernel/sliced_spread_body.h"

enum {
  VEC_SEEDS = 8 * VEC_BYTES,
  BLOCK_VECS = BLOCK_SEEDS / VEC_SEEDS,
  MAX_PAIRS = SLICED_MAX_ROWS / 2,
};

// A bit for each seed of a block.
typedef struct {
  Vec part[BLOCK_VECS];
} SeedBits;

// The head of the caller's scratch. The stream stack follows the byte cells.
typedef struct {
  // For each pair of rows and each choice of squares in them: the seeds that attack neither.
  SeedBits safe[MAX_PAIRS][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH];
  Staging staging[BLOCK_VECS];
  Bytes byte_cells[];
} SlicedScratch;

INLINE SeedBits both(SeedBits a, SeedBits b) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) a.part[v] &= b.part[v];
  return a;
}

// ---- The tables of safe squares ----

// Every seed leaves a diagonal outside its own quarter free, and the last plane has every seed.
INLINE void safe_squares(const SlicedTally *tally, const SeedBits *planes, int row,
                         SeedBits *safe) {
  unsigned diagonals = (unsigned)tally->seeds->diagonals, outside = 2 * diagonals;
  unsigned sum = (unsigned)tally->rows[row].sum, diff = (unsigned)tally->rows[row].diff;
  for (const SeedBits *end = safe + tally->width; safe < end; safe++, sum++, diff++)
    *safe = both(planes[sum < diagonals ? sum : outside],
                 planes[diff < diagonals ? diagonals + diff : outside]);
}

static NOINLINE void fill_safe_tables(const SlicedTally *tally, const SeedBits *planes,
                                      SlicedScratch *scratch) {
  int width = tally->width, last = tally->row_count - 1;
  for (int row = 0; row < last; row += 2) {
    SeedBits first[SLICED_MAX_WIDTH], second[SLICED_MAX_WIDTH], *table = scratch->safe[row / 2];
    safe_squares(tally, planes, row, first);
    safe_squares(tally, planes, row + 1, second);
    for (int i = 0; i < width; i++) {
      SeedBits with_first = first[i];
      for (int j = 0; j < width; j++) *table++ = both(with_first, second[j]);
    }
  }
  if (last % 2 == 0) safe_squares(tally, planes, last, scratch->safe[last / 2]);
  scratch->safe[0][0] = (SeedBits){0}; // what separators look up
}

// ---- A block against a chunk ----

typedef struct {
  SlicedScratch *scratch;
  Chunk chunk;
  const uint16_t *set_of; // for each lane of the block
} Pass;

INLINE uint32_t byte_of(const uint32_t *squares, int index) {
  return ((const uint8_t *)squares)[index];
}

INLINE SeedBits survivors(const SlicedScratch *scratch, const uint32_t *squares, int pairs) {
  SeedBits alive = scratch->safe[0][byte_of(squares, 0)];
  UNROLLED for (int pair = 1; pair < pairs; pair++) {
    alive = both(alive, scratch->safe[pair][byte_of(squares, pair)]);
  }
  return alive;
}

// Adds a carry out of the top plane straight to the cells of the seeds that have one.
INLINE void add_singly(const Pass *pass, size_t set, int v, Vec seeds, Density density) {
  uint32_t words[VEC_LANES];
  vec_store(words, seeds);
  for (unsigned lanes = vec_nonzero_lanes(seeds); lanes; lanes &= lanes - 1) {
    int word = __builtin_ctz(lanes);
    for (uint32_t bits = words[word]; bits; bits &= bits - 1) {
      size_t seed = (unsigned)(v * VEC_SEEDS + word * 32 + __builtin_ctz(bits));
      *cell_at(pass->chunk.tally, pass->set_of[seed / lane_seeds(density)],
               pass->chunk.first_set + set) += 1U << count_bits(density);
    }
  }
}

// Adds the survivors of a run of placements to the counts of one vector of seeds.
INLINE void add_run(const Pass *pass, size_t set, int v, Counts *counts,
                    const SeedBits alive[SLICED_RUN], Density density) {
  Vec a = alive[0].part[v], b = alive[1].part[v], c = alive[2].part[v], d = alive[3].part[v];
  if (density == RARE) {
    if (__builtin_expect(!vec_any(a | b | c | d), 1)) return;
    const Vec each[SLICED_RUN] = {a, b, c, d};
    for (int i = 0; i < SLICED_RUN; i++) add_singly(pass, set, v, each[i], RARE);
    return;
  }
  Vec twos = vec_add_bits(&counts->planes[0], a, b);
  Vec carry = vec_add_bits(&counts->planes[1], twos, vec_add_bits(&counts->planes[0], c, d));
  UNROLLED for (int bit = 2; bit < count_bits(density); bit++) {
    counts->planes[bit] ^= carry;
    carry &= ~counts->planes[bit];
  }
  if (__builtin_expect(vec_any(carry), 0)) add_singly(pass, set, v, carry, density);
}

// Returns where the stream's next chunk starts.
INLINE const uint32_t *count_chunk(const Pass *pass, const uint32_t *squares, int pairs,
                                   Density density) {
  SlicedScratch *scratch = pass->scratch;
  for (size_t set = 0, sets = pass->chunk.set_count; set < sets; set++) {
    Counts counts[BLOCK_VECS] = {0};
    do {
      SeedBits alive[SLICED_RUN];
      UNROLLED for (int i = 0; i < SLICED_RUN; i++) alive[i] = survivors(scratch, squares++, pairs);
      UNROLLED for (int v = 0; v < BLOCK_VECS; v++)
          add_run(pass, set, v, &counts[v], alive, density);
    } while (byte_of(squares - 1, 0));
    squares += byte_of(squares - 1, 1);
    UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
      stage_counts(&scratch->staging[v], set, counts[v], density);
    }
  }
  return squares;
}

INLINE const uint32_t *tally_chunk_at(const Pass *pass, const uint32_t *squares, Density density) {
  int rows = pass->chunk.tally->row_count;
  squares = rows <= 2   ? count_chunk(pass, squares, 1, density)
            : rows <= 4 ? count_chunk(pass, squares, 2, density)
            : rows <= 6 ? count_chunk(pass, squares, 3, density)
                        : count_chunk(pass, squares, 4, density);
  for (size_t v = 0; density != RARE && v < BLOCK_VECS; v++)
    spread_counts(&pass->scratch->staging[v], &pass->chunk,
                  pass->set_of + v * VEC_SEEDS / lane_seeds(density), density);
  return squares;
}

// Each density and each number of row pairs gets a loop of its own.
static NOINLINE const uint32_t *tally_chunk(const Pass *pass, const uint32_t *squares) {
  Density density = pass->chunk.tally->seeds->density;
  return density == RARE     ? tally_chunk_at(pass, squares, RARE)
         : density == SPARSE ? tally_chunk_at(pass, squares, SPARSE)
         : density == DENSE  ? tally_chunk_at(pass, squares, DENSE)
                             : tally_chunk_at(pass, squares, DENSE_BYTES);
}

// ---- The whole tally ----

static size_t byte_cell_rows(const SlicedTally *tally) {
  size_t chunks = round_up(tally->stream.set_count, CHUNK_SETS) / CHUNK_SETS;
  return tally->seeds->density == RARE ? 0 : chunks * tally->seeds->set_count;
}

static Chunk chunk_at(const SlicedTally *tally, SlicedScratch *scratch, size_t first_set) {
  size_t left = tally->stream.set_count - first_set;
  size_t first_row = byte_cell_rows(tally) ? first_set / CHUNK_SETS * tally->seeds->set_count : 0;
  return (Chunk){tally, first_set, left < CHUNK_SETS ? left : CHUNK_SETS,
                 scratch->byte_cells + first_row};
}

static void tally_block(const SlicedTally *tally, SlicedScratch *scratch, size_t block,
                        const uint32_t *squares) {
  const Seeds *seeds = tally->seeds;
  const uint16_t *set_of = seeds->set_of + block * (BLOCK_SEEDS / lane_seeds(seeds->density));
  fill_safe_tables(tally, (const SeedBits *)seeds->planes + block * plane_count(seeds->diagonals),
                   scratch);
  for (size_t first = 0; first < tally->stream.set_count; first += CHUNK_SETS)
    squares = tally_chunk(&(Pass){scratch, chunk_at(tally, scratch, first), set_of}, squares);
}

static size_t sliced_scratch_bytes(const SlicedTally *tally) {
  return sizeof(SlicedScratch) + byte_cell_rows(tally) * sizeof(Bytes) +
         stack_capacity(tally->stream) * (sizeof(uint32_t) + sizeof(Signature));
}

static void sliced_tally(const SlicedTally *tally, void *memory) {
  SlicedScratch *scratch = memory;
  size_t rows = byte_cell_rows(tally), capacity = stack_capacity(tally->stream), block = 0;
  memset(scratch->byte_cells, 0, rows * sizeof(Bytes));
  uint32_t *stack_words = (uint32_t *)(scratch->byte_cells + rows);
  StreamStack stack = {stack_words, stack_words + capacity, capacity};
  Narrowed path[SLICED_MAX_DEPTH + 1] = {{tally->stream, 0}};

  for (size_t i = 0; i < tally->seeds->cluster_count; i++) {
    if (atomic_load_explicit(tally->stop, memory_order_relaxed)) return;
    Cluster cluster = tally->seeds->clusters[i];
    Signature taken = shifted_signature(cluster.shared, tally->signature_shift);
    Narrowed parent = path[cluster.depth - 1];
    path[cluster.depth] = cluster.blocks ? narrowed(parent, taken, stack, true)
                                         : narrowed(parent, taken, stack, false);
    for (uint32_t own = 0; own < cluster.blocks; own++)
      tally_block(tally, scratch, block++, path[cluster.depth].stream.squares);
  }
  for (size_t first = 0; rows && first < tally->stream.set_count; first += CHUNK_SETS) {
    Chunk chunk = chunk_at(tally, scratch, first);
    widen_chunk(&chunk);
  }
}
