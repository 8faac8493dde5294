// This is the kernel for AVX2. It avoids the pext instruction, which is slow on AMD before Zen 3.
#include <immintrin.h>

#if !defined(__clang__) && __GNUC__ < 10 // These two came with gcc 10.
#define _mm256_zextsi128_si256(low) _mm256_set_m128i(_mm_setzero_si128(), low)
#define _mm256_loadu2_m128i(high, low) _mm256_set_m128i(_mm_loadu_si128(high), _mm_loadu_si128(low))
#endif

#define VEC_BYTES 32
#include "kernel/vector.h"

// AVX2 has no instruction to pack lanes, so a table gives the permutation for each set of lanes to
// keep. An entry lists the numbers of the kept lanes, one in each byte. The macros build it from
// lane 7 down, and shift each kept lane in at the front.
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
INLINE bool vec_any_top_bit(Bytes v) { return _mm256_movemask_epi8((__m256i)v) != 0; }
INLINE Vec vec_zip_low(Vec a, Vec b) { return (Vec)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return (Vec)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b); }

INLINE Halves vec_high_products(Halves a, Halves b) {
  return (Halves)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

INLINE Halves vec_lesser_halves(Halves a, Halves b) {
  return (Halves)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

INLINE Vec vec_add_neighbours(Vec a, Vec b) {
  return (Vec)_mm256_permute4x64_epi64(_mm256_hadd_epi32((__m256i)a, (__m256i)b), 0xD8);
}

INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  Vec either = a ^ b, carry = (a & b) | (*plane & either);
  *plane ^= either;
  return carry;
}

INLINE Vec vec_add_half(uint8_t *to, Vec v, unsigned half) {
  __m128i part =
      half ? _mm256_extracti128_si256((__m256i)v, 1) : _mm256_castsi256_si128((__m256i)v);
  __m128i sums = _mm_add_epi8(part, _mm_loadu_si128((const __m128i *)to));
  _mm_storeu_si128((__m128i *)to, sums);
  return (Vec)_mm256_zextsi128_si256(sums);
}

INLINE Vec vec_load_pieces(const uint8_t *const from[VEC_PIECES]) {
  return (Vec)_mm256_loadu2_m128i((const __m128i *)from[1], (const __m128i *)from[0]);
}

#include "kernel/ops_body.h"

const KernelOps avx2_ops = KERNEL_OPS;
