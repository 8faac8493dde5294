// Counts a block that has many survivors. Over each group, four planes count in binary how often
// each of the block's placements survives. After a chunk of groups the counts are spread to cells.
#include "kernel/spread_body.h"

// Shorter groups cannot overflow the planes, and have code of their own for each even length.
enum { LONG_GROUP = 14 };

// Adds an amount for each of the placements that have a bit set, one by one.
INLINE void add_singly(const SlicedBlock *block, Vec bits, size_t group, uint8_t amount) {
  uint32_t words[VEC_LANES];
  vec_store(words, bits);
  for (unsigned lanes = vec_nonzero_lanes(bits); lanes; lanes &= lanes - 1) {
    unsigned lane = (unsigned)__builtin_ctz(lanes);
    for (uint32_t word = words[lane]; word; word &= word - 1) {
      unsigned placement = 32 * lane + (unsigned)__builtin_ctz(word);
      if (block->cells)
        add_to_cell(block, block->labels[placement] + group, amount);
      else
        credit_placement(block, placement, group, amount);
    }
  }
}

INLINE SlicedBlock part_of_block(const SlicedBlock *block, int part) {
  SlicedBlock narrower = *block;
  narrower.first += (size_t)part * VEC_BITS;
  narrower.labels += (size_t)part * VEC_BITS;
  return narrower;
}

// The counts of one group so far.
typedef struct {
  Vec planes[BLOCK_VECS][COUNT_PLANES];
} Sums;

// Adds two steps to the lowest plane, and returns the carries.
INLINE Bits add_two_steps(const SlicedBlock *block, Steps steps, size_t at, Sums *sums, int pairs) {
  Bits a = survivors(block->safe, steps, at, pairs),
       b = survivors(block->safe, steps, at + 1, pairs);
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    a.part[v] = vec_add_bits(&sums->planes[v][0], a.part[v], b.part[v]);
  }
  return a;
}

// Adds bits to a plane and ripples them up. Returns the carries out of the top one.
INLINE Bits ripple(Sums *sums, int first_plane, Bits carries) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    UNROLLED for (int plane = first_plane; plane < COUNT_PLANES; plane++) {
      sums->planes[v][plane] ^= carries.part[v];
      carries.part[v] &= ~sums->planes[v][plane];
    }
  }
  return carries;
}

// By carry-save adders, as in the Harley-Seal population count.
INLINE Bits add_four_steps(const SlicedBlock *block, Steps steps, size_t at, Sums *sums,
                           int pairs) {
  Bits a = add_two_steps(block, steps, at, sums, pairs);
  Bits b = add_two_steps(block, steps, at + 2, sums, pairs);
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    a.part[v] = vec_add_bits(&sums->planes[v][1], a.part[v], b.part[v]);
  }
  return ripple(sums, 2, a);
}

INLINE void add_carries(const SlicedBlock *block, Bits carries, size_t group) {
  Vec any = {0};
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) any |= carries.part[v];
  if (__builtin_expect(!vec_any(any), 1)) return;
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    SlicedBlock part = part_of_block(block, v);
    add_singly(&part, carries.part[v], group, 1 << COUNT_PLANES);
  }
}

// The group has `length` steps, or one fewer and its separator. From LONG_GROUP it may have more.
INLINE Sums count_group(const SlicedBlock *block, Steps steps, size_t group, int length,
                        int pairs) {
  Sums sums = {0};
  size_t at = steps.groups[group];
  UNROLLED for (int i = 0; i < length / 4; i++, at += 4)
      add_four_steps(block, steps, at, &sums, pairs);
  if (length < LONG_GROUP) {
    if (length % 4) ripple(&sums, 1, add_two_steps(block, steps, at, &sums, pairs));
    return sums;
  }
  size_t last_two = steps.groups[group + 1] - 3;
  for (; at < last_two; at += 4)
    add_carries(block, add_four_steps(block, steps, at, &sums, pairs), group);
  at = at < last_two + 2 ? at : steps.length - 1; // counting nothing is quicker than a branch
  add_carries(block, ripple(&sums, 1, add_two_steps(block, steps, at, &sums, pairs)), group);
  return sums;
}

// While each group is counted, a few of the rows that the spread will need are fetched.
INLINE void prefetch_rows(const SlicedBlock *block, size_t first_group, size_t turn) {
  enum { EACH_TURN = BLOCK_SIZE / CHUNK_GROUPS };
  UNROLLED for (size_t i = 0; i < EACH_TURN; i++) {
    prefetch_far(block->cells + first_group + block->labels[turn * EACH_TURN + i]);
  }
}

// A bit for each of a chunk's groups that has at most so many steps.
INLINE uint64_t groups_within(const uint32_t *starts, int length) {
  uint64_t groups = 0;
  UNROLLED for (int at = 0; at < CHUNK_GROUPS; at += VEC_LANES) {
    Vec room = vec_load(starts + at) + (uint32_t)length + 1 - vec_load(starts + at + 1);
    groups |= (uint64_t)vec_disjoint_lanes(room, vec_splat(1U << 31)) << at;
  }
  return groups;
}

// The end of a loop over a group cannot be predicted, so short groups are taken in order of length,
// by code without a loop.
INLINE void count_chunk(const SlicedBlock *shared, Steps steps, size_t first_group, uint64_t groups,
                        Counts counts[BLOCK_VECS], int pairs) {
  const SlicedBlock block = *shared; // a copy, which writing to cells cannot change
  bool prefetching = block.tally->prefetching && block.cells;
  UNROLLED for (int length = 0; length <= LONG_GROUP; length += 2) {
    uint64_t alike = groups;
    if (length < LONG_GROUP) alike &= groups_within(steps.groups + first_group, length);
    for (groups ^= alike; alike; alike &= alike - 1) {
      size_t place = (size_t)__builtin_ctzll(alike);
      if (prefetching) prefetch_rows(&block, first_group, place);
      Sums sums = count_group(&block, steps, first_group + place, length, pairs);
      UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
        UNROLLED for (int q = 0; q < COUNT_PLANES; q++) counts[v].planes[place][q] =
            sums.planes[v][q];
      }
    }
  }
}

// Where few counts reach 4, those are cheaper to add one by one than to spread two more planes.
static NOINLINE void add_counts(const SlicedBlock *block, Counts *counts, size_t first_group,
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

// A chunk may have groups of several row sets, each of which needs safe tables of its own.
INLINE void count_densely(const SlicedBlock *block, Steps steps, Counts counts[BLOCK_VECS],
                          int pairs) {
  size_t all = group_count(block->tally), row_set = 0, row_set_end = 0;
  for (size_t first = 0; first < all; first += CHUNK_GROUPS) {
    size_t end = MIN(first + CHUNK_GROUPS, all);
    for (size_t from = first, to; from < end; from = to) {
      if (from == row_set_end) {
        fill_safe_tables(block, row_set++);
        row_set_end += block->tally->column_sets;
      }
      to = MIN(end, row_set_end);
      uint64_t groups = UINT64_MAX >> (CHUNK_GROUPS - (to - from)) << (from - first);
      count_chunk(block, steps, first, groups, counts, pairs);
    }
    for (int v = 0; v < BLOCK_VECS; v++) {
      SlicedBlock part = part_of_block(block, v);
      add_counts(&part, &counts[v], first, end - first);
    }
  }
}
