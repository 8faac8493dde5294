// Prepares a quarter's placements as the stream of a sliced tally.
#ifndef NQ_ENGINE_SPLIT_STREAM_H
#define NQ_ENGINE_SPLIT_STREAM_H

#include "engine/split/quarter.h"

typedef struct StoredStream StoredStream;

// Null when out of memory; free() releases it.
StoredStream *stream_new(const Quarter *quarter, const Placements *found, size_t set_count);
// The groups of the first `set_count` sets.
Stream stream_prefix(const StoredStream *stored, size_t set_count);

#endif
