#include "engine/split/store.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
  _Atomic uint64_t key;
  _Atomic(void *) item;
} Slot;

struct Store {
  size_t capacity;
  Slot slots[];
};

Store *store_new(size_t capacity) {
  Store *store = calloc(1, sizeof *store + capacity * sizeof(Slot));
  if (store) store->capacity = capacity;
  return store;
}

void store_free(Store *store) {
  for (size_t i = 0; store && i < store->capacity; i++) free(store->slots[i].item);
  free(store);
}

// The key's slot, which the first to ask for it claims. Null if the store is full.
static Slot *slot_of(Store *store, uint64_t key) {
  size_t first = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 40);
  for (size_t probe = 0; probe < store->capacity; probe++) {
    Slot *slot = &store->slots[(first + probe) % store->capacity];
    uint64_t owner = slot->key;
    if (!owner && atomic_compare_exchange_strong(&slot->key, &owner, key)) return slot;
    if (owner == key) return slot;
  }
  return NULL;
}

const void *store_get(Store *store, uint64_t key) {
  Slot *slot = slot_of(store, key);
  return slot ? slot->item : NULL;
}

const void *store_put(Store *store, uint64_t key, void *item) {
  Slot *slot = slot_of(store, key);
  void *present = NULL;
  if (slot && atomic_compare_exchange_strong(&slot->item, &present, item)) return item;
  free(item);
  return present;
}
