// Multiplies two tables cell by cell, and sums down the columns.
#include "kernel/ops.h"
#include "kernel/vector.h"

// Sums in 32 bits, which is quick, and exact if the cells turn out to be small enough.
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

static bool join_tables(const uint32_t *a, const uint32_t *b, size_t rows, size_t stride,
                        uint64_t *column_sums) {
  uint32_t narrow_sums[JOIN_MAX_STRIDE];
  uint64_t bound = join_narrow(a, b, rows, stride, narrow_sums);
  uint64_t largest_sum;
  if (__builtin_mul_overflow(bound * bound, rows, &largest_sum)) return false;
  bool narrow_is_exact = largest_sum <= UINT32_MAX;
  for (size_t i = 0; i < stride; i++) column_sums[i] = narrow_is_exact ? narrow_sums[i] : 0;
  for (size_t row = 0; !narrow_is_exact && row < rows; row++, a += stride, b += stride)
    for (size_t i = 0; i < stride; i++) column_sums[i] += (uint64_t)a[i] * b[i];
  return true;
}
