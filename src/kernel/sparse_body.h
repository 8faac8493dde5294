// This counts a sparse block of the pool: one that forms few pairs with the stream. Each step gives
// a mask of survivors, which are the block's placements that pair with it, and each survivor is
// added to its cell singly. Three passes find them. The first keeps the vectors that are not zero,
// the second their words that are not zero, and the third takes each word's bits. No pass branches
// on a single result.
#include "kernel/steps_body.h"

enum {
  // A batch has so many vectors, so that one 64-bit mask can mark those with survivors.
  SPARSE_BATCH = 64,
  ENOUGH_WORDS = 256,
  SPARSE_WORDS = ENOUGH_WORDS + (SPARSE_BATCH + 1) * VEC_LANES,
};

// These are the survivors that each pass has found. A survivor's "place" is its group times
// BLOCK_SIZE, plus the position of its placement in the block.
typedef struct {
  Vec vectors[SPARSE_BATCH];
  uint32_t words[SPARSE_WORDS], word_places[SPARSE_WORDS];
  uint32_t bit_places[SPARSE_WORDS];
} Finds;

// Returns the index of the one set bit in each lane. It converts to float, whose exponent is that
// index plus 127.
INLINE Vec bit_numbers(Vec bits) { return (((Vec)vec_floats((Signed)bits) >> 23) - 127) & 31; }

INLINE uint32_t cell_of_place(const SlicedBlock *block, uint32_t place) {
  return block->labels[place % BLOCK_SIZE] + place / BLOCK_SIZE;
}

// Prefetching all the cells first lets more of the cache misses overlap.
INLINE void add_to_cells(const SlicedBlock *block, const uint32_t *places, size_t count) {
  size_t fetched = block->tally->prefetching ? count : 0;
  UNROLLED_BY(4)
  for (size_t i = 0; i < fetched; i++)
    __builtin_prefetch(block->cells + cell_of_place(block, places[i]));
  UNROLLED_BY(4)
  for (size_t i = 0; i < count; i++) add_to_cell(block, cell_of_place(block, places[i]), 1);
}

INLINE void credit_placements(const SlicedBlock *block, const uint32_t *places, size_t count) {
  UNROLLED_BY(4)
  for (size_t i = 0; i < count; i++)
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
  const SlicedBlock block = *shared; // The compiler knows that the cells cannot alias a local copy.
  while (count) count = add_lowest(&block, finds, count);
}

// Appends the words that are not zero, from the vectors that `found` marks. The list has `count`
// words so far, and its new length is returned.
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

// Takes the steps from `from` up to `to`. Their words of survivors join the `count` that are queued
// in `finds`, and the queue is emptied into the cells whenever it is long enough. It returns the
// queue's new length.
INLINE size_t take_steps(const SlicedBlock *block, Steps steps, size_t from, size_t to,
                         Finds *finds, size_t count, int pairs) {
  enum { BATCH_STEPS = SPARSE_BATCH / BLOCK_VECS };
  const SafeTables *safe = block->safe;
  for (size_t first = from; first < to; first += BATCH_STEPS) {
    uint64_t found = 0;
    UNROLLED_BY(2) for (size_t i = MIN(to - first, BATCH_STEPS); i--;) {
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

// Returns how many steps belong to earlier groups, by a binary search without branches. There must
// be at least one step.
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
