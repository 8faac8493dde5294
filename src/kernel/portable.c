// This is the kernel for any CPU. It uses only the compiler's vector types, which become whatever
// instructions the baseline has.
#define VEC_BYTES 16
#include "kernel/vector.h"

INLINE unsigned vec_nonzero_lanes(Vec v) {
  Vec bits = (Vec)(v != 0) & (Vec){1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
}

INLINE Vec vec_pack(Vec v, unsigned keep) {
  static const uint8_t lowest_lane[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
  unsigned second = keep & (keep - 1), third = second & (second - 1);
  return (Vec){v[lowest_lane[keep]], v[lowest_lane[second]], v[lowest_lane[third]], v[3]};
}

INLINE unsigned vec_disjoint_lanes(Vec a, Vec b) { return vec_nonzero_lanes(a & b) ^ 0xF; }

INLINE bool vec_any(Vec v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }
INLINE bool vec_any_top_bit(Bytes v) { return vec_any((Vec)v & 0x80808080); }

INLINE Vec zip_from(Bytes a, Bytes b, int i) {
  return (Vec)(Bytes){a[i],     b[i],     a[i + 1], b[i + 1], a[i + 2], b[i + 2],
                      a[i + 3], b[i + 3], a[i + 4], b[i + 4], a[i + 5], b[i + 5],
                      a[i + 6], b[i + 6], a[i + 7], b[i + 7]};
}

INLINE Vec vec_zip_low(Vec a, Vec b) { return zip_from((Bytes)a, (Bytes)b, 0); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return zip_from((Bytes)a, (Bytes)b, 8); }

INLINE Halves vec_high_products(Halves a, Halves b) {
  for (int i = 0; i < VEC_BYTES / 2; i++) a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
  return a;
}

INLINE Halves vec_lesser_halves(Halves a, Halves b) { return b ^ ((a ^ b) & (Halves)(a < b)); }

INLINE Vec vec_add_neighbours(Vec a, Vec b) {
  return (Vec){a[0], a[2], b[0], b[2]} + (Vec){a[1], a[3], b[1], b[3]};
}

INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  Vec carry = (a & b) | (*plane & (a ^ b));
  *plane ^= a ^ b;
  return carry;
}

INLINE Vec vec_load_pieces(const uint8_t *const from[VEC_PIECES]) { return vec_load(from[0]); }

#include "kernel/ops_body.h"

const KernelOps portable_ops = KERNEL_OPS;
