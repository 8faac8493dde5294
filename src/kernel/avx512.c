// AVX-512 F and BW: every such CPU since Skylake.
#ifdef NQ_EMULATE_AVX512 // lets the tests run this file on any CPU
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#ifndef _mm512_cvtepu8_epi32 // older SIMDe lacks it
#define _mm512_cvtepu8_epi32(bytes)                                                                \
  _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_cvtepu8_epi32(bytes)),                          \
                     _mm256_cvtepu8_epi32(_mm_srli_si128(bytes, 8)), 1)
#endif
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
INLINE Vec vec_zip_low(Vec a, Vec b) { return (Vec)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return (Vec)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b); }

// Merging into v, not zeroing, avoids a false dependency on AMD.
INLINE Vec vec_pack(Vec v, unsigned keep) {
  return (Vec)_mm512_mask_compress_epi32((__m512i)v, (uint16_t)keep, (__m512i)v);
}

INLINE Vec vec_widen(const uint8_t *bytes) {
  return (Vec)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
}

INLINE Bytes vec_count_bits(Vec v, int scale) {
  __m512i table =
      (__m512i)((Vec){NIBBLE_BIT_COUNTS, NIBBLE_BIT_COUNTS, NIBBLE_BIT_COUNTS, NIBBLE_BIT_COUNTS}
                << scale);
  return (Bytes)_mm512_shuffle_epi8(table, (__m512i)(v & 0x0F0F0F0F)) +
         (Bytes)_mm512_shuffle_epi8(table, (__m512i)(v >> 4 & 0x0F0F0F0F));
}

// The carry comes from the new plane, so that neither instruction needs a copy of its input.
INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  enum { XOR_OF_ALL = 0x96, A_IF_EQUAL_ELSE_NOT_SUM = 0xD4 };
  *plane = (Vec)_mm512_ternarylogic_epi32((__m512i)*plane, (__m512i)a, (__m512i)b, XOR_OF_ALL);
  return (Vec)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)*plane,
                                        A_IF_EQUAL_ELSE_NOT_SUM);
}

INLINE void vec_store_pieces(uint8_t *to, size_t stride, Vec v) {
  _mm_storeu_si128((__m128i *)to, _mm512_castsi512_si128((__m512i)v));
  _mm_storeu_si128((__m128i *)(to + stride), _mm512_extracti32x4_epi32((__m512i)v, 1));
  _mm_storeu_si128((__m128i *)(to + 2 * stride), _mm512_extracti32x4_epi32((__m512i)v, 2));
  _mm_storeu_si128((__m128i *)(to + 3 * stride), _mm512_extracti32x4_epi32((__m512i)v, 3));
}

#include "kernel/ops_body.h"

const KernelOps avx512_ops = KERNEL_OPS;
