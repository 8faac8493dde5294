// Counts a unit of the colour split: a table for each team, and their weighted product.
#ifndef NQ_ENGINE_SPLIT_COUNT_H
#define NQ_ENGINE_SPLIT_COUNT_H

#include "engine/split/tally.h"

nq_status split_count(Tallier *tallier, const SplitUnit *unit, uint128 *value);

#endif
