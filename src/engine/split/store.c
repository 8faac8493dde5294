#include "engine/split/store.h"

#include <stdatomic.h>
#include <stdlib.h>

struct Store {
  size_t slot_count;
  _Atomic(void *) slots[];
};

Store *store_new(size_t slots) {
  Store *store = calloc(1, sizeof *store + slots * sizeof store->slots[0]);
  if (store) store->slot_count = slots;
  return store;
}

void store_free(Store *store) {
  if (store) store_clear(store, 0, store->slot_count);
  free(store);
}

const void *store_get(Store *store, size_t slot) { return atomic_load(&store->slots[slot]); }

const void *store_put(Store *store, size_t slot, void *item) {
  void *present = NULL;
  if (atomic_compare_exchange_strong(&store->slots[slot], &present, item)) return item;
  free(item);
  return present;
}

void store_clear(Store *store, size_t first_slot, size_t slots) {
  for (size_t slot = first_slot; slot < first_slot + slots; slot++)
    if (store_get(store, slot)) free(atomic_exchange(&store->slots[slot], NULL));
}
