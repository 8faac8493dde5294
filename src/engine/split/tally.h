// A tally counts one team's placements for each pair of an even and an odd column set. There are
// two ways to make one: by_slices.c and by_frontier.c.
#ifndef NQ_ENGINE_SPLIT_TALLY_H
#define NQ_ENGINE_SPLIT_TALLY_H

#include "engine/engine.h"
#include "engine/split/placements.h"
#include "engine/split/store.h"
#include "engine/split/walk.h"

// A prepared quarter that a thread keeps until it needs another of the same kind.
typedef struct {
  uint64_t key;
  void *item;
} Held;

enum { HELD_STREAM, HELD_ALL_SEEDS, HELD_SOME_SEEDS, HELD_KINDS };

// One thread's working memory. It starts as zeros, but for the first four fields.
typedef struct {
  const OpenBoard *board;
  const Kernel *kernel;
  const atomic_bool *stop;
  Store *store; // null if the board's quarters are too many to keep
  Held held[2][HELD_KINDS];
  Placements placements;
  Buffer tables, column_sums, kernel_scratch, frontier;
} Tallier;

// A part of a unit's column sets, and the tables for it: a row for each odd set, and a column for
// each even one, with both sides padded to TABLE_ALIGN.
typedef struct {
  const SplitUnit *unit;
  Range ranges[2];
  size_t stride, table_cells;
  uint32_t *tables[2][MAX_MEMBERS]; // by team and member
} Tile;

// How many of the tile's sets come before a place in the unit's list.
static inline size_t sets_before(const Tile *tile, int parity, size_t place) {
  Range range = tile->ranges[parity];
  return place < range.from ? 0 : (place < range.to ? place : range.to) - range.from;
}

// The team's column sets in the tile that count with a member.
static inline Columns columns_of(const OpenBoard *board, const Tile *tile, const Member *member,
                                 int team, int parity) {
  return (Columns){tile->unit->columns[parity].sets + tile->ranges[parity].from,
                   sets_before(tile, parity, member->columns[parity].limit),
                   team ? set_of_lines(board->columns.all, parity) : 0};
}

// Each adds to the team's stale tables, which the caller has zeroed.
typedef nq_status TallyTeam(Tallier *tallier, const Tile *tile, const Step *step, int team);
TallyTeam tally_by_slices, tally_by_frontier;

#endif
