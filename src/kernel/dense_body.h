// This counts a dense block of the pool: one that forms many pairs with the stream. For each group
// of the stream, it counts how many of the group's placements each of the block's placements pairs
// with. These counters have four bits and are bit-sliced, with one vector, or "plane", for each
// bit. After a chunk of 64 groups, spread_body.h adds them to the cells.
#include "kernel/spread_body.h"

// A group of fewer steps than this cannot overflow a four-bit counter. It is counted by unrolled
// code, of which there is a version for each even length.
enum { LONG_GROUP = 14 };

// Adds `amount` to the group's cell for each placement whose bit is set, one placement at a time.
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

// These are the bit-sliced counters for the group that is being counted.
typedef struct {
  Vec planes[BLOCK_VECS][COUNT_PLANES];
} Sums;

// Adds the survivors of two steps to the counters' lowest bit, and returns the carries.
INLINE Bits add_two_steps(const SlicedBlock *block, Steps steps, size_t at, Sums *sums, int pairs) {
  Bits a = survivors(block->safe, steps, at, pairs),
       b = survivors(block->safe, steps, at + 1, pairs);
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    a.part[v] = vec_add_bits(&sums->planes[v][0], a.part[v], b.part[v]);
  }
  return a;
}

// Adds bits to one plane of the counters, and ripples the carries upwards. It returns those that
// overflow the top plane.
INLINE Bits ripple(Sums *sums, int first_plane, Bits carries) {
  UNROLLED for (int v = 0; v < BLOCK_VECS; v++) {
    UNROLLED for (int plane = first_plane; plane < COUNT_PLANES; plane++) {
      sums->planes[v][plane] ^= carries.part[v];
      carries.part[v] &= ~sums->planes[v][plane];
    }
  }
  return carries;
}

// Adds the survivors of four steps by carry-save adders, as in the Harley-Seal population count. It
// returns the carries that overflow the top plane.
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

// Counts a group that has `length` steps, or one fewer, in which case its separator is the last
// step. If `length` is LONG_GROUP, the group may also be longer.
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
  // If no step is left, the two separators at the end are counted, which is quicker than a branch.
  at = at < last_two + 2 ? at : steps.length - 1;
  add_carries(block, ripple(&sums, 1, add_two_steps(block, steps, at, &sums, pairs)), group);
  return sums;
}

// While each group is counted, this prefetches a few of the cells that the chunk's counts will be
// added to.
INLINE void prefetch_rows(const SlicedBlock *block, size_t first_group, size_t turn) {
  enum { EACH_TURN = BLOCK_SIZE / CHUNK_GROUPS };
  UNROLLED for (size_t i = 0; i < EACH_TURN; i++) {
    prefetch_far(block->cells + first_group + block->labels[turn * EACH_TURN + i]);
  }
}

// Returns a mask of the groups in a chunk that have at most `length` steps.
INLINE uint64_t groups_within(const uint32_t *starts, int length) {
  uint64_t groups = 0;
  UNROLLED for (int at = 0; at < CHUNK_GROUPS; at += VEC_LANES) {
    Vec room = vec_load(starts + at) + (uint32_t)length + 1 - vec_load(starts + at + 1);
    groups |= (uint64_t)vec_disjoint_lanes(room, vec_splat(1U << 31)) << at;
  }
  return groups;
}

// The CPU cannot predict where a loop over one group ends. So the short groups are taken in order
// of length, and counted by code without a loop.
INLINE void count_chunk(const SlicedBlock *shared, Steps steps, size_t first_group, uint64_t groups,
                        Counts counts[BLOCK_VECS], int pairs) {
  const SlicedBlock block = *shared; // The compiler knows that the cells cannot alias a local copy.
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

// Adds a chunk's counts to the cells. If few counts reach 4, their two high bits are added one
// placement at a time, which is cheaper than transposing two more planes.
static NOINLINE void add_counts(const SlicedBlock *block, Counts *counts, size_t first_group,
                                size_t groups) {
  uint64_t high = 0; // This marks the groups in which some count reaches 4.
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

// A chunk may have groups from several row sets, and the lookup tables must be filled anew for each
// row set.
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
