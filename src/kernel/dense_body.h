// Counts a block that has many survivors. Over each group, four planes count in binary how often
// each of the block's placements survives. After a chunk of groups the counts are spread to cells.
#include "kernel/spread_body.h"

// Adds `amount` to the cells of the placements that have a bit set, one by one.
INLINE void add_singly(const Block *block, Vec bits, size_t group, uint8_t amount) {
  uint32_t words[VEC_LANES];
  vec_store(words, bits);
  for (unsigned lanes = vec_nonzero_lanes(bits); lanes; lanes &= lanes - 1) {
    unsigned lane = (unsigned)__builtin_ctz(lanes);
    for (uint32_t word = words[lane]; word; word &= word - 1)
      add_to_cell(block, label_of_bit(block->labels, lane, (unsigned)__builtin_ctz(word)) + group,
                  amount);
  }
}

INLINE Block part_of_block(const Block *block, int part) {
  Block narrower = *block;
  narrower.labels += part * VEC_BITS;
  return narrower;
}

// Adds a run of steps to the counts. A carry out of the top plane goes straight to its cell.
INLINE void add_run(const Block *block, Steps steps, size_t at, size_t group,
                    Vec planes[BLOCK_VECS][COUNT_PLANES], int pairs) {
  Vec twos[2][BLOCK_VECS], carries[BLOCK_VECS], any = {0};
  UNROLLED for (int half = 0; half < 2; half++, at += 2) {
    Bits a = survivors(block->safe, steps, at, pairs);
    Bits b = survivors(block->safe, steps, at + 1, pairs);
    UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
      twos[half][v] = vec_add_bits(&planes[v][0], a.part[v], b.part[v]);
    }
  }
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    Vec carry = vec_add_bits(&planes[v][1], twos[0][v], twos[1][v]);
    UNROLLED for (int plane = 2; plane < COUNT_PLANES; plane++) {
      planes[v][plane] ^= carry;
      carry &= ~planes[v][plane];
    }
    any |= carries[v] = carry;
  }
  if (__builtin_expect(!vec_any(any), 1)) return;
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    Block part = part_of_block(block, v);
    add_singly(&part, carries[v], group, 1 << COUNT_PLANES);
  }
}

// While each group is counted, a few of the rows that the spread will add to are fetched.
INLINE void prefetch_rows(const Block *block, size_t first_group, size_t turn) {
  enum { EACH_TURN = BLOCK_SIZE / CHUNK_GROUPS };
  UNROLLED for (size_t i = 0; i < EACH_TURN; i++) {
    prefetch_far(block->cells + first_group + block->labels[turn * EACH_TURN + i]);
  }
}

// Returns where the next chunk starts.
INLINE size_t count_chunk(const Block *shared, Steps steps, size_t at, size_t first_group,
                          size_t groups, Counts counts[BLOCK_VECS], int pairs) {
  const Block block = *shared; // a copy, which writing to cells cannot change
  bool prefetching = block.tally->prefetching;
  for (size_t group = 0; group < groups; group++) {
    Vec planes[BLOCK_VECS][COUNT_PLANES] = {0};
    if (prefetching) prefetch_rows(&block, first_group, group);
    // A separator's first offset is 0. Adding one run regardless saves a branch that is often
    // missed.
    bool empty = !offset_of(steps, at, 0);
    add_run(&block, steps, at, first_group + group, planes, pairs);
    at += empty ? 0 : SLICED_RUN;
    for (; offset_of(steps, at, 0); at += SLICED_RUN)
      add_run(&block, steps, at, first_group + group, planes, pairs);
    at += 1 + offset_of(steps, at, 1) % TABLE_BYTES / ENTRY_BYTES;
    UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
      UNROLLED for (int q = 0; q < COUNT_PLANES; q++) counts[v].planes[group][q] = planes[v][q];
    }
  }
  return at;
}

// Where few counts reach 4, those are cheaper to add one by one than to spread two more planes.
static NOINLINE void add_counts(const Block *block, Counts *counts, size_t first_group,
                                size_t groups) {
  uint64_t high = 0; // a bit for each group
  for (size_t group = groups; group--;)
    high = 2 * high + vec_any(counts->planes[group][2] | counts->planes[group][3]);
  bool few = 4 * (size_t)__builtin_popcountll(high) < groups;
  for (; few && high; high &= high - 1) {
    size_t group = (size_t)__builtin_ctzll(high);
    for (int plane = 2; plane < COUNT_PLANES; plane++)
      add_singly(block, counts->planes[group][plane], first_group + group, (uint8_t)(1 << plane));
  }
  spread(block, counts, first_group, groups, few ? 2 : COUNT_PLANES);
}

INLINE void count_densely(const Block *block, Steps steps, Counts counts[BLOCK_VECS], int pairs) {
  size_t at = 0, all = block->tally->group_count;
  for (size_t first = 0; first < all; first += CHUNK_GROUPS) {
    size_t groups = all - first < CHUNK_GROUPS ? all - first : CHUNK_GROUPS;
    at = count_chunk(block, steps, at, first, groups, counts, pairs);
    for (int v = 0; v < BLOCK_VECS; v++) {
      Block part = part_of_block(block, v);
      add_counts(&part, &counts[v], first, groups);
    }
  }
}
