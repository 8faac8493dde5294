// AVX-512 with VBMI2, from Ice Lake and Zen 4 on. It can pack 16-bit lanes, which suits the search.
#define VEC_PACKS_HALVES 1
#include "kernel/avx512_body.h"

INLINE unsigned vec_nonzero_halves(Halves v) {
  return _mm512_test_epi16_mask((__m512i)v, (__m512i)v);
}

INLINE Halves vec_pack_halves(Halves v, unsigned keep) {
#ifdef NQ_EMULATE_AVX512 // SIMDe 0.7 lacks the instruction
  for (int to = 0; keep; keep &= keep - 1) v[to++] = v[__builtin_ctz(keep)];
  return v;
#else
  return (Halves)_mm512_mask_compress_epi16((__m512i)v, keep, (__m512i)v);
#endif
}

#include "kernel/ops_body.h"

const KernelOps avx512_vbmi2_ops = KERNEL_OPS;
