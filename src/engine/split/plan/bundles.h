// These are the lists from which the plans split-2 and split-3 make their units. Stored records
// depend on them, so they must never change.
//
// The counter saves work by reusing one set's counts for a shifted or reflected set (see shapes.h),
// but only if both are in the same box. A bundle is a run of sets that are related in that way, so
// lists are only ever cut between bundles.
#ifndef NQ_ENGINE_SPLIT_PLAN_BUNDLES_H
#define NQ_ENGINE_SPLIT_PLAN_BUNDLES_H

#include "engine/split/plan/unit.h"

typedef struct {
  const Member *members;
  const uint32_t *starts; // Bundle i has the members from starts[i] up to starts[i + 1].
  size_t count;
} Bundles;

// An inventory has every set that the queens on light squares may take, among the lines of one axis
// and one parity. They are sorted by size.
typedef struct {
  Member *members;
  uint32_t *starts;
  size_t first_bundle[HALF_MAX + 2]; // The sets of size k begin at bundle first_bundle[k].
} Inventory;

// If bit k of `fine_sizes` is set, a bundle of even column sets of size k has only a set and its
// fold. It returns false if memory runs out. The inventory must be released even then.
bool inventory_init(Inventory *inventory, const SplitBoard *board, Axis axis, Parity parity,
                    uint32_t fine_sizes);
void inventory_release(Inventory *inventory);
Bundles bundles_of_size(const Inventory *inventory, int size);
// Returns the bundles whose rank is at most `rank`.
Bundles bundles_to_rank(Bundles bundles, uint32_t rank);

static inline Bundles bundles_part(Bundles bundles, size_t from, size_t to) {
  return (Bundles){bundles.members, bundles.starts + from, to - from};
}

static inline MemberList list_of_bundles(Bundles bundles) {
  return (MemberList){bundles.members + bundles.starts[0],
                      bundles.starts[bundles.count] - bundles.starts[0]};
}

#endif
