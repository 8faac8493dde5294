// This is the thin layer between the kernels' logic and an instruction set. A kernel's file sets
// VEC_BYTES, includes this header, and defines the few operations that the compiler's vector types
// lack. The logic uses no other intrinsics.
//
// A lane has 32 bits, and a "half" is a 16-bit lane. A set of lanes is a mask with a bit for each.
#ifndef NQ_KERNEL_VECTOR_H
#define NQ_KERNEL_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

#include "base/unroll.h"

// Inlining turns a constant argument into a specialised loop.
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
// Unrolling lets small arrays of vectors live in registers, at any optimisation level. But a
// sanitizer would then take minutes to compile each kernel.
#ifdef NQ_SANITIZED
#define UNROLLED
#else
#define UNROLLED UNROLLED_BY(64)
#endif

typedef uint32_t Vec __attribute__((vector_size(VEC_BYTES), may_alias));
typedef int32_t Signed __attribute__((vector_size(VEC_BYTES), may_alias));
typedef float Floats __attribute__((vector_size(VEC_BYTES), may_alias));
typedef uint16_t Halves __attribute__((vector_size(VEC_BYTES), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(VEC_BYTES), may_alias, aligned(1)));

enum {
  VEC_LANES = VEC_BYTES / 4,
  VEC_BITS = VEC_BYTES * 8,
  CACHE_LINE = 64,
  PIECE_BYTES = 16, // Byte shuffles are quick only within 128-bit pieces of a vector.
  VEC_PIECES = VEC_BYTES / PIECE_BYTES,
};

// These return the lanes that are not zero, and the lanes in which a and b have no bit in common.
INLINE unsigned vec_nonzero_lanes(Vec v);
INLINE unsigned vec_disjoint_lanes(Vec a, Vec b);
// Moves the lanes in `keep` to the front, in order. The other lanes of the result are undefined.
INLINE Vec vec_pack(Vec v, unsigned keep);
INLINE bool vec_any(Vec v);
INLINE bool vec_any_top_bit(Bytes v);
// These interleave the bytes of a and b, from the low or the high half of each 128-bit piece.
INLINE Vec vec_zip_low(Vec a, Vec b);
INLINE Vec vec_zip_high(Vec a, Vec b);
// For each 16-bit lane, these return the upper 16 bits of the product, and the minimum.
INLINE Halves vec_high_products(Halves a, Halves b);
INLINE Halves vec_lesser_halves(Halves a, Halves b);
// Adds each pair of neighbouring lanes. The sums from a come first, and then those from b.
INLINE Vec vec_add_neighbours(Vec a, Vec b);
// This is a full adder at every bit position: it adds a and b to `plane`, and returns the carries.
INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b);
// Returns v & ~(a | b). AVX-512 has one instruction for that, which gcc does not find by itself.
INLINE Vec vec_without(Vec v, Vec a, Vec b);
#if VEC_BYTES < 64
INLINE Vec vec_without(Vec v, Vec a, Vec b) { return v & ~(a | b); }
#endif
#if VEC_BYTES > 16
// Adds the lower or upper VEC_BYTES / 2 bytes of v to the bytes at `to`. It returns the sums,
// padded with zeros.
INLINE Vec vec_add_half(uint8_t *to, Vec v, unsigned half);
#endif
#ifdef VEC_PACKS_HALVES
// These test and pack 16-bit lanes, as the functions above do 32-bit ones.
INLINE unsigned vec_nonzero_halves(Halves v);
INLINE unsigned vec_disjoint_halves(Halves a, Halves b);
INLINE Halves vec_pack_halves(Halves v, unsigned keep);
// Fills the `empty` lanes of v, in order, with the lanes of `fresh` from its last one down.
INLINE Halves vec_refill_halves(Halves v, unsigned empty, Halves fresh);
#endif
// Loads each 128-bit piece of a vector from its own address.
INLINE Vec vec_load_pieces(const uint8_t *const from[VEC_PIECES]);

INLINE Vec vec_load(const void *from) {
  Vec v;
  memcpy(&v, from, sizeof v);
  return v;
}

INLINE void vec_store(void *to, Vec v) { memcpy(to, &v, sizeof v); }
INLINE Vec vec_splat(uint32_t value) { return (Vec){0} + value; }
INLINE Vec vec_splat_byte(uint32_t value) { return vec_splat(value * 0x01010101U); }
INLINE size_t lane_count(unsigned lanes) { return (size_t)__builtin_popcount(lanes); }

// This prefetches only into the second-level cache, so that it evicts nothing from the first.
INLINE void prefetch_far(const void *address) { __builtin_prefetch(address, 0, 2); }

// Hides from the compiler how a pointer was computed. Otherwise gcc would repeat the addition at
// every use.
INLINE uint8_t *in_register(uint8_t *pointer) {
  __asm__("" : "+r"(pointer));
  return pointer;
}

INLINE Vec lowest_bits(Vec v) { return v & -v; }

// Converts each lane. gcc has a built-in function for that from version 9.
INLINE Floats vec_floats(Signed v) {
#if defined(__clang__) || __GNUC__ >= 9
  return __builtin_convertvector(v, Floats);
#else
  Floats converted = {0};
  for (int i = 0; i < VEC_LANES; i++) converted[i] = (float)v[i];
  return converted;
#endif
}

// Returns the vector {0, 1, 2, ...}.
INLINE Vec vec_lane_numbers(void) {
  static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return vec_load(numbers);
}

// Lane i of the result is the sum of the lanes of vectors[i].
INLINE Vec lane_sums(const Vec vectors[VEC_LANES]) {
  Vec sums[VEC_LANES];
  UNROLLED for (int i = 0; i < VEC_LANES; i++) sums[i] = vectors[i];
  UNROLLED for (int count = VEC_LANES; count > 1; count /= 2) {
    UNROLLED for (int i = 0; i < count; i += 2) sums[i / 2] =
        vec_add_neighbours(sums[i], sums[i + 1]);
  }
  return sums[0];
}

// This is one step of a bit-matrix transpose. Each lane is a row of fields of `width` bits, and
// `lower` masks the even-numbered ones. The odd fields of `low` are swapped with the even fields of
// `high`.
INLINE void swap_fields(Vec *low, Vec *high, unsigned width, uint32_t lower) {
  Vec differing = (*low >> width ^ *high) & lower;
  *low ^= differing << width;
  *high ^= differing;
}

// Transposes 16 bytes of each of VEC_BYTES rows: byte i of columns[j] becomes rows[i][at + j].
INLINE void transpose_bytes(const uint8_t *const rows[VEC_BYTES], size_t at,
                            Vec columns[PIECE_BYTES]) {
  Vec now[PIECE_BYTES], next[PIECE_BYTES];
  UNROLLED for (int i = 0; i < PIECE_BYTES; i++) {
    const uint8_t *pieces[VEC_PIECES];
    UNROLLED for (int p = 0; p < VEC_PIECES; p++) pieces[p] = rows[p * PIECE_BYTES + i] + at;
    now[i] = vec_load_pieces(pieces);
  }
  UNROLLED for (int round = 0; round < 4; round++) {
    UNROLLED for (int i = 0; i < PIECE_BYTES; i += 2) {
      next[i] = vec_zip_low(now[i / 2], now[i / 2 + 8]);
      next[i + 1] = vec_zip_high(now[i / 2], now[i / 2 + 8]);
    }
    UNROLLED for (int i = 0; i < PIECE_BYTES; i++) now[i] = next[i];
  }
  UNROLLED for (int i = 0; i < PIECE_BYTES; i++) columns[i] = now[i];
}

#endif
