// Lists a quarter's placements on some column sets, for a pool or for a stream.
#ifndef NQ_ENGINE_SPLIT_PLACEMENTS_H
#define NQ_ENGINE_SPLIT_PLACEMENTS_H

#include "engine/split/quarter.h"
#include "kernel/ops.h"

// Three arrays that grow together. It starts as zeros.
typedef struct {
  Buffer fields[3];
  Placements placements;
} PlacementRoom;

// Makes room for `count` placements and the slack after them, and keeps the first `kept`. False
// when out of memory.
bool room_reserve(PlacementRoom *room, size_t count, size_t kept);

// It starts as zeros.
typedef struct {
  // For each batch of the column sets, its subsets in layers by size: from the opening's size up to
  // the sets themselves. A layer is its length, and then its sets.
  Buffer subsets;
  size_t subsets_length;
  Buffer orders; // every order of each set on each batch's lowest layer. See Opening
  size_t order_count;
  Buffer seen, spans; // by column set
  PlacementRoom partials;
} Lister;

// What to do with the placements. See Extension.
typedef struct {
  Destination destination;
  uint32_t first_tag, tag_step;
  int summary_shift;
  PlacementRoom *room;
  size_t length;
} Listing;

// Gets ready to list these sets, for any number of quarters. Both are false when out of memory.
bool lister_choose_sets(Lister *lister, const SplitBoard *board, SetList sets);
// Appends to the listing. The quarter has as many rows as a set has columns, and at least two.
bool lister_list(Lister *lister, const KernelOps *ops, const Quarter *quarter, Listing *listing);

#endif
