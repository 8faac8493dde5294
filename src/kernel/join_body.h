// Multiplies two tables cell by cell, and sums down the columns.
#include "kernel/sliced.h"
#include "kernel/vector.h"

// In 32 bits, which is quick, and exact if the cells turn out to be small enough.
static uint32_t join_narrow(const uint32_t *a, const uint32_t *b, size_t rows, size_t stride,
                            uint32_t *column_sums) {
  Vec seen = {0};
  memset(column_sums, 0, stride * sizeof *column_sums);
  for (size_t row = 0; row < rows; row++, a += stride, b += stride)
    for (size_t i = 0; i < stride; i += VEC_LANES) {
      Vec x = vec_load(a + i), y = vec_load(b + i);
      vec_store(column_sums + i, vec_load(column_sums + i) + x * y);
      seen |= x | y;
    }
  uint32_t all_bits = 0;
  for (int lane = 0; lane < VEC_LANES; lane++) all_bits |= seen[lane];
  return all_bits;
}

static uint32_t join_tables(const uint32_t *a, const uint32_t *b, size_t rows, size_t stride,
                            uint64_t *column_sums) {
  uint32_t narrow[1024];
  uint32_t bound = join_narrow(a, b, rows, stride, narrow);
  for (size_t i = 0; i < stride; i++) column_sums[i] = narrow[i];
  if (bound >> 16 || (uint64_t)bound * bound * rows >> 32) {
    for (size_t i = 0; i < stride; i++) column_sums[i] = 0;
    for (size_t row = 0; row < rows; row++, a += stride, b += stride)
      for (size_t i = 0; i < stride; i++) column_sums[i] += (uint64_t)a[i] * b[i];
  }
  return bound;
}
