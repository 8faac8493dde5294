// These are two more ways to count a SplitUnit, which serve to check the fast counter. They share
// no logic with it or with each other, and use no symmetry beyond the plan's weights.
#ifndef NQ_ENGINE_SPLIT_AUDIT_RECOUNT_H
#define NQ_ENGINE_SPLIT_AUDIT_RECOUNT_H

#include "engine/engine.h"

// Counts by filtering lists of placements against each other. Audits use this.
CountUnit split_recount;
// Counts by plain backtracking. The tests take this as their oracle, and split_recount() falls back
// on it when there are too many placements to list.
CountUnit split_recount_by_recursion;

#endif
