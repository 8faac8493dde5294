// Sorts things into groups whose members take some of the same diagonals. A block of such seeds can
// skip every placement that uses those diagonals, which is about half the stream for each.
#ifndef NQ_ENGINE_SPLIT_CLUSTERS_H
#define NQ_ENGINE_SPLIT_CLUSTERS_H

#include "kernel/sliced.h"

typedef struct {
  Signature signature;
  uint32_t index; // the caller's own
} Item;

Signature shared_by_all(const Item *items, size_t count);

// Reorders the items into groups of `group_size`, a power of two; only the last may be short.
// Unless `tree` is null, lists the nodes of the tree that they form, which are fewer than
// SLICED_MAX_DEPTH for each group, and returns how many.
size_t cluster_items(Item *items, size_t count, size_t group_size, Cluster *tree);

#endif
