// Turns counts that are sliced by seed into cells by column set. Seeds are in no order, so the
// counts for a chunk of the stream's sets are transposed, and each seed adds a row of bytes.
#include "kernel/sliced.h"
#include "kernel/vector.h"

enum {
  CHUNK_SETS = VEC_BYTES,
  MAX_COUNT_BITS = 4,
  // A byte cell is below this between checks, and 8 counts of at most 15 cannot take it past 255.
  BYTE_CELL_LIMIT = 128,
};

typedef uint8_t CellBytes __attribute__((vector_size(VEC_BYTES), may_alias));

// Counts for one vector of seeds and one chunk, in whole fields. A square of 16 by 16 bytes lies
// in each piece of tiles[.][.], with a row for each set and a column for each byte of seeds.
typedef struct {
  Vec tiles[VEC_PIECES][MAX_COUNT_BITS][PIECE_BYTES];
} Staging;

// Swaps the upper fields of `low` with the lower fields of `high`.
INLINE void swap_fields(Vec *low, Vec *high, unsigned width, uint32_t lower_fields) {
  Vec mask = vec_splat_byte(lower_fields), a = *low, b = *high;
  *low = vec_select(mask, a, b << width);
  *high = vec_select(mask, a >> width, b);
}

// From a plane for each bit of the counts to whole counts: field f of a byte of planes[q] then
// belongs to seed f * bits + q of that byte.
INLINE void stage_counts(Staging *staging, size_t set, Vec planes[MAX_COUNT_BITS], int bits) {
  swap_fields(&planes[0], &planes[1], 1, 0x55);
  if (bits == 4) {
    swap_fields(&planes[2], &planes[3], 1, 0x55);
    swap_fields(&planes[0], &planes[2], 2, 0x33);
    swap_fields(&planes[1], &planes[3], 2, 0x33);
  }
  UNROLLED for (int q = 0; q < bits; q++) {
    uint8_t *row = (uint8_t *)&staging->tiles[0][q][set % PIECE_BYTES];
    vec_store_pieces(row + set / PIECE_BYTES * PIECE_BYTES, sizeof staging->tiles[0], planes[q]);
  }
}

// Transposes the 16 by 16 bytes in each piece.
INLINE void transpose_tiles(const Vec from[PIECE_BYTES], Vec to[PIECE_BYTES]) {
  Vec rows[PIECE_BYTES];
  UNROLLED for (int i = 0; i < PIECE_BYTES; i++) rows[i] = from[i];
  UNROLLED for (int round = 0; round < 4; round++) {
    Vec zipped[PIECE_BYTES];
    UNROLLED for (int i = 0; i < PIECE_BYTES; i += 2) {
      zipped[i] = vec_zip_low(rows[i / 2], rows[i / 2 + 8]);
      zipped[i + 1] = vec_zip_high(rows[i / 2], rows[i / 2 + 8]);
    }
    UNROLLED for (int i = 0; i < PIECE_BYTES; i++) rows[i] = zipped[i];
  }
  UNROLLED for (int i = 0; i < PIECE_BYTES; i++) to[i] = rows[i];
}

// The byte cells of one chunk: a vector for each of the seeds' sets.
typedef struct {
  const SlicedTally *tally;
  size_t first_set, set_count;
  CellBytes *rows;
} Chunk;

static uint32_t *cell_at(const SlicedTally *tally, size_t seed_set, size_t stream_set) {
  return tally->tables[seed_set / tally->table_sets] +
         seed_set % tally->table_sets * tally->seed_stride + stream_set * tally->stream_stride;
}

static bool reaches_limit(Vec cells) { return vec_any(cells & vec_splat_byte(BYTE_CELL_LIMIT)); }

static __attribute__((noinline)) void empty_full_rows(const Chunk *chunk, const uint16_t sets[8]) {
  for (int seed = 0; seed < 8; seed++) {
    CellBytes *row = &chunk->rows[sets[seed]];
    if (!reaches_limit((Vec)*row)) continue;
    if (sets[seed] < chunk->tally->seeds->set_count) {
      uint32_t *cells = cell_at(chunk->tally, sets[seed], chunk->first_set);
      for (size_t i = 0; i < chunk->set_count; i++)
        cells[i * chunk->tally->stream_stride] += (*row)[i];
    }
    *row = (CellBytes){0};
  }
}

INLINE void spread_counts(Staging *staging, const Chunk *chunk, const uint16_t *set_of, int bits) {
  const Vec field = vec_splat_byte((1U << bits) - 1);
  CellBytes *rows = chunk->rows;
  for (int piece = 0; piece < VEC_PIECES; piece++) {
    Vec counts[MAX_COUNT_BITS][PIECE_BYTES];
    for (int q = 0; q < bits; q++) transpose_tiles(staging->tiles[piece][q], counts[q]);
    for (int byte = 0; byte < PIECE_BYTES; byte++, set_of += 8) {
      Vec seen = {0};
      UNROLLED for (int seed = 0; seed < 8; seed++) {
        Vec count = counts[seed % bits][byte] >> (seed - seed % bits) & field;
        seen |= (Vec)(rows[set_of[seed]] += (CellBytes)count);
      }
      if (__builtin_expect(reaches_limit(seen), 0)) empty_full_rows(chunk, set_of);
    }
  }
}

INLINE void add_piece(uint32_t *cells, const uint8_t *bytes) {
#pragma omp simd
  for (int i = 0; i < PIECE_BYTES; i++) cells[i] += bytes[i];
}

// Adds what is left in the byte cells to the caller's, 16 by 16 at a time.
static void widen_chunk(const Chunk *chunk) {
  const SlicedTally *tally = chunk->tally;
  bool transposed = tally->stream_stride != 1;
  size_t stride = transposed ? tally->stream_stride : tally->seed_stride;
  for (size_t seed_set = 0; seed_set < tally->seeds->set_count; seed_set += PIECE_BYTES) {
    Vec turned[PIECE_BYTES];
    const Vec *rows = (const Vec *)chunk->rows + seed_set;
    if (transposed) transpose_tiles(rows, turned), rows = turned;
    uint32_t *corner = cell_at(tally, seed_set, chunk->first_set);
    for (size_t set = 0; set < chunk->set_count; set += PIECE_BYTES)
      for (size_t i = 0; i < PIECE_BYTES; i++)
        add_piece(corner + set * tally->stream_stride + i * stride, (const uint8_t *)&rows[i] + set);
  }
}
