// This lists a quarter's placements on some column sets, for a pool or for a stream. A placement
// has one queen on each of the quarter's rows and on each column of a set, and none attacks
// another.
#ifndef NQ_ENGINE_SPLIT_PLACEMENTS_H
#define NQ_ENGINE_SPLIT_PLACEMENTS_H

#include "engine/split/quarter.h"
#include "kernel/ops.h"

// This owns the three arrays of a list of placements, which grow together. It must be zeroed before
// its first use.
typedef struct {
  Buffer fields[3];
  Placements placements;
} PlacementRoom;

// Makes room for `count` placements and the kernel's slack after them, and preserves the first
// `kept`. It returns false if memory runs out.
bool room_reserve(PlacementRoom *room, size_t count, size_t kept);

// A lister holds what it has worked out about some column sets, so that it can list many quarters
// on them. It must be zeroed before its first use.
typedef struct {
  // The column sets are listed in batches. For each batch, this has the subsets of its sets, in
  // layers by size. The lowest layer is for the first few rows, and the highest has the sets
  // themselves. A layer is stored as its length, followed by its sets.
  Buffer subsets;
  size_t subsets_length;
  // This has every permutation of each set in each batch's lowest layer, as an Opening takes them.
  Buffer orders;
  size_t order_count;
  Buffer seen, spans; // These are indexed by column set.
  PlacementRoom partials;
} Lister;

// This says where the placements go and how they are labelled. The fields mean the same as in an
// Extension (kernel/sliced.h).
typedef struct {
  Destination destination;
  uint32_t first_tag, tag_step;
  int summary_shift;
  PlacementRoom *room;
  size_t length;
} Listing;

// Gets ready to list any number of quarters on these column sets. It returns false if memory runs
// out.
bool lister_choose_sets(Lister *lister, const SplitBoard *board, SetList sets);
// Appends the quarter's placements to the listing, and returns false if memory runs out. The
// quarter must have as many rows as a set has columns, and at least two.
bool lister_list(Lister *lister, const KernelOps *ops, const Quarter *quarter, Listing *listing);

#endif
