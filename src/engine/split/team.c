#include "engine/split/team.h"

static void lay_out_cells(Team *team) {
  team->table_cells = 0;
  for (int patch = 0; patch < team->shapes[COLUMNS].patch_count; patch++) {
    team->first_cell[patch] = team->table_cells;
    team->table_cells +=
        pooled_sets(team, COLUMNS, patch).count * streamed_sets(team, COLUMNS, patch).count;
  }
  // A table takes an odd number of cache lines. Otherwise the same cell of many tables would
  // compete for one cache set.
  team->table_cells = round_up(team->table_cells, TABLE_ALIGN) | TABLE_ALIGN;
}

bool team_lay_out(Team *team, const SplitBoard *board, const Box *box, Colour colour,
                  Parity pooled_rows, bool sliding) {
  team->colour = colour;
  team->pooled[ROWS] = pooled_rows;
  team->pooled[COLUMNS] = crossing_parity(pooled_rows, colour);
  team->queens = (Queens){queens_in(board, box, colour, pooled_rows),
                          queens_in(board, box, colour, other_parity(pooled_rows))};
  // Sliding makes two patches, and divides the sets of one parity between them. Dividing the pooled
  // sets makes the pools smaller. Dividing the streamed ones makes the streams shorter, and lists
  // some placements twice. It costs least to divide the streamed rows and the pooled columns.
  const Parity divided[2] = {other_parity(pooled_rows), team->pooled[COLUMNS]};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    if (!shapes_find(&team->shapes[axis], board, box, colour, axis,
                     (Sliding){sliding, divided[axis]}))
      return false;
  team->table_count = 0;
  for (int patch = 0; patch < team->shapes[ROWS].patch_count; patch++) {
    team->first_table[patch] = team->table_count;
    team->table_count +=
        pooled_sets(team, ROWS, patch).count * streamed_sets(team, ROWS, patch).count;
  }
  lay_out_cells(team);
  return true;
}
