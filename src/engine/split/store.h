// Keeps prepared quarters for use by later tallies. Threads may share one.
#ifndef NQ_ENGINE_SPLIT_STORE_H
#define NQ_ENGINE_SPLIT_STORE_H

#include <stddef.h>

typedef struct Store Store;

// Null when out of memory.
Store *store_new(size_t slots);
void store_free(Store *store);

// Null for an empty slot.
const void *store_get(Store *store, size_t slot);
// Takes over `item`, which free() releases, and returns what the slot then holds: another thread
// may have been quicker with an equal one.
const void *store_put(Store *store, size_t slot, void *item);
// Not while another thread uses the store.
void store_clear(Store *store, size_t first_slot, size_t slots);

#endif
