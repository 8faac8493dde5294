// The plans split-2 and split-3 are both made of slabs, as docs/internals/plans.md defines. Stored
// records depend on them, so the units that slabs.c and bundles.c make must never change.
//
// A "slab" has a few bundles from the list of even row sets. With them go the sets of the other
// three lists whose rank is no higher. Each of those lists is cut into parts, and a "piece" is the
// box made of one part of each. The units are the pieces in another order.
#ifndef NQ_ENGINE_SPLIT_PLAN_SLABS_H
#define NQ_ENGINE_SPLIT_PLAN_SLABS_H

#include "engine/plan.h"
#include "engine/split/plan/unit.h"

// A unit takes about so many sets from each list. A larger unit repays the cost of listing its
// placements better, and its pools have more diagonals in common.
typedef struct {
  size_t odd_rows, columns[2];
} Grain;

enum { ALL = 1 << HALF_MAX }; // A list with this grain is not cut.

// This says how the cells whose even sets have one size are cut into units. The two plans differ in
// nothing else.
typedef struct {
  Grain grain;
  // A search finds all the odd column sets at once. So a unit with a searched team has all of those
  // and very few even ones, whose bundles are made finer.
  bool has_fine_bundles;
  // The units have all the row sets of one quarter of this colour, for one search to go through.
  // The dark queens in odd columns stand in even rows. So for them the roles are turned: a slab has
  // one rank of the even column sets, with the even row sets whose rank is no lower.
  bool is_searched[2];
} Cutting;

typedef Cutting CuttingRule(const SplitBoard *board, int even_size);
CuttingRule split_2_cutting; // split-3 keeps this where other units gain nothing.

// These are the functions of PlanRules.
nq_status slabs_init(Plan *plan, CuttingRule *cutting_for);
void slabs_release(void *memory);
void slabs_describe(const Plan *plan, uint64_t unit, void *description);
double slabs_cost(const Plan *plan, uint64_t unit);

#define SLAB_RULES                                                                                 \
  .divisor = SPLIT_DIVISOR, .description_bytes = sizeof(SplitUnit), .release = slabs_release,      \
  .describe = slabs_describe, .fingerprint = split_fingerprint, .cost = slabs_cost

#endif
