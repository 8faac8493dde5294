// The join multiplies the counts of the light queens' placements by those of the dark queens', cell
// by cell, and sums the products. It works on as many pairs of tables at once as a vector has
// bytes, with one table in each byte.
#include "kernel/ops.h"
#include "kernel/vector.h"

static void interleave_tables(const uint8_t *const *tables, size_t cells, void *interleaved) {
  for (size_t line = 0; line < cells; line += TABLE_ALIGN) {
    for (int i = 0; i < VEC_BYTES; i++) prefetch_far(tables[i] + line + 4 * TABLE_ALIGN);
    for (size_t at = line; at < line + TABLE_ALIGN; at += PIECE_BYTES)
      transpose_bytes(tables, at, (Vec *)interleaved + at);
  }
}

// A table holds digits under 128. So the sum of four products fits in 16 bits, and 2^16 such sums
// fit in 32.
enum { PRODUCTS_IN_HALF = 4, PRODUCTS_IN_WORD = PRODUCTS_IN_HALF << 16 };
_Static_assert(PRODUCTS_IN_HALF *(DIGIT_LIMIT - 1) * (DIGIT_LIMIT - 1) <= UINT16_MAX, "see above");

// Multiplies `count` pairs of cells, byte by byte. The products from byte b of a lane are added to
// that lane of sums[b].
INLINE void add_products(const Vec *light, const Vec *dark, const CellPair *pairs, int count,
                         Vec sums[4]) {
  Halves even = {0}, odd = {0};
  UNROLLED for (int i = 0; i < count; i++) {
    Halves a = (Halves)light[pairs[i].light], b = (Halves)dark[pairs[i].dark];
    even += (a & 0xFF) * (b & 0xFF);
    odd += (a >> 8) * (b >> 8);
  }
  sums[0] += (Vec)even & 0xFFFF;
  sums[1] += (Vec)odd & 0xFFFF;
  sums[2] += (Vec)even >> 16;
  sums[3] += (Vec)odd >> 16;
}

static void join_tables(const void *light, const void *dark, const CellPair *pairs, size_t count,
                        uint64_t *totals) {
  memset(totals, 0, VEC_BYTES * sizeof *totals);
  for (size_t at = 0; at < count;) {
    size_t end = count - at < PRODUCTS_IN_WORD ? count : at + PRODUCTS_IN_WORD;
    Vec sums[4] = {0};
    for (; at + PRODUCTS_IN_HALF <= end; at += PRODUCTS_IN_HALF)
      add_products(light, dark, pairs + at, PRODUCTS_IN_HALF, sums);
    for (; at < end; at++) add_products(light, dark, pairs + at, 1, sums);
    for (int table = 0; table < VEC_BYTES; table++) totals[table] += sums[table % 4][table / 4];
  }
}
