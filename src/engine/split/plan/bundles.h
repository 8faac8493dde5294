// The lists of the plan split-2. Frozen.
//
// A bundle is a run of sets that one box must have together for its counter to save work by moving
// teams about. So lists are only ever cut between bundles.
#ifndef NQ_ENGINE_SPLIT_PLAN_BUNDLES_H
#define NQ_ENGINE_SPLIT_PLAN_BUNDLES_H

#include "engine/split/plan/unit.h"

typedef struct {
  const Member *members;
  const uint32_t *starts; // of each bundle among the members, and then of what follows the last
  size_t count;
} Bundles;

// Every set that the light queens may take among one kind of line, by size.
typedef struct {
  Member *members;
  uint32_t *starts;
  size_t first_bundle[HALF_MAX + 2]; // by size
} Inventory;

// False when out of memory. Release the inventory either way.
bool inventory_init(Inventory *inventory, const SplitBoard *board, Axis axis, Parity parity);
void inventory_release(Inventory *inventory);
Bundles bundles_of_size(const Inventory *inventory, int size);
// Without those of a higher rank.
Bundles bundles_to_rank(Bundles bundles, uint32_t rank);

static inline Bundles bundles_part(Bundles bundles, size_t from, size_t to) {
  return (Bundles){bundles.members, bundles.starts + from, to - from};
}

static inline MemberList list_of_bundles(Bundles bundles) {
  return (MemberList){bundles.members + bundles.starts[0],
                      bundles.starts[bundles.count] - bundles.starts[0]};
}

#endif
