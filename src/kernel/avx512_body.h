// This defines the operations of vector.h with AVX-512 F and BW. Both AVX-512 kernels include it.
#ifdef NQ_EMULATE_AVX512 // Emulation lets the tests run this file on any CPU.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif

#define VEC_BYTES 64
#include "kernel/vector.h"

INLINE unsigned vec_nonzero_lanes(Vec v) { return _mm512_test_epi32_mask((__m512i)v, (__m512i)v); }
INLINE unsigned vec_disjoint_lanes(Vec a, Vec b) {
  return _mm512_cmpeq_epi32_mask((__m512i)(a & b), _mm512_setzero_si512());
}

INLINE bool vec_any(Vec v) { return vec_nonzero_lanes(v) != 0; }
INLINE bool vec_any_top_bit(Bytes v) { return _mm512_movepi8_mask((__m512i)v) != 0; }
INLINE Vec vec_zip_low(Vec a, Vec b) { return (Vec)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return (Vec)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b); }

// The form that merges into v avoids a false dependency, which the zeroing form has on AMD.
INLINE Vec vec_pack(Vec v, unsigned keep) {
  return (Vec)_mm512_mask_compress_epi32((__m512i)v, (uint16_t)keep, (__m512i)v);
}

INLINE Halves vec_high_products(Halves a, Halves b) {
#ifdef NQ_EMULATE_AVX512 // SIMDe 0.7 lacks the instruction.
  for (int i = 0; i < VEC_BYTES / 2; i++) a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
  return a;
#else
  return (Halves)_mm512_mulhi_epu16((__m512i)a, (__m512i)b);
#endif
}

INLINE Halves vec_lesser_halves(Halves a, Halves b) {
  return (Halves)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

INLINE Vec vec_add_neighbours(Vec a, Vec b) {
  Vec even = 2 * vec_lane_numbers();
  return (Vec)_mm512_permutex2var_epi32((__m512i)a, (__m512i)even, (__m512i)b) +
         (Vec)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(even + 1), (__m512i)b);
}

// The carry is computed from the new plane, so that neither instruction needs a copy of its input.
INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  enum { XOR_OF_ALL = 0x96, A_IF_EQUAL_ELSE_NOT_SUM = 0xD4 };
  *plane = (Vec)_mm512_ternarylogic_epi32((__m512i)*plane, (__m512i)a, (__m512i)b, XOR_OF_ALL);
  return (Vec)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)*plane,
                                        A_IF_EQUAL_ELSE_NOT_SUM);
}

INLINE Vec vec_without(Vec v, Vec a, Vec b) {
  enum { ONLY_THE_LAST = 0x02 };
  return (Vec)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)v, ONLY_THE_LAST);
}

INLINE Vec vec_add_half(uint8_t *to, Vec v, unsigned half) {
  __m256i part =
      half ? _mm512_extracti64x4_epi64((__m512i)v, 1) : _mm512_castsi512_si256((__m512i)v);
  __m256i sums = _mm256_add_epi8(part, _mm256_loadu_si256((const __m256i *)to));
  _mm256_storeu_si256((__m256i *)to, sums);
  return (Vec)_mm512_inserti64x4(_mm512_setzero_si512(), sums, 0);
}

INLINE Vec vec_load_pieces(const uint8_t *const from[VEC_PIECES]) {
  __m512i v = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)from[0]));
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const __m128i *)from[1]), 1);
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const __m128i *)from[2]), 2);
  return (Vec)_mm512_inserti32x4(v, _mm_loadu_si128((const __m128i *)from[3]), 3);
}
