// Turns counts that lie by lane into cells by column set. Lanes are in no order, so the counts for
// a chunk of the stream's sets are transposed, and each lane adds a row of bytes to its own set.
#include "kernel/sliced.h"
#include "kernel/vector.h"

enum {
  CHUNK_SETS = VEC_BYTES,
  MAX_COUNT_BITS = 4,
  // A byte cell is below this after each byte of seeds, so 8 counts of 15 cannot take it past 255.
  BYTE_CELL_LIMIT = 128,
};

// A count for each seed of a vector, as a plane for each bit.
typedef struct {
  Vec planes[MAX_COUNT_BITS];
} Counts;

// Counts for one vector of seeds and one chunk. Each piece of tiles[p][q] is a square of 16 by 16
// bytes, with a row for each set and a column for each byte of the seeds' piece p.
typedef struct {
  Vec tiles[VEC_PIECES][MAX_COUNT_BITS][PIECE_BYTES];
} Staging;

INLINE int staged_vectors(Density density) {
  return density == DENSE_BYTES ? 1 : count_bits(density);
}

// Swaps the upper fields of `low` with the lower fields of `high`.
INLINE void swap_fields(Vec *low, Vec *high, unsigned width, uint32_t lower_fields) {
  Vec mask = vec_splat_byte(lower_fields), a = *low, b = *high;
  *low = ((a ^ b << width) & mask) ^ b << width;
  *high = ((a >> width ^ b) & mask) ^ b;
}

// Gathers each count's bits from the planes. For lanes of one seed, field f of a byte of planes[q]
// then belongs to seed f * bits + q of that byte. For lanes of a byte, planes[0] has their sums.
INLINE void gather_counts(Vec planes[MAX_COUNT_BITS], Density density) {
  if (density == DENSE_BYTES) {
    planes[0] = (Vec)(vec_count_bits(planes[0], 0) + vec_count_bits(planes[1], 1) +
                      vec_count_bits(planes[2], 2) + vec_count_bits(planes[3], 3));
    return;
  }
  swap_fields(&planes[0], &planes[1], 1, 0x55);
  if (density != DENSE) return;
  swap_fields(&planes[2], &planes[3], 1, 0x55);
  swap_fields(&planes[0], &planes[2], 2, 0x33);
  swap_fields(&planes[1], &planes[3], 2, 0x33);
}

INLINE void stage_counts(Staging *staging, size_t set, Counts counts, Density density) {
  gather_counts(counts.planes, density);
  UNROLLED for (int q = 0; q < staged_vectors(density); q++) {
    uint8_t *row = (uint8_t *)&staging->tiles[0][q][set % PIECE_BYTES];
    vec_store_pieces(row + set / PIECE_BYTES * PIECE_BYTES, sizeof staging->tiles[0],
                     counts.planes[q]);
  }
}

// Transposes the 16 by 16 bytes in each piece.
INLINE void transpose_tiles(const Vec from[PIECE_BYTES], Vec to[PIECE_BYTES]) {
  UNROLLED for (int i = 0; i < PIECE_BYTES; i++) to[i] = from[i];
  UNROLLED for (int round = 0; round < 4; round++) {
    Vec zipped[PIECE_BYTES];
    UNROLLED for (int i = 0; i < PIECE_BYTES; i += 2) {
      zipped[i] = vec_zip_low(to[i / 2], to[i / 2 + 8]);
      zipped[i + 1] = vec_zip_high(to[i / 2], to[i / 2 + 8]);
    }
    UNROLLED for (int i = 0; i < PIECE_BYTES; i++) to[i] = zipped[i];
  }
}

// The byte cells of one chunk: a vector for each of the seeds' sets.
typedef struct {
  const SlicedTally *tally;
  size_t first_set, set_count;
  Bytes *rows;
} Chunk;

INLINE uint32_t *cell_at(const SlicedTally *tally, uint32_t seed_set, size_t stream_set) {
  return tally->tables[seed_set / tally->table_sets] +
         seed_set % tally->table_sets * tally->seed_stride + stream_set * tally->stream_stride;
}

static bool reaches_limit(Vec cells) { return vec_any(cells & vec_splat_byte(BYTE_CELL_LIMIT)); }

static NOINLINE void empty_full_rows(const Chunk *chunk, const uint16_t *sets, int count) {
  for (const uint16_t *set = sets; set < sets + count; set++) {
    if (!reaches_limit((Vec)chunk->rows[*set])) continue;
    uint32_t *cells = cell_at(chunk->tally, *set, chunk->first_set);
    for (size_t i = 0; i < chunk->set_count; i++)
      cells[i * chunk->tally->stream_stride] += chunk->rows[*set][i];
    chunk->rows[*set] = (Bytes){0};
  }
}

INLINE void spread_counts(const Staging *staging, const Chunk *chunk, const uint16_t *set_of,
                          Density density) {
  const int vectors = staged_vectors(density), lanes = 8 / (int)lane_seeds(density);
  const Vec field = vec_splat_byte(lanes == 1 ? 0xFF : (1U << vectors) - 1);
  Bytes *rows = chunk->rows;
  for (int piece = 0; piece < VEC_PIECES; piece++) {
    Vec counts[MAX_COUNT_BITS][PIECE_BYTES];
    for (int q = 0; q < vectors; q++) transpose_tiles(staging->tiles[piece][q], counts[q]);
    for (int byte = 0; byte < PIECE_BYTES; byte++, set_of += lanes) {
      Vec seen = {0};
      UNROLLED for (int lane = 0; lane < lanes; lane++) {
        Vec count = counts[lane % vectors][byte] >> (lane - lane % vectors) & field;
        seen |= (Vec)(rows[set_of[lane]] += (Bytes)count);
      }
      if (__builtin_expect(reaches_limit(seen), 0)) empty_full_rows(chunk, set_of, lanes);
    }
  }
}

INLINE void add_piece(uint32_t *cells, const uint8_t *bytes) {
  UNROLLED for (int i = 0; i < PIECE_BYTES; i += VEC_LANES) {
    vec_store(cells + i, vec_load(cells + i) + vec_widen(bytes + i));
  }
}

// Adds what is left in the byte cells to the caller's, 16 by 16 at a time.
static __attribute__((noinline)) void widen_chunk(const Chunk *chunk) {
  const SlicedTally *tally = chunk->tally;
  bool transposed = tally->stream_stride != 1;
  size_t stride = transposed ? tally->stream_stride : tally->seed_stride;
  size_t corner_stride = PIECE_BYTES * tally->stream_stride, sets = chunk->set_count;
  for (uint32_t seed_set = 0; seed_set < tally->seeds->set_count; seed_set += PIECE_BYTES) {
    Vec turned[PIECE_BYTES];
    const Vec *rows = (const Vec *)chunk->rows + seed_set;
    if (transposed) transpose_tiles(rows, turned), rows = turned;
    uint32_t *corner = cell_at(tally, seed_set, chunk->first_set);
    for (size_t set = 0; set < sets; set += PIECE_BYTES, corner += corner_stride)
      UNROLLED for (size_t i = 0; i < PIECE_BYTES; i++) {
        add_piece(corner + i * stride, (const uint8_t *)&rows[i] + set);
      }
  }
}
