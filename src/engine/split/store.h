// Keeps prepared quarters for as long as a plan lasts. Threads share it without locks.
#ifndef NQ_ENGINE_SPLIT_STORE_H
#define NQ_ENGINE_SPLIT_STORE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Store Store;

// Null when out of memory.
Store *store_new(size_t capacity);
void store_free(Store *store);

// A key is never 0. Null if the store has no such item.
const void *store_get(Store *store, uint64_t key);
// Takes over `item`, which free() releases, and returns what the key then stands for: another
// thread may have been quicker with an equal item. Null if the store is full.
const void *store_put(Store *store, uint64_t key, void *item);

#endif
