// Every filling of a subboard that has few, in memory, so that drawing one is drawing a number.
#ifndef NQ_SEARCH_CATALOGUE_H
#define NQ_SEARCH_CATALOGUE_H

#include "base/buffer.h"
#include "run/context.h"
#include "search/branch.h"

// Starts zeroed, but for the subboard.
typedef struct {
  const Subboard *subboard;
  bool is_whole, is_too_large;
  uint64_t count;
  Buffer fillings;
  Cover cover;
  Branch *branch;
  int64_t steps; // of the last search
} Catalogue;

// How many fillings it could hold.
double catalogue_capacity(const Catalogue *catalogue);
// Searches on, for four times as long as before.
nq_status catalogue_extend(Catalogue *catalogue, Context *context);
void catalogue_release(Catalogue *catalogue);

static inline int *catalogue_filling(const Catalogue *catalogue, uint64_t number) {
  return (int *)catalogue->fillings.memory + number * (size_t)catalogue->subboard->count;
}

#endif
