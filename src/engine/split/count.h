// The colour split's fast counter.
#ifndef NQ_ENGINE_SPLIT_COUNT_H
#define NQ_ENGINE_SPLIT_COUNT_H

#include "engine/engine.h"

// Takes a SplitUnit.
CountUnit split_count;

#endif
