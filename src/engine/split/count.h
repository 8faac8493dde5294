// Counts a unit of the colour split: a table for each team and pattern, and their weighted product.
#ifndef NQ_ENGINE_SPLIT_COUNT_H
#define NQ_ENGINE_SPLIT_COUNT_H

#include "engine/split/tally.h"

// Whether all the quarters of a board are few enough to keep, in a store that all threads share.
bool keeps_quarters(const OpenBoard *board);
// Upper estimates of the memory in such a store, and in each thread.
size_t kept_quarter_bytes(const OpenBoard *board);
size_t tallier_bytes(const OpenBoard *board);

nq_status split_count(Tallier *tallier, const SplitUnit *unit, uint128 *value);

#endif
