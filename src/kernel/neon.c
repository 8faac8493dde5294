// This is the kernel for NEON, which every 64-bit Arm CPU has.
#include <arm_neon.h>

#define VEC_BYTES 16
#include "kernel/vector.h"

// For each set of lanes to keep, the table lists the bytes of those lanes in order.
enum { L0 = 0x03020100, L1 = 0x07060504, L2 = 0x0B0A0908, L3 = 0x0F0E0D0C };
static const Vec pack_orders[16] = {
    {0},  {L0},     {L1},     {L0, L1},     {L2},     {L0, L2},     {L1, L2},     {L0, L1, L2},
    {L3}, {L0, L3}, {L1, L3}, {L0, L1, L3}, {L2, L3}, {L0, L2, L3}, {L1, L2, L3}, {L0, L1, L2, L3},
};

INLINE Vec vec_pack(Vec v, unsigned keep) {
  return (Vec)vqtbl1q_u8((uint8x16_t)v, (uint8x16_t)pack_orders[keep]);
}

INLINE unsigned vec_nonzero_lanes(Vec v) {
  return vaddvq_u32((uint32x4_t)((Vec)(v != 0) & (Vec){1, 2, 4, 8}));
}

INLINE unsigned vec_disjoint_lanes(Vec a, Vec b) { return vec_nonzero_lanes(a & b) ^ 0xF; }

INLINE bool vec_any(Vec v) { return vmaxvq_u32((uint32x4_t)v) != 0; }
INLINE bool vec_any_top_bit(Bytes v) { return vmaxvq_u8((uint8x16_t)v) >= 0x80; }
INLINE Vec vec_zip_low(Vec a, Vec b) { return (Vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Vec vec_zip_high(Vec a, Vec b) { return (Vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b); }

INLINE Halves vec_high_products(Halves a, Halves b) {
  uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
  uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
  return (Halves)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

INLINE Halves vec_lesser_halves(Halves a, Halves b) {
  return (Halves)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

INLINE Vec vec_add_neighbours(Vec a, Vec b) {
  return (Vec)vpaddq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b) {
  Vec either = a ^ b;
  Vec carry = (Vec)vbslq_u32((uint32x4_t)either, (uint32x4_t)*plane, (uint32x4_t)a);
  *plane ^= either;
  return carry;
}

INLINE Vec vec_load_pieces(const uint8_t *const from[VEC_PIECES]) { return vec_load(from[0]); }

#include "kernel/ops_body.h"

const KernelOps neon_ops = KERNEL_OPS;
