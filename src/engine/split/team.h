// A team is the queens of one colour. This file lays out the tables that hold its numbers of
// placements for one box, which is a part of a unit (see plan/unit.h).
//
// A shape is a choice of rows, or of columns, that must be counted (see shapes.h). There is a table
// for each shape of the rows, with a cell for each shape of the columns. One of the team's two
// quarters is called pooled and the other streamed, after their roles in the sliced tally. A tally
// writes along the streamed column sets, so those lie side by side. From the outermost index to the
// innermost, the order is:
//
//   tables:  row patch > streamed row set > pooled row set
//   cells:   column patch > pooled column set > streamed column set
#ifndef NQ_ENGINE_SPLIT_TEAM_H
#define NQ_ENGINE_SPLIT_TEAM_H

#include "engine/engine.h"
#include "engine/split/shapes.h"
#include "kernel/ops.h"

// These are the numbers of queens on a team's two quarters.
typedef struct {
  int pooled, streamed;
} Queens;

// It must be zeroed before its first use.
typedef struct {
  Colour colour;
  Parity pooled[2]; // These are the parities of the pooled quarter's rows and columns.
  Queens queens;
  bool is_searched; // It is tallied by the forward search, and not by slices.
  Shapes shapes[2]; // These are indexed by Axis.
  size_t first_table[MAX_PATCHES], table_count;
  size_t first_cell[MAX_PATCHES], table_cells;
  Cells cells;
} Team;

// Finds the shapes and lays out the tables, but allocates no cells. It returns false if memory runs
// out.
bool team_lay_out(Team *team, const SplitBoard *board, const Box *box, Colour colour,
                  Parity pooled_rows, bool sliding);

static inline SetList pooled_sets(const Team *team, Axis axis, int patch) {
  return team->shapes[axis].patches[patch].sets[team->pooled[axis]];
}

static inline SetList streamed_sets(const Team *team, Axis axis, int patch) {
  return team->shapes[axis].patches[patch].sets[other_parity(team->pooled[axis])];
}

static inline Shape shape_at(const Team *team, Axis axis, int patch, size_t pooled,
                             size_t streamed) {
  return team->pooled[axis] == EVEN ? (Shape){patch, {pooled, streamed}}
                                    : (Shape){patch, {streamed, pooled}};
}

// Indexing the array by a variable would force the shape out of registers and into memory.
static inline size_t place_in(Shape shape, Parity parity) {
  return parity == EVEN ? shape.places[EVEN] : shape.places[ODD];
}

// Returns the index of the first cell in the table for a shape of the rows.
static inline size_t table_start(const Team *team, Shape rows) {
  size_t pooled = place_in(rows, team->pooled[ROWS]);
  size_t streamed = place_in(rows, other_parity(team->pooled[ROWS]));
  return team->table_cells * (team->first_table[rows.patch] +
                              streamed * pooled_sets(team, ROWS, rows.patch).count + pooled);
}

// Returns the offset, within any table, of the cell for a shape of the columns.
static inline uint32_t cell_in_table(const Team *team, Shape columns) {
  size_t pooled = place_in(columns, team->pooled[COLUMNS]);
  size_t streamed = place_in(columns, other_parity(team->pooled[COLUMNS]));
  return (uint32_t)(team->first_cell[columns.patch] +
                    pooled * streamed_sets(team, COLUMNS, columns.patch).count + streamed);
}

// Returns the index of the cell for the given pooled and streamed sets. Each array is indexed by
// Axis.
static inline size_t cell_at(const Team *team, const int patches[2], const size_t pooled[2],
                             const size_t streamed[2]) {
  return table_start(team, shape_at(team, ROWS, patches[ROWS], pooled[ROWS], streamed[ROWS])) +
         cell_in_table(
             team, shape_at(team, COLUMNS, patches[COLUMNS], pooled[COLUMNS], streamed[COLUMNS]));
}

#endif
