// Counts one team's placements on its rows, for each pair of an even and an odd column set.
#ifndef NQ_ENGINE_SPLIT_TALLY_H
#define NQ_ENGINE_SPLIT_TALLY_H

#include "engine/engine.h"
#include "engine/split/quarter.h"
#include "engine/split/store.h"

// Each array is indexed by the parity of the columns.
typedef struct {
  int index; // 0 for the first team
  uint32_t rows[2];
  Columns columns[2];
  size_t used[2]; // how many of the sets count with these rows
} Team;

// A row for each odd column set, and a column for each even one.
typedef struct {
  uint32_t *cells;
  size_t stride;
  bool empty; // then the cells mean nothing
} Table;

typedef struct {
  void *memory;
  size_t bytes;
} Buffer;

// One thread's working memory. It starts as zeros, but for the first four fields.
typedef struct {
  const OpenBoard *board;
  const Kernel *kernel;
  const atomic_bool *stop;
  Store *store;
  Placements found;
  uint64_t column_sums[1024];
  Buffer tables[2], scratch, frontier;
} Tallier;

// The slots that a store needs, and those that hold a team's quarters on one parity of columns.
size_t store_slots(const OpenBoard *board);
void forget_quarters(Tallier *tallier, int team, int column_parity);

bool suits_slicing(const Team *team);
// The table lasts until the next one of the same team.
nq_status tally_team(Tallier *tallier, const Team *team, Table *table);
void tallier_release(Tallier *tallier);

#endif
