// The order of work. Neighbours in a plan's natural order cost much the same, so units step through
// that order by the golden ratio, which makes any run of them an even sample of the whole.
#ifndef NQ_ENGINE_SCATTER_H
#define NQ_ENGINE_SCATTER_H

#include <stdint.h>

// A permutation of 0 to count - 1.
uint64_t scattered(uint64_t unit, uint64_t count);

#endif
