// Multiplies two tables cell by cell, and sums down the columns.
#include "kernel/sliced.h"

static uint32_t join_tables(const uint32_t *a, const uint32_t *b, size_t rows, size_t stride,
                            uint64_t *column_sums) {
  uint32_t seen[TABLE_ALIGN] = {0}, all_bits = 0;
  for (size_t first = 0; first < stride; first += TABLE_ALIGN) {
    uint64_t sums[TABLE_ALIGN] = {0};
    for (size_t at = first; at < rows * stride; at += stride) {
#pragma omp simd
      for (size_t i = 0; i < TABLE_ALIGN; i++) {
        sums[i] += (uint64_t)a[at + i] * b[at + i];
        seen[i] |= a[at + i] | b[at + i];
      }
    }
    memcpy(column_sums + first, sums, sizeof sums);
  }
  for (size_t i = 0; i < TABLE_ALIGN; i++) all_bits |= seen[i];
  return all_bits;
}
