// Prepares a quarter's placements as the stream of a sliced tally.
#ifndef NQ_ENGINE_SPLIT_STREAM_H
#define NQ_ENGINE_SPLIT_STREAM_H

#include "engine/split/placements.h"

typedef struct StoredStream StoredStream;

// Null when out of memory; free() releases it.
StoredStream *stream_new(int diagonals, const Placements *found, size_t set_count);
Stream stream_part(const StoredStream *stored, size_t first_set, size_t set_count);

#endif
