// AVX2, without pext, which is slow on AMD before Zen 3.
#include <immintrin.h>

#define VEC_BYTES 32
#include "kernel/vector.h"

// AVX2 cannot pack lanes, so a table gives the permutation for each set of lanes to keep: a byte
// for each kept lane, holding its number. Going from lane 7 down, a kept lane moves in at the
// front.
#define KEEP_0(order) (order), (order) << 8
#define KEEP_1(order) KEEP_0(order), KEEP_0((order) << 8 | 1)
#define KEEP_2(order) KEEP_1(order), KEEP_1((order) << 8 | 2)
#define KEEP_3(order) KEEP_2(order), KEEP_2((order) << 8 | 3)
#define KEEP_4(order) KEEP_3(order), KEEP_3((order) << 8 | 4)
#define KEEP_5(order) KEEP_4(order), KEEP_4((order) << 8 | 5)
#define KEEP_6(order) KEEP_5(order), KEEP_5((order) << 8 | 6)
static const uint64_t pack_orders[256] = {KEEP_6(UINT64_C(0)), KEEP_6(UINT64_C(7))};

INLINE Vec vec_pack(Vec v, unsigned keep) {
  __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&pack_orders[keep]));
  return (Vec)_mm256_permutevar8x32_epi32((__m256i)v, order);
}

INLINE unsigned vec_nonzero_lanes(Vec v) {
  return (unsigned)_mm256_movemask_ps((__m256)(v == 0)) ^ 0xFF;
}

INLINE unsigned vec_disjoint_lanes(Vec a, Vec b) {
  return (unsigned)_mm256_movemask_ps((__m256)((a & b) == 0));
}

INLINE bool vec_any(Vec v) { return !_mm256_testz_si256((__m256i)v, (__m256i)v); }
INLINE Vec vec_zip_low(Vec a, Vec b) { return (Vec)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return (Vec)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b); }

INLINE Vec vec_widen(const uint8_t *bytes) {
  return (Vec)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

INLINE Bytes vec_count_bits(Vec v, int scale) {
  __m256i table = (__m256i)((Vec){NIBBLE_BIT_COUNTS, NIBBLE_BIT_COUNTS} << scale);
  return (Bytes)_mm256_shuffle_epi8(table, (__m256i)(v & 0x0F0F0F0F)) +
         (Bytes)_mm256_shuffle_epi8(table, (__m256i)(v >> 4 & 0x0F0F0F0F));
}

INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  Vec either = a ^ b, carry = (a & b) | (*plane & either);
  *plane ^= either;
  return carry;
}

INLINE void vec_store_pieces(uint8_t *to, size_t stride, Vec v) {
  _mm256_storeu2_m128i((__m128i *)(to + stride), (__m128i *)to, (__m256i)v);
}

#include "kernel/ops_body.h"

const KernelOps avx2_ops = KERNEL_OPS;
