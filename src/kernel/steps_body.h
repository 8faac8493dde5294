// A step tests one placement of the stream against a whole block, by an AND of a table entry for
// each pair of its rows. The bits that are left are its survivors: the block's placements that it
// does not attack.
#ifndef NQ_KERNEL_STEPS_BODY_H
#define NQ_KERNEL_STEPS_BODY_H

#include "kernel/narrow_body.h"

enum { BLOCK_VECS = BLOCK_SIZE / VEC_BITS, MAX_PAIRS = SLICED_MAX_ROWS / 2 };

// A bit for each placement of a block.
typedef struct {
  Vec part[BLOCK_VECS];
} Bits;

// For each pair of the stream's rows, and each choice of squares in them: the placements of the
// block that attack neither.
typedef struct {
  Bits pairs[MAX_PAIRS][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH];
} SafeTables;

// What it takes to count one block.
typedef struct {
  const SlicedTally *tally;
  const SafeTables *safe;
  const uint32_t *labels;
  uint8_t *cells; // their lowest digits, from the tally's first cell on
} Block;

INLINE Bits both(Bits a, Bits b) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) a.part[v] &= b.part[v];
  return a;
}

// For each square of a row, the placements that do not attack it.
INLINE void find_safe(const SlicedTally *tally, size_t block, SearchRow row, Bits *safe) {
  const Placements *pool = &tally->pool->placements;
  const Vec *sums = (const Vec *)(pool->sums + block * BLOCK_SIZE) + row.sum_shift;
  const Vec *diffs = (const Vec *)(pool->diffs + block * BLOCK_SIZE) + row.diff_shift;
  for (int square = 0, width = tally->width; square < width; square++)
    UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
      safe[square].part[v] = sums[32 * v + square] & diffs[32 * v + square];
    }
}

// The stream has been narrowed by `taken`, so the squares on those diagonals get no entries.
static NOINLINE void fill_safe_tables(const SlicedTally *tally, size_t block, Summary taken,
                                      SafeTables *safe) {
  int shift = tally->pool->summary_shift, last = tally->row_count - 1;
  Taken gone = {0, (taken & 0xFFFF) << shift, taken >> 16 << shift};
  for (int row = 0; row < last; row += 2) {
    Bits first[SLICED_MAX_WIDTH], second[SLICED_MAX_WIDTH];
    find_safe(tally, block, tally->rows[row], first);
    find_safe(tally, block, tally->rows[row + 1], second);
    uint32_t seconds = safe_in_row(gone, tally->rows[row + 1]);
    for (uint32_t firsts = safe_in_row(gone, tally->rows[row]); firsts; firsts &= firsts - 1) {
      Bits with_first = first[__builtin_ctz(firsts)];
      Bits *entries = safe->pairs[row / 2] + __builtin_ctz(firsts) * tally->width;
      for (uint32_t left = seconds; left; left &= left - 1)
        entries[__builtin_ctz(left)] = both(with_first, second[__builtin_ctz(left)]);
    }
  }
  if (last % 2 == 0) find_safe(tally, block, tally->rows[last], safe->pairs[last / 2]);
  safe->pairs[0][0] = (Bits){0}; // what separators look up
}

INLINE size_t offset_of(Steps steps, size_t at, int pair) {
  uint16_t offset;
  memcpy(&offset, (const uint8_t *)(steps.offsets[pair % 2] + at) + pair / 2 * 2, sizeof offset);
  return offset;
}

INLINE Bits look_up(const SafeTables *safe, Steps steps, size_t at, int pair) {
  return *(const Bits *)((const uint8_t *)safe + offset_of(steps, at, pair));
}

INLINE Bits survivors(const SafeTables *safe, Steps steps, size_t at, int pairs) {
  Bits alive = look_up(safe, steps, at, 0);
  UNROLLED for (int pair = 1; pair < pairs; pair++) {
    alive = both(alive, look_up(safe, steps, at, pair));
  }
  return alive;
}

// Slicing took the placement in this lane of vector number `bit` to this bit of the lane.
INLINE uint32_t label_of_bit(const uint32_t *labels, unsigned lane, unsigned bit) {
  return labels[VEC_LANES * bit + lane];
}

INLINE void add_to_cell(const Block *block, size_t cell, uint8_t amount) {
  if (__builtin_expect((block->cells[cell] += amount) >= DIGIT_LIMIT, 0))
    cells_carry(block->tally->cells, block->tally->first_cell + cell, 1);
}

#endif
