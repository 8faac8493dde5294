// The thin vector layer. A kernel's file sets VEC_BYTES, includes this, and defines the few
// operations that the compiler's vector types lack. The kernels' logic uses nothing else.
#ifndef NQ_KERNEL_VECTOR_H
#define NQ_KERNEL_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Inlining turns a constant argument into a specialised loop.
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
// Unrolling lets small arrays of vectors live in registers, at any optimisation level.
#define UNROLLED _Pragma("GCC unroll 16")

// A piece whose byte i is the number of bits in i.
#define NIBBLE_BIT_COUNTS 0x02010100, 0x03020201, 0x03020201, 0x04030302

typedef uint32_t Vec __attribute__((vector_size(VEC_BYTES), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(VEC_BYTES), may_alias));

enum {
  VEC_LANES = VEC_BYTES / 4,
  PIECE_BYTES = 16, // byte shuffles are quick only within pieces of this size
  VEC_PIECES = VEC_BYTES / PIECE_BYTES,
};

// A bit for each lane that is not zero; and for each in which a and b have no bit in common.
INLINE unsigned vec_nonzero_lanes(Vec v);
INLINE unsigned vec_disjoint_lanes(Vec a, Vec b);
// The lanes in `keep`, moved to the front in order. The rest hold anything.
INLINE Vec vec_pack(Vec v, unsigned keep);
INLINE bool vec_any(Vec v);
// Within each piece, the bytes of the low or the high halves of a and b, taken in turns.
INLINE Vec vec_zip_low(Vec a, Vec b);
INLINE Vec vec_zip_high(Vec a, Vec b);
// How many bits each byte has, times 2 to the `scale`, which is at most 3.
INLINE Bytes vec_count_bits(Vec v, int scale);
// A byte for each lane.
INLINE Vec vec_widen(const uint8_t *bytes);
// Adds a and b to a plane of one-bit counters, and returns the carries.
INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b);
// Stores each piece `stride` bytes after the one before.
INLINE void vec_store_pieces(uint8_t *to, size_t stride, Vec v);

INLINE Vec vec_load(const void *from) {
  Vec v;
  memcpy(&v, from, sizeof v);
  return v;
}

INLINE void vec_store(void *to, Vec v) { memcpy(to, &v, sizeof v); }
INLINE Vec vec_splat(uint32_t value) { return (Vec){0} + value; }
INLINE Vec vec_splat_byte(uint32_t value) { return vec_splat(value * 0x01010101U); }
INLINE size_t lane_count(unsigned lanes) { return (size_t)__builtin_popcount(lanes); }

#endif
