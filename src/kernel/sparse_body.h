// Counts a block that has few survivors, by adding each to its cell. Three passes in turn keep the
// vectors that have any, then their words that have any, then each word's bits. None branches on
// what it finds.
#include "kernel/steps_body.h"

enum {
  SPARSE_BATCH = 64, // vectors, so that a word has a bit for each
  ENOUGH_WORDS = 256,
  SPARSE_WORDS = ENOUGH_WORDS + (SPARSE_BATCH + 1) * VEC_LANES,
};

// A place is a group times BLOCK_SIZE, plus where a label is among the block's.
typedef struct {
  Vec vectors[SPARSE_BATCH];
  uint32_t words[SPARSE_WORDS], word_places[SPARSE_WORDS];
  uint32_t bit_places[SPARSE_WORDS];
} Finds;

// The number of the one bit in each lane. A float's exponent has it, plus 127.
INLINE Vec bit_numbers(Vec bits) {
  return (((Vec) __builtin_convertvector((Signed)bits, Floats) >> 23) - 127) & 31;
}

INLINE uint32_t cell_of_place(const SlicedBlock *block, uint32_t place) {
  return block->labels[place % BLOCK_SIZE] + place / BLOCK_SIZE;
}

// Asking for all the cells first lets more of them be on their way at once.
INLINE void add_to_cells(const SlicedBlock *block, const uint32_t *places, size_t count) {
  size_t fetched = block->tally->prefetching ? count : 0;
  _Pragma("GCC unroll 4") for (size_t i = 0; i < fetched; i++)
      __builtin_prefetch(block->cells + cell_of_place(block, places[i]));
  _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++)
      add_to_cell(block, cell_of_place(block, places[i]), 1);
}

INLINE void credit_placements(const SlicedBlock *block, const uint32_t *places, size_t count) {
  _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++)
      credit_placement(block, places[i] % BLOCK_SIZE, places[i] / BLOCK_SIZE, 1);
}

// Takes the lowest survivor from each word, and returns how many words have more.
INLINE size_t add_lowest(const SlicedBlock *block, Finds *finds, size_t count) {
  size_t kept = 0;
  vec_store(finds->words + count, (Vec){0});
  for (size_t i = 0; i < count; i += VEC_LANES) {
    Vec words = vec_load(finds->words + i), places = vec_load(finds->word_places + i);
    Vec lowest = lowest_bits(words);
    unsigned keep = vec_nonzero_lanes(words ^ lowest);
    vec_store(finds->bit_places + i, places + bit_numbers(lowest));
    vec_store(finds->words + kept, vec_pack(words ^ lowest, keep));
    vec_store(finds->word_places + kept, vec_pack(places, keep));
    kept += lane_count(keep);
  }
  if (block->tally->crediting)
    credit_placements(block, finds->bit_places, count);
  else
    add_to_cells(block, finds->bit_places, count);
  return kept;
}

static NOINLINE void add_finds(const SlicedBlock *shared, Finds *finds, size_t count) {
  const SlicedBlock block = *shared; // a copy, which writing to cells cannot change
  while (count) count = add_lowest(&block, finds, count);
}

// Appends the words that have survivors, from the vectors that `found` marks, to `count` others.
INLINE size_t keep_words(Finds *finds, uint64_t found, const uint32_t *groups, size_t count) {
  for (; found; found &= found - 1) {
    uint32_t i = (uint32_t)__builtin_ctzll(found);
    uint32_t place = groups[i / BLOCK_VECS] * BLOCK_SIZE + i % BLOCK_VECS * VEC_BITS;
    Vec words = finds->vectors[i];
    unsigned keep = vec_nonzero_lanes(words);
    vec_store(finds->words + count, vec_pack(words, keep));
    vec_store(finds->word_places + count, vec_pack(32 * vec_lane_numbers(), keep) + place);
    count += lane_count(keep);
  }
  return count;
}

// Adds to `count` words that wait in the finds, and returns how many wait now.
INLINE size_t take_steps(const SlicedBlock *block, Steps steps, size_t from, size_t to,
                         Finds *finds, size_t count, int pairs) {
  enum { BATCH_STEPS = SPARSE_BATCH / BLOCK_VECS };
  const SafeTables *safe = block->safe;
  for (size_t first = from; first < to; first += BATCH_STEPS) {
    uint64_t found = 0;
    _Pragma("GCC unroll 2") for (size_t i = MIN(to - first, BATCH_STEPS); i--;) {
      Bits alive = survivors(safe, steps, first + i, pairs);
      UNROLLED for (size_t v = BLOCK_VECS; v--;) {
        finds->vectors[i * BLOCK_VECS + v] = alive.part[v];
        found = 2 * found + vec_any(alive.part[v]);
      }
    }
    count = keep_words(finds, found, steps.groups + first, count);
    if (count < ENOUGH_WORDS) continue;
    add_finds(block, finds, count);
    count = 0;
  }
  return count;
}

// How many steps are of earlier groups, by bisection without branches. There is a step.
INLINE size_t steps_before(Steps steps, size_t group) {
  size_t low = 0;
  for (size_t left = steps.length; left > 1; left -= left / 2)
    low += steps.groups[low + left / 2] < group ? left / 2 : 0;
  return low + (steps.groups[low] < group);
}

INLINE void count_sparsely(const SlicedBlock *block, Steps steps, Finds *finds, int pairs) {
  const SlicedTally *tally = block->tally;
  size_t count = 0;
  for (size_t next = 1, from = 0, to; from < steps.length; next++, from = to) {
    to = next < tally->row_sets ? steps_before(steps, next * tally->column_sets) : steps.length;
    if (from < to) fill_safe_tables(block, next - 1);
    count = take_steps(block, steps, from, to, finds, count, pairs);
  }
  add_finds(block, finds, count);
}
