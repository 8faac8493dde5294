// Prepares placements as the seeds of a sliced tally.
#ifndef NQ_ENGINE_SPLIT_SEEDS_H
#define NQ_ENGINE_SPLIT_SEEDS_H

#include "engine/split/placements.h"

// `shape` gives the fields from set_count to density. Null when out of memory; free() releases it.
Seeds *seeds_new(const Placements *found, Seeds shape);

#endif
