// Prepares a quarter's placements as the seeds of a sliced tally.
#ifndef NQ_ENGINE_SPLIT_SEEDS_H
#define NQ_ENGINE_SPLIT_SEEDS_H

#include "engine/split/placements.h"

// Reorders `found`. Null when out of memory; free() releases it.
Seeds *seeds_new(int diagonals, Placements *found, size_t set_count, size_t block_seeds);

#endif
