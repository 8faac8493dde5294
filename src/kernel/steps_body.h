// This is the innermost operation of the sliced tally, which dense and sparse blocks share. A step
// tests one streamed placement against a whole block of the pool, by ANDing one table entry for
// each pair of its rows. The bits that remain are its survivors: the block's placements that it
// does not attack.
#ifndef NQ_KERNEL_STEPS_BODY_H
#define NQ_KERNEL_STEPS_BODY_H

#include "kernel/narrow_body.h"

enum { BLOCK_VECS = BLOCK_SIZE / VEC_BITS, MAX_PAIRS = SLICED_MAX_ROWS / 2 };

// This has a bit for each placement of a block.
typedef struct {
  Vec part[BLOCK_VECS];
} Bits;

// There is a table for each pair of the stream's rows, with an entry for each choice of a square in
// both. The entry marks the block's placements that attack neither square.
typedef struct {
  Bits pairs[MAX_PAIRS][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH];
} SafeTables;

// Carries out of the cells' lowest digit are queued here, which gives time to prefetch the next
// digit.
enum { MOST_CARRIES = 32 };
typedef struct {
  Vec amounts[MOST_CARRIES];
  size_t places[MOST_CARRIES], count;
} Carries;

// This is all that is needed to count one block of the pool, or one vector's width of it.
typedef struct {
  const SlicedTally *tally;
  size_t first;  // This is the position of its first placement in the pool.
  Summary taken; // Its stream has no placement that takes one of these diagonals.
  SafeTables *safe;
  Carries *carries;
  const uint32_t *labels;
  uint8_t *cells; // These are the cells' lowest digits, or null in a count by square.
} SlicedBlock;

INLINE Bits both(Bits a, Bits b) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) a.part[v] &= b.part[v];
  return a;
}

// Returns the block's placements that do not attack a square.
INLINE Bits safe_from(Placements block, SearchRow row, int square) {
  const Vec *sums = (const Vec *)block.sums + row.sum_shift + square;
  const Vec *diffs = (const Vec *)block.diffs + row.diff_shift + square;
  Bits safe;
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) safe.part[v] = sums[32 * v] & diffs[32 * v];
  return safe;
}

// Fills the table for one pair of rows. `room` is a constant no less than the width, so that the
// loops unroll. The entries that it writes past the width are overwritten or never read.
INLINE void fill_pair(Placements block, const SearchRow rows[2], Taken gone, int width, int room,
                      Bits *table) {
  Bits seconds[SLICED_MAX_WIDTH];
  UNROLLED for (int i = 0; i < room; i++) seconds[i] = safe_from(block, rows[1], i);
  for (uint32_t left = safe_in_row(gone, rows[0]); left; left &= left - 1) {
    Bits first = safe_from(block, rows[0], __builtin_ctz(left));
    Bits *entries = table + (size_t)__builtin_ctz(left) * (size_t)width;
    UNROLLED for (int i = 0; i < room; i++) entries[i] = both(first, seconds[i]);
  }
}

// Fills the tables for one of the stream's row sets. It can skip the squares on the diagonals that
// the block shares, since the narrowed stream has no queen there.
static NOINLINE void fill_safe_tables(const SlicedBlock *block, size_t row_set) {
  enum { LEAST_ROOM = 8 };
  const SlicedTally *tally = block->tally;
  const SearchRow *rows = tally->rows[row_set];
  SafeTables *safe = block->safe;
  int shift = tally->pool->summary_shift, last = tally->row_count - 1;
  Taken gone = {0, (block->taken & 0xFFFF) << shift, block->taken >> 16 << shift};
  const Placements *pool = &tally->pool->placements;
  Placements planes = {pool->sums + block->first, pool->diffs + block->first, NULL};
  UNROLLED for (int room = LEAST_ROOM; room <= SLICED_MAX_WIDTH; room++) {
    if (room != MAX(tally->width, LEAST_ROOM)) continue;
    for (int row = 0; row < last; row += 2)
      fill_pair(planes, rows + row, gone, tally->width, room, safe->pairs[row / 2]);
  }
  for (int square = 0, width = tally->width; last % 2 == 0 && square < width; square++)
    safe->pairs[last / 2][square] = safe_from(planes, rows[last], square);
  safe->pairs[0][0] = (Bits){0}; // A separator looks up this entry, and so has no survivors.
}

INLINE size_t offset_of(Steps steps, size_t at, int pair) {
  uint32_t two = steps.offsets[pair % 2][at];
  return pair / 2 ? two >> 16 : two & 0xFFFF;
}

// Each vector of an entry is read from a base pointer of its own. Otherwise gcc would spend an
// instruction on adding the offset.
INLINE Bits look_up(const SafeTables *safe, Steps steps, size_t at, int pair) {
  Bits entry;
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    entry.part[v] = *(const Vec *)(in_register((uint8_t *)&safe->pairs[0][0].part[v]) +
                                   offset_of(steps, at, pair));
  }
  return entry;
}

INLINE Bits survivors(const SafeTables *safe, Steps steps, size_t at, int pairs) {
  Bits alive = look_up(safe, steps, at, 0);
  UNROLLED for (int pair = 1; pair < pairs; pair++) {
    alive = both(alive, look_up(safe, steps, at, pair));
  }
  return alive;
}

INLINE void add_to_cell(const SlicedBlock *block, size_t cell, uint8_t amount) {
  if (__builtin_expect((block->cells[cell] += amount) >= DIGIT_LIMIT, 0))
    cells_carry(block->tally->cells, 0, cell, 1);
}

INLINE void credit_placement(const SlicedBlock *block, size_t placement, size_t group,
                             uint64_t amount) {
  const Crediting *crediting = block->tally->crediting;
  crediting->solutions[block->first + placement] +=
      amount * crediting->multipliers[block->labels[placement] + group];
}

#endif
