// This is the kernel for AVX-512 with VBMI2, which CPUs have had since Ice Lake and Zen 4. It can
// pack 16-bit lanes, which speeds up the forward search.
#define VEC_PACKS_HALVES 1
#include "kernel/avx512_body.h"

INLINE unsigned vec_nonzero_halves(Halves v) {
  return _mm512_test_epi16_mask((__m512i)v, (__m512i)v);
}

#ifdef NQ_EMULATE_AVX512 // SIMDe 0.7 lacks the instructions.

INLINE unsigned vec_disjoint_halves(Halves a, Halves b) { return ~vec_nonzero_halves(a & b); }

INLINE Halves vec_pack_halves(Halves v, unsigned keep) {
  for (int to = 0; keep; keep &= keep - 1) v[to++] = v[__builtin_ctz(keep)];
  return v;
}

INLINE Halves vec_refill_halves(Halves v, unsigned empty, Halves fresh) {
  for (int from = 31; empty; empty &= empty - 1) v[__builtin_ctz(empty)] = fresh[from--];
  return v;
}

#else

INLINE unsigned vec_disjoint_halves(Halves a, Halves b) {
  return _mm512_testn_epi16_mask((__m512i)a, (__m512i)b);
}

INLINE Halves half_numbers(void) { return (Halves)(vec_lane_numbers() * 0x20002 + 0x10000); }

// The next two functions work out a permutation first. That is cheaper to apply than a compress or
// an expand, and the compiler reuses it for vectors with the same mask.
INLINE Halves vec_pack_halves(Halves v, unsigned keep) {
  __m512i lanes = (__m512i)half_numbers();
  return (Halves)_mm512_permutexvar_epi16(_mm512_mask_compress_epi16(lanes, keep, lanes),
                                          (__m512i)v);
}

INLINE Halves vec_refill_halves(Halves v, unsigned empty, Halves fresh) {
  __m512i lanes = (__m512i)(31 - half_numbers());
  __m512i sources = _mm512_mask_expand_epi16(lanes, empty, lanes);
  return (Halves)_mm512_mask_permutexvar_epi16((__m512i)v, empty, sources, (__m512i)fresh);
}

#endif

#include "kernel/ops_body.h"

const KernelOps avx512_vbmi2_ops = KERNEL_OPS;
