// These functions prepare a pool of placements for the sliced tally. They sort it into blocks whose
// placements share diagonals, and bit-slice each block. Sharing matters because a streamed
// placement that takes a shared diagonal attacks the whole block, and need not be tested. Each
// shared diagonal so removes about half of the stream.
//
// The sorting grows a tree. A node gives a child those of its placements that take some common
// diagonal, and then does the same with the rest. A child fills whole blocks with the placements
// that suit it best, and hands back the others. So blocks are made from the back of the pool to the
// front.
#include "kernel/extend_body.h"

enum {
  // A node chooses its diagonal by a vote. In a node up to this size it matters exactly how many
  // blocks a diagonal fills, so every placement votes. A larger node samples SAMPLE_SIZE vectors.
  SMALL_NODE = 5 * BLOCK_SIZE,
  SAMPLE_SIZE = 256,
  // With fewer placements to choose from, a block seldom finds another diagonal to share.
  LEAST_CHOICE = BLOCK_SIZE * 3 / 2,
  // Fewer placements than this do not repay a narrowed stream of their own, so their blocks become
  // leaves of the node above.
  LEAST_NODE = 3 * BLOCK_SIZE,
};

INLINE Vec summaries_at(const Pool *pool, size_t at) {
  return summaries_of(vec_load(pool->placements.sums + at), vec_load(pool->placements.diffs + at),
                      pool->summary_shift);
}

static Summary shared_by_all(const Pool *pool, size_t from, size_t to) {
  Vec shared = ~(Vec){0};
  for (size_t at = from; at < to; at += VEC_LANES) shared &= summaries_at(pool, at);
  Summary all = UINT32_MAX;
  for (int lane = 0; lane < VEC_LANES; lane++) all &= shared[lane];
  return all;
}

// Adds to `votes` how many placements take each diagonal. It reads vectors that lie `stride`
// placements apart, and at most 255 of them, since it counts in bytes.
static void add_votes(const Pool *pool, size_t from, size_t to, size_t stride, uint32_t votes[32]) {
  Vec counts[8] = {0}; // Byte b of each lane of counts[i] counts bit 8b + i of the summaries.
  for (size_t at = from; at < to; at += stride) {
    Vec summaries = summaries_at(pool, at);
    UNROLLED for (int i = 0; i < 8; i++) counts[i] += summaries >> i & 0x01010101;
  }
  UNROLLED for (int first = 0; first < 32; first += VEC_LANES) {
    Vec by_bit[VEC_LANES];
    UNROLLED for (int bit = first; bit < first + VEC_LANES; bit++) {
      by_bit[bit - first] = counts[bit % 8] >> (bit - bit % 8) & 0xFF;
    }
    vec_store(votes + first, vec_load(votes + first) + lane_sums(by_bit));
  }
}

// Returns the diagonal that rules out the most pairs. Its score is how many of these placements
// take it, times how often a streamed placement usually does. The `known` diagonals are passed
// over, and the result is 0 if no other scores.
static Summary best_diagonal(const Pool *pool, size_t from, size_t to, Summary known) {
  static const uint8_t usual_share[16] = {6, 7, 9, 11, 13, 14, 15, 16, 16, 15, 14, 13, 11, 9, 7, 6};
  from = round_up(from, VEC_LANES);
  bool small = to - from <= SMALL_NODE;
  size_t stride = small ? VEC_LANES : (to - from) / SAMPLE_SIZE * VEC_LANES;
  uint32_t votes[32] = {0}, best = 0; // `best` is a score times 32, plus the number of its bit.
  for (size_t at = from; at < to; at += UINT8_MAX * stride)
    add_votes(pool, at, MIN(at + UINT8_MAX * stride, to), stride, votes);
  for (uint32_t bit = 0; bit < 32; bit++) {
    uint32_t in_blocks = votes[bit] / BLOCK_SIZE * BLOCK_SIZE;
    uint32_t score = !small ? votes[bit] : in_blocks ? 2 * in_blocks + votes[bit] : 0;
    best = MAX(best, known >> bit & 1 ? 0 : score * usual_share[bit % 16] << 5 | bit);
  }
  return best >> 5 ? 1U << (best & 31) : 0;
}

INLINE size_t append_packed(Placements to, size_t at, const Vec fields[3], unsigned keep) {
  vec_store(to.sums + at, vec_pack(fields[0], keep));
  vec_store(to.diffs + at, vec_pack(fields[1], keep));
  vec_store(to.labels + at, vec_pack(fields[2], keep));
  return at + lane_count(keep);
}

INLINE void copy_block(Placements to, size_t at, Placements from, size_t first) {
  for (size_t i = 0; i < BLOCK_SIZE; i += VEC_LANES) {
    vec_store(to.sums + at + i, vec_load(from.sums + first + i));
    vec_store(to.diffs + at + i, vec_load(from.diffs + first + i));
    vec_store(to.labels + at + i, vec_load(from.labels + first + i));
  }
}

// Moves the placements that take the diagonal to the back, and returns where they start. It works
// in place, a block at a time. Those that take it are set aside until they fill a block. The last
// unread block is then read out of turn, and they are copied to where it was.
static size_t partition(const Pool *pool, size_t from, size_t to, Summary diagonal) {
  _Alignas(CACHE_LINE) uint32_t room[3][3 * BLOCK_SIZE];
  Placements all = pool->placements, aside = {room[0], room[1], room[2]};
  const uint32_t *deciding = diagonal >> 16 ? all.diffs : all.sums;
  Vec bit = vec_splat((diagonal >> 16 | (diagonal & 0xFFFF)) << pool->summary_shift);
  size_t kept = from - from % VEC_LANES, waiting = 0;
  // These lanes of the first vector lie before `from`, and so must stay where they are.
  unsigned outside = (1U << from % VEC_LANES) - 1;
  for (size_t back = to; kept + waiting < back;) {
    bool out_of_turn = waiting >= BLOCK_SIZE;
    size_t at = out_of_turn ? back -= BLOCK_SIZE : kept + waiting;
    for (size_t end = round_up(at + 1, BLOCK_SIZE); at < end; at += VEC_LANES, outside = 0) {
      unsigned keep = vec_disjoint_lanes(vec_load(deciding + at), bit) | outside;
      Vec fields[3] = {vec_load(all.sums + at), vec_load(all.diffs + at),
                       vec_load(all.labels + at)};
      kept = append_packed(all, kept, fields, keep);
      waiting = append_packed(aside, waiting, fields, keep ^ ((1U << VEC_LANES) - 1));
    }
    if (out_of_turn) copy_block(all, back, aside, waiting -= BLOCK_SIZE);
  }
  memcpy(all.sums + kept, aside.sums, waiting * sizeof(uint32_t));
  memcpy(all.diffs + kept, aside.diffs, waiting * sizeof(uint32_t));
  memcpy(all.labels + kept, aside.labels, waiting * sizeof(uint32_t));
  return kept;
}

// In each lane, 32 vectors form a matrix of 32 by 32 bits. This transposes each such matrix, and
// inverts its bits.
static void slice(uint32_t *words) {
  static const uint32_t lower[] = {0x0000FFFF, 0x00FF00FF, 0x0F0F0F0F, 0x33333333, 0x55555555};
  Vec *planes = (Vec *)words;
  UNROLLED for (unsigned round = 0; round < 5; round++) {
    unsigned width = 16U >> round;
    for (unsigned base = 0; base < 32; base += 2 * width)
      for (unsigned i = base; i < base + width; i++)
        swap_fields(&planes[i], &planes[i + width], width, lower[round]);
  }
  for (int i = 0; i < 32; i++) planes[i] = ~planes[i];
}

// Slicing moves the placement in a lane of vector i to bit i of that lane. This puts the labels in
// the same order.
static void reorder_labels(uint32_t *labels) {
  uint32_t listed[32][VEC_LANES];
  memcpy(listed, labels, sizeof listed);
  for (int bit = 0; bit < 32; bit++)
    UNROLLED for (int lane = 0; lane < VEC_LANES; lane++) labels[32 * lane + bit] =
        listed[bit][lane];
}

// Makes a leaf of the whole blocks between `from` and `to`, if any, and returns where they start.
static size_t add_leaf(const Pool *pool, PoolPart *part, size_t from, size_t to, Summary known,
                       uint32_t depth) {
  from = round_up(from, BLOCK_SIZE);
  if (from == to) return to;
  part->clusters[part->cluster_count++] =
      (Cluster){shared_by_all(pool, from, to) & ~known, depth, (uint32_t)(from / BLOCK_SIZE),
                (uint32_t)((to - from) / BLOCK_SIZE)};
  for (size_t at = from; at < to; at += VEC_BITS) {
    slice(pool->placements.sums + at);
    slice(pool->placements.diffs + at);
    reorder_labels(pool->placements.labels + at);
  }
  return from;
}

// Makes the tree's nodes at this depth, and returns where their blocks start. All these placements
// take the `known` diagonals, and the nodes above already list the `named` ones among those.
static size_t add_nodes(const Pool *pool, PoolPart *part, size_t from, size_t to, Summary known,
                        Summary named, uint32_t depth, const atomic_bool *stop) {
  while (to - from >= LEAST_CHOICE && !atomic_load_explicit(stop, memory_order_relaxed)) {
    Summary diagonal = best_diagonal(pool, from, to, known);
    size_t takers = diagonal ? partition(pool, from, to, diagonal) : to;
    if (to - takers < BLOCK_SIZE) break;
    if (to - takers < LEAST_NODE || depth == SLICED_MAX_DEPTH) {
      to = add_nodes(pool, part, takers, to, known | diagonal, named, depth, stop);
    } else {
      part->clusters[part->cluster_count++] = (Cluster){(known | diagonal) & ~named, depth, 0, 0};
      to = add_nodes(pool, part, takers, to, known | diagonal, known | diagonal, depth + 1, stop);
    }
  }
  return add_leaf(pool, part, from, to, named, depth);
}

static void prepare_pool(const Pool *pool, PoolPart *part, const atomic_bool *stop) {
  part->cluster_count = 0;
  if (part->known) part->clusters[part->cluster_count++] = (Cluster){part->known, 1, 0, 0};
  add_nodes(pool, part, part->from, part->to, part->known, part->known, part->known ? 2 : 1, stop);
}

static PoolPart divide_pool(const Pool *pool, PoolPart *part) {
  Summary diagonal = best_diagonal(pool, part->from, part->to, part->known);
  size_t takers = diagonal ? partition(pool, part->from, part->to, diagonal) : part->to;
  PoolPart back = {round_up(takers, BLOCK_SIZE), part->to, .known = part->known | diagonal};
  part->to = back.from;
  return back;
}
