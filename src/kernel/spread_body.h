// The spread adds a dense block's counts to the cells. The counts are bit-sliced, with all the
// placements of one group side by side. The cells are bytes, with all the groups of one placement
// side by side. So the counts of a chunk of groups are transposed, and each placement then adds one
// row of bytes to its own cells. The data takes three forms:
//
//   counted:     a vector for each group and plane,     with a bit for each placement
//   transposed:  a vector for each 8 placements and plane, with a byte for each group
//   unpacked:    a vector for each placement,           with its count for each group
#include "kernel/steps_body.h"

enum {
  COUNT_PLANES = 4,
  CHUNK_VECS = CHUNK_GROUPS / VEC_BYTES,
  GROUP_STEP = VEC_PIECES > 1 ? VEC_BYTES / 2 : VEC_BYTES,
};

// These are the bit-sliced counts of a chunk of groups, for one vector's width of a block.
typedef struct {
  Vec planes[CHUNK_GROUPS][COUNT_PLANES];
} Counts;

_Static_assert(DIGIT_LIMIT == 0x80, "a digit's top bit says that it must carry");
INLINE bool reaches_limit(Vec digits) { return vec_any_top_bit((Bytes)digits); }

// Adds the queued carries to the cells' second digit, which seldom has to carry in its turn.
static NOINLINE void settle_carries(Cells *cells, Carries *carries) {
  uint8_t *second = carries->count ? cells_make_digit(cells, 1) : NULL;
  for (size_t i = 0; second && i < carries->count; i++) {
    Vec sum = vec_load(second + carries->places[i]) + carries->amounts[i];
    vec_store(second + carries->places[i], sum);
    if (reaches_limit(sum)) cells_carry(cells, 1, carries->places[i], VEC_BYTES);
  }
  carries->count = 0;
}

INLINE void carry_vector(const SlicedBlock *block, size_t at) {
  Carries *carries = block->carries;
  Vec digits = vec_load(block->cells + at);
  vec_store(block->cells + at, digits & vec_splat_byte((1 << DIGIT_BITS) - 1));
  if (block->tally->cells->digit_count > 1)
    __builtin_prefetch(cells_digit(block->tally->cells, 1) + at);
  carries->amounts[carries->count] = digits >> DIGIT_BITS & vec_splat_byte(0xFF >> DIGIT_BITS);
  carries->places[carries->count] = at;
  if (++carries->count == MOST_CARRIES) settle_carries(block->tally->cells, carries);
}

// Looks through the cells of 8 placements, and carries from each vector in which a digit has
// reached the limit.
static NOINLINE void carry_rows(const SlicedBlock *block, const uint32_t *labels,
                                size_t first_group, int vecs) {
  for (int v = 0; v < vecs; v++, first_group += VEC_BYTES) {
    unsigned full = 0;
    UNROLLED for (int i = 8; i--;) {
      full = 2 * full + reaches_limit(vec_load(block->cells + first_group + labels[i]));
    }
    for (; full; full &= full - 1) carry_vector(block, first_group + labels[__builtin_ctz(full)]);
  }
}

// On entry, each byte of fields[q] has bit q of the counts of 8 placements. This brings each
// count's bits together. The count of placement p is then in fields[p % planes], as the `planes`
// bits that start at bit p - p % planes.
INLINE void gather_counts(Vec fields[COUNT_PLANES], unsigned planes) {
  swap_fields(&fields[0], &fields[1], 1, 0x55555555);
  if (planes == 2) return;
  swap_fields(&fields[2], &fields[3], 1, 0x55555555);
  swap_fields(&fields[0], &fields[2], 2, 0x33333333);
  swap_fields(&fields[1], &fields[3], 2, 0x33333333);
}

INLINE Vec count_of(const Vec fields[COUNT_PLANES], unsigned bit, unsigned planes) {
  return fields[bit % planes] >> (bit - bit % planes) & vec_splat_byte((1U << planes) - 1);
}

// Transposes one plane, so that each resulting vector has one byte of placements from every group.
// If the groups fill only half a vector, its upper half holds a byte from the later half of the
// placements.
INLINE void transpose_plane(const Vec (*by_group)[COUNT_PLANES], unsigned groups, unsigned plane,
                            size_t first_byte, Vec by_byte[PIECE_BYTES]) {
  const uint8_t *rows[VEC_BYTES];
  UNROLLED for (unsigned i = 0; i < VEC_BYTES; i++) {
    rows[i] = (const uint8_t *)&by_group[i % groups][plane] + first_byte + (i - i % groups);
  }
  transpose_bytes(rows, 0, by_byte);
}

// Spreads `vecs` vectors of groups. Carries are checked after every 8 placements, which may all
// have the same cells. That is often enough: a digit starts under 128, so 8 counts of at most 15
// cannot take it past 255.
INLINE void spread_vecs(const SlicedBlock *block, const Vec (*by_group)[COUNT_PLANES],
                        size_t first_group, int vecs, unsigned planes) {
  uint8_t *cells = in_register(block->cells + first_group);
  const uint32_t *labels = block->labels;
  for (unsigned piece = 0; piece < VEC_BYTES; piece += PIECE_BYTES) {
    Vec by_byte[CHUNK_VECS][COUNT_PLANES][PIECE_BYTES];
    for (int v = 0; v < vecs; v++) UNROLLED_BY(1)
    for (unsigned q = 0; q < planes; q++)
      transpose_plane(by_group + v * VEC_BYTES, VEC_BYTES, q, piece, by_byte[v][q]);
    for (size_t byte = 0; byte < PIECE_BYTES; byte++) {
      Vec fields[CHUNK_VECS][COUNT_PLANES], seen = {0};
      UNROLLED for (int v = 0; v < vecs; v++) {
        UNROLLED for (unsigned q = 0; q < planes; q++) fields[v][q] = by_byte[v][q][byte];
        gather_counts(fields[v], planes);
      }
      UNROLLED for (unsigned bit = 0; bit < 8; bit++) {
        Bytes *row = (Bytes *)(cells + labels[8 * (piece + byte) + bit]);
        UNROLLED for (int v = 0; v < vecs; v++) {
          seen |= (Vec)(row[v] += (Bytes)count_of(fields[v], bit, planes));
        }
      }
      if (__builtin_expect(reaches_limit(seen), 0))
        carry_rows(block, labels + 8 * (piece + byte), first_group, vecs);
    }
  }
}

#if VEC_BYTES > 16
// Does the work of spread_vecs() for half a vector of groups. Each vector then holds the counts of
// two placements.
INLINE void spread_half(const SlicedBlock *block, const Vec (*by_group)[COUNT_PLANES],
                        size_t first_group, unsigned planes) {
  uint8_t *cells = in_register(block->cells + first_group);
  const uint32_t *labels = block->labels;
  for (unsigned piece = 0; piece < GROUP_STEP; piece += PIECE_BYTES) {
    Vec by_byte[COUNT_PLANES][PIECE_BYTES];
    UNROLLED_BY(1)
    for (unsigned q = 0; q < planes; q++)
      transpose_plane(by_group, GROUP_STEP, q, piece, by_byte[q]);
    for (size_t byte = piece; byte < piece + PIECE_BYTES; byte++) {
      Vec fields[COUNT_PLANES];
      UNROLLED for (unsigned q = 0; q < planes; q++) fields[q] = by_byte[q][byte - piece];
      gather_counts(fields, planes);
      UNROLLED for (unsigned half = 0; half < 2; half++) {
        Vec seen = {0};
        UNROLLED for (unsigned bit = 0; bit < 8; bit++) {
          seen |= vec_add_half(cells + labels[8 * (byte + half * GROUP_STEP) + bit],
                               count_of(fields, bit, planes), half);
        }
        if (__builtin_expect(reaches_limit(seen), 0))
          carry_rows(block, labels + 8 * (byte + half * GROUP_STEP), first_group, 1);
      }
    }
  }
}
#endif

// Multiplies one placement's count for each group by that group's multiplier, and returns the
// products summed four to a lane. Byte b of each lane of the counts goes with vector b of the
// multipliers.
INLINE Vec products_of(const Vec fields[COUNT_PLANES], unsigned bit, unsigned planes,
                       const uint32_t *multipliers) {
  Vec products = {0};
  UNROLLED for (unsigned b = 0; b < 4; b++) {
    Vec counts = fields[bit % planes] >> (8 * b + bit - bit % planes) & ((1U << planes) - 1);
    products += counts * vec_load(multipliers + (size_t)b * VEC_LANES);
  }
  return products;
}

// In a count by square, this takes the place of spread_vecs(). For one vector of groups, it adds
// each placement's counts, times their multipliers, to that placement's solutions.
INLINE void credit_block(const SlicedBlock *block, const Vec (*by_group)[COUNT_PLANES],
                         size_t first_group, unsigned planes) {
  const uint32_t *multipliers = block->tally->crediting->multipliers + first_group;
  const uint32_t *label = block->labels;
  uint64_t *solutions = block->tally->crediting->solutions + block->first;
  for (unsigned piece = 0; piece < VEC_BYTES; piece += PIECE_BYTES) {
    Vec by_byte[COUNT_PLANES][PIECE_BYTES];
    UNROLLED_BY(1) for (unsigned q = 0; q < planes; q++) {
      const uint8_t *rows[VEC_BYTES];
      UNROLLED for (unsigned i = 0; i < VEC_BYTES; i++) {
        rows[i] = (const uint8_t *)&by_group[i % 4 * VEC_LANES + i / 4][q];
      }
      transpose_bytes(rows, piece, by_byte[q]);
    }
    for (size_t byte = 0; byte < PIECE_BYTES; byte += 2, label += 16, solutions += 16) {
      Vec fields[2][COUNT_PLANES];
      UNROLLED for (size_t i = 0; i < 2; i++) {
        UNROLLED for (unsigned q = 0; q < planes; q++) fields[i][q] = by_byte[q][byte + i];
        gather_counts(fields[i], planes);
      }
      uint32_t sums[16];
      UNROLLED for (unsigned first = 0; first < 16; first += VEC_LANES) {
        Vec products[VEC_LANES];
        UNROLLED for (unsigned i = first; i < first + VEC_LANES; i++) {
          products[i - first] = products_of(fields[i / 8], i % 8, planes, multipliers + label[i]);
        }
        vec_store(sums + first, lane_sums(products));
      }
      _Pragma("omp simd") for (int i = 0; i < 16; i++) solutions[i] += sums[i];
    }
  }
}

INLINE void spread_planes(const SlicedBlock *block, const Counts *counts, size_t first_group,
                          size_t groups, unsigned planes) {
  if (!block->cells) {
    for (size_t done = 0; done < groups; done += VEC_BYTES)
      credit_block(block, counts->planes + done, first_group + done, planes);
    return;
  }
  if (groups == CHUNK_GROUPS) {
    spread_vecs(block, counts->planes, first_group, CHUNK_VECS, planes);
    return;
  }
  size_t done = 0;
  for (; CHUNK_VECS > 1 && done + VEC_BYTES <= groups; done += VEC_BYTES)
    spread_vecs(block, counts->planes + done, first_group + done, 1, planes);
#if VEC_BYTES > 16
  if (done < groups) spread_half(block, counts->planes + done, first_group + done, planes);
#endif
}

// Adds the counts to the cells. `planes` is 2 to add only their two low bits, or COUNT_PLANES to
// add them whole.
static NOINLINE void spread(const SlicedBlock *block, Counts *counts, size_t first_group,
                            size_t groups, unsigned planes) {
  size_t padded = round_up(groups, block->cells ? GROUP_STEP : VEC_BYTES);
  memset(counts->planes + groups, 0, (padded - groups) * sizeof *counts->planes);
  if (planes == 2)
    spread_planes(block, counts, first_group, padded, 2);
  else
    spread_planes(block, counts, first_group, padded, COUNT_PLANES);
}
