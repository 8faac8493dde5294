// The thin vector layer. A kernel's file sets VEC_BYTES, includes this, and defines the few
// operations that the compiler's vector types lack. The kernels' logic uses nothing else.
#ifndef NQ_KERNEL_VECTOR_H
#define NQ_KERNEL_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

// Inlining turns a constant argument into a specialised loop.
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
// Unrolling lets small arrays of vectors live in registers, at any optimisation level. But a
// sanitizer would then take minutes to compile each kernel.
#ifdef NQ_SANITIZED
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 64")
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
  PIECE_BYTES = 16, // byte shuffles are quick only within pieces of this size
  VEC_PIECES = VEC_BYTES / PIECE_BYTES,
};

// A bit for each lane that is not zero; and for each in which a and b have no bit in common.
INLINE unsigned vec_nonzero_lanes(Vec v);
INLINE unsigned vec_disjoint_lanes(Vec a, Vec b);
// The lanes in `keep`, moved to the front in order. The rest hold anything.
INLINE Vec vec_pack(Vec v, unsigned keep);
INLINE bool vec_any(Vec v);
INLINE bool vec_any_top_bit(Bytes v);
// Within each piece, the bytes of the low or the high halves of a and b, taken in turns.
INLINE Vec vec_zip_low(Vec a, Vec b);
INLINE Vec vec_zip_high(Vec a, Vec b);
// For each 16-bit lane, the upper half of the product, and the lesser.
INLINE Halves vec_high_products(Halves a, Halves b);
INLINE Halves vec_lesser_halves(Halves a, Halves b);
// The sums of neighbouring lanes: those of a, and then those of b.
INLINE Vec vec_add_neighbours(Vec a, Vec b);
// Adds a and b to a plane of one-bit counters, and returns the carries.
INLINE Vec vec_add_bits(Vec *plane, Vec a, Vec b);
// The bits of v that neither a nor b has. With AVX-512 it is one instruction, which gcc misses.
INLINE Vec vec_without(Vec v, Vec a, Vec b);
#if VEC_BYTES < 64
INLINE Vec vec_without(Vec v, Vec a, Vec b) { return v & ~(a | b); }
#endif
#if VEC_BYTES > 16
// Adds the bytes of one half of v to as many in memory. Returns the sums, and zeros after them.
INLINE Vec vec_add_half(uint8_t *to, Vec v, unsigned half);
#endif
#ifdef VEC_PACKS_HALVES
// As above, for 16-bit lanes.
INLINE unsigned vec_nonzero_halves(Halves v);
INLINE unsigned vec_zero_halves(Halves v);
INLINE Halves vec_pack_halves(Halves v, unsigned keep);
// Gives the `empty` lanes of v, in order, the lanes of `fresh` from its last one down.
INLINE Halves vec_refill_halves(Halves v, unsigned empty, Halves fresh);
#endif
// Each piece from its own address.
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

// Only as far as the second-level cache, so that it pushes nothing out of the first.
INLINE void prefetch_far(const void *address) { __builtin_prefetch(address, 0, 2); }

// Hides how a pointer was made, or gcc would add its parts again for every use.
INLINE uint8_t *in_register(uint8_t *pointer) {
  __asm__("" : "+r"(pointer));
  return pointer;
}

INLINE Vec lowest_bits(Vec v) { return v & -v; }

// Each lane's own number.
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

// Swaps the upper fields of `low` with the lower fields of `high`. Fields are `width` bits wide,
// and `lower` has the bits of every other one.
INLINE void swap_fields(Vec *low, Vec *high, unsigned width, uint32_t lower) {
  Vec differing = (*low >> width ^ *high) & lower;
  *low ^= differing << width;
  *high ^= differing;
}

// Takes byte j of each of VEC_BYTES rows to columns[j], for the 16 bytes from `at` on.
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
