// Seeds that share a diagonal go into the same blocks, which can then skip every placement that
// uses it. Each shared diagonal skips about half of the stream.
#include "engine/split/seeds.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE = 255 }; // seeds that vote on a split; a byte counts them

typedef struct {
  int diagonals;
  size_t block_seeds;
  Cluster *clusters;
  size_t cluster_count;
} Tree;

typedef struct {
  Placement *items;
  size_t count;
} Span;

// A seed's squares are not needed, so its signature takes their place while the tree grows.
static Signature signature_in(const Placement *seed) { return seed->squares; }

static Signature shared_by_all(Span span) {
  Signature shared = UINT32_MAX;
  for (size_t i = 0; i < span.count; i++) shared &= signature_in(&span.items[i]);
  return shared;
}

static Signature commonest_diagonal(Span span, Signature known) {
  uint32_t votes[8] = {0}; // byte b of votes[i] counts bit 8b + i
  size_t step = span.count / SAMPLE + 1;
  for (size_t at = 0; at < span.count; at += step) {
    Signature signature = signature_in(&span.items[at]) & ~known;
    for (int i = 0; i < 8; i++) votes[i] += signature >> i & 0x01010101;
  }
  Signature best = 0;
  uint32_t most = 0;
  for (int bit = 0; bit < 32; bit++) {
    uint32_t count = votes[bit % 8] >> bit / 8 * 8 & 0xFF;
    if (count > most) most = count, best = 1U << bit;
  }
  return best;
}

// Moves the seeds that take the diagonal to the front, and returns how many they are.
static size_t partition(Span span, Signature diagonal) {
  size_t taking = 0;
  for (size_t i = 0; i < span.count; i++) {
    Placement seed = span.items[i];
    span.items[i] = span.items[taking];
    span.items[taking] = seed;
    taking += (signature_in(&seed) & diagonal) != 0;
  }
  return taking;
}

static void add_leaf(Tree *tree, Span span, Signature known, uint32_t depth) {
  uint32_t blocks = (uint32_t)(round_up(span.count, tree->block_seeds) / tree->block_seeds);
  tree->clusters[tree->cluster_count++] =
      (Cluster){shared_by_all(span) & ~known, depth, blocks};
}

// A child gets whole blocks only. The seeds left over stay behind, so no block but the last has gaps.
static void add_children(Tree *tree, Span rest, Signature known, uint32_t depth) {
  while (rest.count > tree->block_seeds) {
    Signature diagonal = commonest_diagonal(rest, known);
    size_t taking = partition(rest, diagonal);
    Span child = {rest.items, taking - taking % tree->block_seeds};
    if (!child.count) break;
    if (child.count == tree->block_seeds || depth == SLICED_MAX_DEPTH) {
      add_leaf(tree, child, known, depth);
    } else {
      tree->clusters[tree->cluster_count++] = (Cluster){diagonal, depth, 0};
      add_children(tree, child, known | diagonal, depth + 1);
    }
    rest = (Span){rest.items + child.count, rest.count - child.count};
  }
  if (rest.count) add_leaf(tree, rest, known, depth);
}

// Bit j of word i changes places with bit i of word j.
static void transpose_bits(uint64_t words[64]) {
  uint64_t mask = UINT32_MAX;
  _Pragma("GCC unroll 6") for (int width = 32; width; width /= 2, mask ^= mask << width)
    for (int base = 0; base < 64; base += 2 * width)
      for (int i = base; i < base + width; i++) {
        uint64_t differing = (words[i] >> width ^ words[i + width]) & mask;
        words[i] ^= differing << width;
        words[i + width] ^= differing;
      }
}

// Slices the 64 seeds from `first` on. Those past the end take every diagonal.
static void slice(const Tree *tree, const Placements *found, size_t first, uint8_t *planes) {
  uint64_t leaves_free[64] = {0};
  for (size_t i = 0; i < 64 && first + i < found->count; i++) {
    uint64_t taken = placements_found(found)[first + i].diagonals;
    leaves_free[i] = ~((uint32_t)taken | taken >> 32 << tree->diagonals);
  }
  transpose_bits(leaves_free);
  size_t plane_count = 2 * (size_t)tree->diagonals, plane_bytes = tree->block_seeds / 8;
  uint8_t *block = planes + first / tree->block_seeds * plane_count * plane_bytes;
  for (size_t plane = 0; plane < plane_count; plane++)
    memcpy(block + plane * plane_bytes + first % tree->block_seeds / 8, &leaves_free[plane], 8);
}

Seeds *seeds_new(int diagonals, Placements *found, size_t set_count, size_t block_seeds) {
  size_t padded = round_up(found->count, block_seeds);
  size_t planes_at = round_up(sizeof(Seeds), 64);
  size_t sets_at = planes_at + padded / 8 * 2 * (size_t)diagonals;
  size_t clusters_at = sets_at + padded * sizeof(uint16_t);
  // At worst, each block is a leaf at the end of a path of its own.
  size_t bytes = clusters_at + padded / block_seeds * SLICED_MAX_DEPTH * sizeof(Cluster);
  uint8_t *memory = aligned_alloc(64, round_up(bytes, 64));
  if (!memory) return NULL;

  Tree tree = {diagonals, block_seeds, (Cluster *)(memory + clusters_at), 0};
  Span all = {placements_found(found), found->count};
  for (size_t i = 0; i < all.count; i++) all.items[i].squares = signature_of(&all.items[i], diagonals);
  add_children(&tree, all, 0, 1);
  uint16_t *set_of = (uint16_t *)(memory + sets_at);
  for (size_t i = 0; i < padded; i++)
    set_of[i] = (uint16_t)(i < found->count ? placements_found(found)[i].set : set_count);
  for (size_t first = 0; first < padded; first += 64) slice(&tree, found, first, memory + planes_at);
  Seeds *seeds = (Seeds *)memory;
  *seeds = (Seeds){set_count,     tree.cluster_count, diagonals,
                   tree.clusters, memory + planes_at, set_of};
  return seeds;
}
