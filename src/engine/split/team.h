// One colour's queens in one box, and where their counts are kept.
//
// There is a table for each shape of the rows, with a cell for each shape of the columns. Of the
// team's two quarters, one is pooled and the other streamed. A tally writes along the streamed
// column sets, so those lie side by side.
//
//   tables:  row patch > streamed row set > pooled row set
//   cells:   column patch > pooled column set > streamed column set
#ifndef NQ_ENGINE_SPLIT_TEAM_H
#define NQ_ENGINE_SPLIT_TEAM_H

#include "engine/engine.h"
#include "engine/split/shapes.h"
#include "kernel/ops.h"

// On a team's two quarters.
typedef struct {
  int pooled, streamed;
} Queens;

// It starts as zeros.
typedef struct {
  Colour colour;
  Parity pooled[2]; // by Axis: the lines of the pooled quarter
  Queens queens;
  Shapes shapes[2]; // by Axis
  size_t first_table[MAX_PATCHES], table_count;
  size_t first_cell[MAX_PATCHES], table_cells;
  Cells cells;
} Team;

// Finds the shapes and lays out the tables, but makes no cells. False when out of memory.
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

// Indexing by a variable would take the shape out of its registers.
static inline size_t place_in(Shape shape, Parity parity) {
  return parity == EVEN ? shape.places[EVEN] : shape.places[ODD];
}

// Where the table of a shape of the rows starts, among all the cells.
static inline size_t table_start(const Team *team, Shape rows) {
  size_t pooled = place_in(rows, team->pooled[ROWS]);
  size_t streamed = place_in(rows, other_parity(team->pooled[ROWS]));
  return team->table_cells * (team->first_table[rows.patch] +
                              streamed * pooled_sets(team, ROWS, rows.patch).count + pooled);
}

// Where a shape of the columns is in each table.
static inline uint32_t cell_in_table(const Team *team, Shape columns) {
  size_t pooled = place_in(columns, team->pooled[COLUMNS]);
  size_t streamed = place_in(columns, other_parity(team->pooled[COLUMNS]));
  return (uint32_t)(team->first_cell[columns.patch] +
                    pooled * streamed_sets(team, COLUMNS, columns.patch).count + streamed);
}

// The cell of a team's pooled and streamed sets. Each array goes by Axis.
static inline size_t cell_at(const Team *team, const int patches[2], const size_t pooled[2],
                             const size_t streamed[2]) {
  return table_start(team, shape_at(team, ROWS, patches[ROWS], pooled[ROWS], streamed[ROWS])) +
         cell_in_table(
             team, shape_at(team, COLUMNS, patches[COLUMNS], pooled[COLUMNS], streamed[COLUMNS]));
}

#endif
