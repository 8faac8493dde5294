// Scattering is the order in which a plan numbers its units. Neighbours in the plan's natural order
// cost much the same, and use the same data. So each run of 16 neighbours gives one unit to each
// residue mod 16, which makes shards cost the same. The runs are visited in steps of the golden
// ratio, from a different start for each residue. That makes any range of units a fair sample, and
// threads seldom prepare the same data at once.
#ifndef NQ_ENGINE_SCATTER_H
#define NQ_ENGINE_SCATTER_H

#include <stdint.h>

// Returns a unit's position in the natural order. This is a permutation of 0 to count - 1.
uint64_t scattered(uint64_t unit, uint64_t count);

#endif
