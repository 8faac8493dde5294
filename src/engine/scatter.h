// The order of work. Neighbours in a plan's natural order cost much the same. So they stay together
// in runs of 16, which shards deal out evenly, and the runs step through that order by the golden
// ratio, which makes any long stretch of the work a fair sample of the whole.
#ifndef NQ_ENGINE_SCATTER_H
#define NQ_ENGINE_SCATTER_H

#include <stdint.h>

// A permutation of 0 to count - 1.
uint64_t scattered(uint64_t unit, uint64_t count);

#endif
