#include "engine/split/clusters.h"

enum { SAMPLE = 255 }; // items that vote on a split; a byte counts them

typedef struct {
  size_t group_size, node_count;
  Cluster *nodes;
} Tree;

Signature shared_by_all(const Item *items, size_t count) {
  Signature shared = UINT32_MAX;
  for (size_t i = 0; i < count; i++) shared &= items[i].signature;
  return shared;
}

static Signature commonest_diagonal(const Item *items, size_t count, Signature known) {
  uint32_t votes[8] = {0}; // byte b of votes[i] counts bit 8b + i
  for (size_t at = 0, step = count / SAMPLE + 1; at < count; at += step)
    for (int i = 0; i < 8; i++) votes[i] += (items[at].signature & ~known) >> i & 0x01010101;
  uint32_t best = 0; // the votes, then the bit
  for (uint32_t byte = 0; byte < 32; byte += 8)
    for (uint32_t i = 0; i < 8; i++) {
      uint32_t rival = (votes[i] >> byte & 0xFF) << 5 | (byte + i);
      best = rival > best ? rival : best;
    }
  return best >> 5 ? 1U << (best & 31) : 0;
}

// Moves the items that take the diagonal to the front, and returns how many they are.
static size_t partition(Item *items, size_t count, Signature diagonal) {
  size_t taking = 0;
  for (size_t i = 0; i < count; i++) {
    Item item = items[i];
    items[i] = items[taking];
    items[taking] = item;
    taking += (item.signature & diagonal) != 0;
  }
  return taking;
}

static void add_leaf(Tree *tree, const Item *items, size_t count, Signature known, uint32_t depth) {
  if (!tree->nodes) return;
  uint32_t groups = (uint32_t)(round_up(count, tree->group_size) / tree->group_size);
  tree->nodes[tree->node_count++] = (Cluster){shared_by_all(items, count) & ~known, depth, groups};
}

// A child gets whole groups only, and the items left over stay behind for the next.
static void add_children(Tree *tree, Item *items, size_t count, Signature known, uint32_t depth) {
  while (count > tree->group_size) {
    Signature diagonal = commonest_diagonal(items, count, known);
    size_t taken = partition(items, count, diagonal) & ~(tree->group_size - 1);
    if (!taken) break;
    if (taken == tree->group_size || depth == SLICED_MAX_DEPTH) {
      add_leaf(tree, items, taken, known, depth);
    } else {
      if (tree->nodes) tree->nodes[tree->node_count++] = (Cluster){diagonal, depth, 0};
      add_children(tree, items, taken, known | diagonal, depth + 1);
    }
    items += taken;
    count -= taken;
  }
  if (count) add_leaf(tree, items, count, known, depth);
}

size_t cluster_items(Item *items, size_t count, size_t group_size, Cluster *tree) {
  Tree growing = {group_size, 0, tree};
  add_children(&growing, items, count, 0, 1);
  return growing.node_count;
}
