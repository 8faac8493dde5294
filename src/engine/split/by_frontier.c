// The tally of a team by backtracking, for quarters with too many or too few rows to slice. For
// each shape of the rows and each pooled column set, the frontier places queens on that set, and
// goes on over the other quarter. It finds every set of the other columns at once, wanted or not.
#include <string.h>

#include "engine/split/crowding.h"
#include "engine/split/tally.h"

typedef struct {
  Frontier frontier;
  uint16_t count_of[1 << HALF_MAX]; // by streamed column set: its place in `counts`
  uint32_t counts[1 << HALF_MAX];   // place 0 is for the sets that are not wanted
} Search;

// Returns the rows, with a bit for each line of the board.
static uint32_t set_rows(Frontier *frontier, const Workspace *work, const Team *team, Shape shape) {
  const Parity parities[2] = {team->pooled[ROWS], other_parity(team->pooled[ROWS])};
  uint32_t rows = 0;
  frontier->row_count = 0;
  for (int i = 0; i < 2; i++) {
    Parity parity = parities[i];
    LineSet set = team->shapes[ROWS].patches[shape.patch].sets[parity].sets[shape.places[parity]];
    Quarter quarter = quarter_of(work->board, team->colour, parity, set);
    frontier->tally.second_quarter = frontier->row_count;
    memcpy(frontier->rows + frontier->row_count, quarter.rows, sizeof quarter.rows);
    frontier->row_count += quarter.row_count;
    rows |= lines_of(set, parity);
  }
  return rows;
}

// Leaves the counts for one pooled column set in the search. Returns their sum, over all sets.
static uint64_t search_set(Search *search, const KernelOps *ops, LineSet set) {
  Frontier *frontier = &search->frontier;
  Taken start = {.columns = set ? (LineSet)~set : 0};
  uint64_t leaves = frontier->row_count ? ops->tally(frontier, &start, 1) : 1;
  // With no rows in the second quarter, its only set is the empty one.
  if (frontier->tally.second_quarter == frontier->row_count) search->counts[1] = (uint32_t)leaves;
  return leaves;
}

// Fills one patch of one table. False if a count may have wrapped.
static bool tally_table(Search *search, const Workspace *work, Team *team, Shape rows, int patch,
                        int streamed_dispersion) {
  uint32_t lines = set_rows(&search->frontier, work, team, rows);
  SetList pooled = pooled_sets(team, COLUMNS, patch);
  size_t streamed = streamed_sets(team, COLUMNS, patch).count, table = table_start(team, rows);
  memset(cells_digit(&team->cells, 0) + table + team->first_cell[patch], 0,
         pooled.count * round_up(streamed, team->band_sets[patch]));
  for (size_t i = 0; i < pooled.count && !is_stopping(work); i++) {
    int dispersion =
        widest_dispersion(work->board->n, (SetList){pooled.sets + i, 1}, team->pooled[COLUMNS]);
    if (too_crowded(lines, dispersion + streamed_dispersion)) continue;
    uint64_t leaves = search_set(search, work->counter->kernel->ops, pooled.sets[i]);
    for (size_t j = 0; leaves && j < streamed; j++) {
      if (!search->counts[1 + j]) continue;
      cells_set(&team->cells, table + cell_in_table(team, shape_at(team, COLUMNS, patch, i, j)),
                search->counts[1 + j]);
      search->counts[1 + j] = 0;
    }
    if (leaves > UINT32_MAX) return false;
  }
  return true;
}

typedef struct {
  Team *team;
  const int *patches; // by Axis
} Tables;

static nq_status tally_tables(void *context, Workspace *work, Pieces *pieces) {
  const Tables *tables = context;
  Team *team = tables->team;
  int rows = tables->patches[ROWS], columns = tables->patches[COLUMNS];
  Search *search = buffer_reserve(&work->search, sizeof *search, 0);
  if (!search) return NQ_ERROR_MEMORY;
  search->frontier.stop = work->counter->stop;
  search->frontier.tally.cell_of = search->count_of;
  search->frontier.tally.cells = search->counts;
  SetList streamed = streamed_sets(team, COLUMNS, columns);
  int dispersion = widest_dispersion(work->board->n, streamed, other_parity(team->pooled[COLUMNS]));
  for (size_t i = 0; i < streamed.count; i++)
    search->count_of[streamed.sets[i]] = (uint16_t)(1 + i);
  bool exact = true;
  size_t pooled_rows = pooled_sets(team, ROWS, rows).count;
  for (size_t i; exact && next_piece(pieces, &i);)
    exact = tally_table(search, work, team,
                        shape_at(team, ROWS, rows, i % pooled_rows, i / pooled_rows), columns,
                        dispersion);
  for (size_t i = 0; i < streamed.count; i++) search->count_of[streamed.sets[i]] = 0;
  return exact ? NQ_OK : NQ_ERROR_CHECK;
}

nq_status tally_by_frontier(Workspace *work, Team *team, const int patches[2]) {
  size_t count =
      pooled_sets(team, ROWS, patches[ROWS]).count * streamed_sets(team, ROWS, patches[ROWS]).count;
  return split_loop(work, INNER_LOOP, count, tally_tables, &(Tables){team, patches});
}
