// The order of work. Neighbours in a plan's natural order cost much the same, and use the same
// data. Each run of 16 neighbours gives one unit to each residue mod 16, so that shards cost the
// same. The runs step by the golden ratio, from a different start for each residue, so that any
// run of units is a fair sample and threads seldom prepare the same data at once.
#ifndef NQ_ENGINE_SCATTER_H
#define NQ_ENGINE_SCATTER_H

#include <stdint.h>

// A permutation of 0 to count - 1.
uint64_t scattered(uint64_t unit, uint64_t count);

#endif
