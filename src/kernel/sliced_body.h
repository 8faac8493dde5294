// The sliced tally's logic, compiled once for each instruction set. See docs/method.md.
#include "kernel/sliced_filter_body.h"
#include "kernel/sliced_spread_body.h"

#ifndef BV
#define BV 2
#endif
enum {
  // Two vectors share the cost of decoding a placement. More would cluster less well.
  BLOCK_VECS = BV,
  BLOCK_SEEDS = BLOCK_VECS * VEC_BYTES * 8,
  MAX_PAIRS = SLICED_MAX_ROWS / 2,
};

// A bit for each seed of a block.
typedef struct {
  Vec part[BLOCK_VECS];
} SeedBits;

// The head of the caller's scratch. The byte cells and the stream stack follow it.
typedef struct {
  // For each pair of rows and each choice of squares in them: the seeds that attack neither.
  SeedBits safe[MAX_PAIRS][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH];
  Staging staging[BLOCK_VECS];
  CellBytes byte_cells[];
} SlicedScratch;

INLINE SeedBits both(SeedBits a, SeedBits b) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) a.part[v] &= b.part[v];
  return a;
}

INLINE SeedBits every_seed(uint32_t bits) {
  SeedBits all;
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) all.part[v] = vec_splat(bits);
  return all;
}

// No seed reaches a diagonal outside its own quarter.
INLINE SeedBits leaving_free(const SeedBits *planes, int diagonals, int diagonal) {
  return diagonal >= 0 && diagonal < diagonals ? planes[diagonal] : every_seed(UINT32_MAX);
}

static void safe_squares(const SlicedTally *tally, const SeedBits *planes, int row, SeedBits *safe) {
  int diagonals = tally->seeds->diagonals;
  for (int j = 0; j < tally->width; j++)
    safe[j] = both(leaving_free(planes, diagonals, j + tally->rows[row].sum),
                   leaving_free(planes + diagonals, diagonals, j + tally->rows[row].diff));
}

static void fill_safe_tables(const SlicedTally *tally, const SeedBits *planes,
                             SlicedScratch *scratch) {
  int width = tally->width;
  for (int row = 0; row < tally->row_count; row += 2) {
    SeedBits first[SLICED_MAX_WIDTH], second[SLICED_MAX_WIDTH], *table = scratch->safe[row / 2];
    safe_squares(tally, planes, row, row + 1 < tally->row_count ? first : table);
    if (row + 1 == tally->row_count) break;
    safe_squares(tally, planes, row + 1, second);
    for (int i = 0; i < width; i++)
      for (int j = 0; j < width; j++) *table++ = both(first[i], second[j]);
  }
  scratch->safe[0][0] = every_seed(0); // what separators look up
}

INLINE uint32_t byte_of(const uint32_t *word, int index) {
  return ((const uint8_t *)word)[__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? index : 3 - index];
}

INLINE SeedBits survivors(const SlicedScratch *scratch, const uint32_t *squares, int pairs) {
  SeedBits alive = scratch->safe[0][byte_of(squares, 0)];
  UNROLLED for (int pair = 1; pair < pairs; pair++) {
    alive = both(alive, scratch->safe[pair][byte_of(squares, pair)]);
  }
  return alive;
}

// A count for each seed of a vector, as a plane for each bit.
typedef struct {
  Vec planes[MAX_COUNT_BITS];
  Vec wrapped; // the seeds whose count has passed what the planes hold
} Counts;

INLINE void add_run(Counts *counts, const SeedBits alive[SLICED_RUN], int v, int bits) {
  if (!bits) {
    UNROLLED for (int i = 0; i < SLICED_RUN; i++) counts->wrapped |= alive[i].part[v];
    return;
  }
  Vec twos = vec_add_bits(&counts->planes[0], alive[0].part[v], alive[1].part[v]);
  Vec more_twos = vec_add_bits(&counts->planes[0], alive[2].part[v], alive[3].part[v]);
  Vec carry = vec_add_bits(&counts->planes[1], twos, more_twos);
  UNROLLED for (int bit = 2; bit < bits; bit++) {
    counts->planes[bit] ^= carry;
    carry &= ~counts->planes[bit];
  }
  counts->wrapped |= carry;
}

// Counts the few seeds that wrapped once more, one by one, and adds what their planes lost.
static __attribute__((noinline)) void
add_wrapped(const SlicedTally *tally, const SlicedScratch *scratch, const uint32_t *group,
            size_t set, const uint16_t *set_of, const SeedBits *wrapped) {
  int pairs = (tally->row_count + 1) / 2;
  for (int v = 0; v < BLOCK_VECS; v++)
    for (unsigned lanes = vec_nonzero_lanes(wrapped->part[v]); lanes; lanes &= lanes - 1) {
      int lane = __builtin_ctz(lanes);
      for (uint32_t seeds = wrapped->part[v][lane]; seeds; seeds &= seeds - 1) {
        int bit = __builtin_ctz(seeds);
        uint32_t count = 0;
        for (const uint32_t *squares = group; byte_of(squares, 0); squares++) {
          uint32_t alive = 1;
          for (int pair = 0; pair < pairs; pair++)
            alive &= scratch->safe[pair][byte_of(squares, pair)].part[v][lane] >> bit;
          count += alive;
        }
        size_t seed_set = set_of[(v * VEC_LANES + lane) * 32 + bit];
        if (seed_set < tally->seeds->set_count)
          *cell_at(tally, seed_set, set) += count >> tally->count_bits << tally->count_bits;
      }
    }
}

// Tests a block against one chunk of the stream, and returns where the next chunk starts.
INLINE const uint32_t *tally_chunk(SlicedScratch *scratch, const Chunk *chunk,
                                   const uint32_t *squares, const uint16_t *set_of, int pairs,
                                   int bits) {
  for (size_t set = 0; set < chunk->set_count; set++) {
    const uint32_t *group = squares;
    Counts counts[BLOCK_VECS] = {0};
    do {
      SeedBits alive[SLICED_RUN];
      UNROLLED for (int i = 0; i < SLICED_RUN; i++) alive[i] = survivors(scratch, squares++, pairs);
      UNROLLED for (int v = 0; v < BLOCK_VECS; v++) add_run(&counts[v], alive, v, bits);
    } while (byte_of(squares - 1, 0));
    squares += byte_of(squares - 1, 1);

    Vec any_wrapped = {0};
    UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
      stage_counts(&scratch->staging[v], set, counts[v].planes, bits);
      any_wrapped |= counts[v].wrapped;
    }
    if (__builtin_expect(vec_any(any_wrapped), 0)) {
      SeedBits wrapped;
      UNROLLED for (int v = 0; v < BLOCK_VECS; v++) wrapped.part[v] = counts[v].wrapped;
      add_wrapped(chunk->tally, scratch, group, chunk->first_set + set, set_of, &wrapped);
    }
  }
  return squares;
}

// The rows of byte cells in each chunk. One more takes the counts of the seeds that only pad.
static size_t chunk_rows(const SlicedTally *tally) {
  return round_up(tally->seeds->set_count + 1, PIECE_BYTES);
}

static size_t byte_cell_rows(const SlicedTally *tally) {
  return round_up(tally->stream.set_count, CHUNK_SETS) / CHUNK_SETS * chunk_rows(tally);
}

static Chunk chunk_at(const SlicedTally *tally, SlicedScratch *scratch, size_t first_set) {
  size_t left = tally->stream.set_count - first_set;
  return (Chunk){tally, first_set, left < CHUNK_SETS ? left : CHUNK_SETS,
                 scratch->byte_cells + first_set / CHUNK_SETS * chunk_rows(tally)};
}

static __attribute__((noinline)) const uint32_t *tally_any_chunk(SlicedScratch *scratch, const Chunk *chunk, const uint32_t *squares, const uint16_t *set_of, int pairs, int bits) {
  switch (pairs + bits * 4) {
  case 2: return tally_chunk(scratch, chunk, squares, set_of, 2, 0);
  case 3: return tally_chunk(scratch, chunk, squares, set_of, 3, 0);
  case 4: return tally_chunk(scratch, chunk, squares, set_of, 4, 0);
  case 10: return tally_chunk(scratch, chunk, squares, set_of, 2, 2);
  case 11: return tally_chunk(scratch, chunk, squares, set_of, 3, 2);
  case 12: return tally_chunk(scratch, chunk, squares, set_of, 4, 2);
  case 18: return tally_chunk(scratch, chunk, squares, set_of, 2, 4);
  case 19: return tally_chunk(scratch, chunk, squares, set_of, 3, 4);
  default: return tally_chunk(scratch, chunk, squares, set_of, 4, 4);
  }
}

static __attribute__((noinline)) void spread_block(SlicedScratch *scratch, const Chunk *chunk, const uint16_t *set_of, int bits) {
  for (size_t v = 0; v < BLOCK_VECS; v++)
    if (bits == 2) spread_counts(&scratch->staging[v], chunk, set_of + v * VEC_BYTES * 8, 2);
    else if (bits) spread_counts(&scratch->staging[v], chunk, set_of + v * VEC_BYTES * 8, 4);
}

static void tally_block(const SlicedTally *tally, SlicedScratch *scratch, size_t block,
                        const uint32_t *squares) {
  const Seeds *seeds = tally->seeds;
  const uint16_t *set_of = seeds->set_of + block * BLOCK_SEEDS;
  fill_safe_tables(tally, (const SeedBits *)seeds->planes + block * 2 * (size_t)seeds->diagonals,
                   scratch);
  for (size_t first = 0; first < tally->stream.set_count; first += CHUNK_SETS) {
    Chunk chunk = chunk_at(tally, scratch, first);
#ifdef STATS
 const uint32_t*was=squares; extern unsigned long long st[16][8]; unsigned long long *S=st[tally->row_count+(tally->count_bits<4)*7], t0=__builtin_ia32_rdtsc();
#endif
    squares = tally_any_chunk(scratch, &chunk, squares, set_of, (tally->row_count + 1) / 2, tally->count_bits);
#ifdef STATS
 unsigned long long t1=__builtin_ia32_rdtsc();
#endif
    spread_block(scratch, &chunk, set_of, tally->count_bits);
#ifdef STATS
 S[0]+=chunk.set_count;S[1]+=(size_t)(squares-was);S[2]++;S[3]+=t1-t0;S[4]+=__builtin_ia32_rdtsc()-t1; if(!first)S[5]+=tally->stream.length;
#endif
  }
}

static size_t sliced_scratch_bytes(const SlicedTally *tally) {
  return sizeof(SlicedScratch) + byte_cell_rows(tally) * sizeof(CellBytes) +
         stack_capacity(tally->stream) * (sizeof(uint32_t) + sizeof(Signature));
}

static void sliced_tally(const SlicedTally *tally, void *memory) {
  SlicedScratch *scratch = memory;
  memset(scratch->byte_cells, 0, byte_cell_rows(tally) * sizeof(CellBytes));
  uint32_t *stack_words = (uint32_t *)(scratch->byte_cells + byte_cell_rows(tally));
  size_t capacity = stack_capacity(tally->stream), block = 0;
  StreamStack stack = {stack_words, stack_words + capacity, capacity};
  Narrowed path[SLICED_MAX_DEPTH + 1] = {{tally->stream, 0}};

  for (size_t i = 0; i < tally->seeds->cluster_count; i++) {
    if (atomic_load_explicit(tally->stop, memory_order_relaxed)) return;
    Cluster cluster = tally->seeds->clusters[i];
    Signature taken = shifted_signature(cluster.shared, tally->signature_shift);
    Narrowed parent = path[cluster.depth - 1];
    path[cluster.depth] =
        cluster.blocks ? narrowed(parent, taken, stack, true) : narrowed(parent, taken, stack, false);
    for (uint32_t own = 0; own < cluster.blocks; own++)
      tally_block(tally, scratch, block++, path[cluster.depth].stream.squares);
  }
  for (size_t first = 0; first < tally->stream.set_count; first += CHUNK_SETS) {
    Chunk chunk = chunk_at(tally, scratch, first);
    widen_chunk(&chunk);
  }
}
