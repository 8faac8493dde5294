// This is the colour split's fast way to count a unit. The slower ways in audit/ check it.
#ifndef NQ_ENGINE_SPLIT_COUNT_H
#define NQ_ENGINE_SPLIT_COUNT_H

#include "engine/engine.h"

// The description that it takes is a SplitUnit.
CountUnit split_count;

#endif
