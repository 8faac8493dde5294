// For each even column set, its placements are the seeds, and the frontier extends them over the
// odd columns. It finds every odd set at once, wanted or not.
#include <string.h>

#include "engine/split/crowding.h"
#include "engine/split/tally.h"
#include "kernel/ops.h"

enum { SEED_BATCH = 8192 }; // enough that the frontier's last, short batches hardly matter

typedef struct {
  const Tallier *tallier;
  Quarter of_seeds;
  uint64_t leaves;
  size_t seed_count;
  Taken seeds[SEED_BATCH];
  Frontier frontier;
  uint16_t cell_of[1 << HALF_MAX]; // 0, a cell that nobody reads, for a set that does not count
  uint32_t cells[1 << HALF_MAX];
} Search;

static void extend_seeds(Search *search) {
  if (search->frontier.row_count) {
    search->leaves +=
        search->tallier->kernel->ops->tally(&search->frontier, search->seeds, search->seed_count);
  } else {
    search->cells[search->cell_of[0]] += (uint32_t)search->seed_count;
    search->leaves += search->seed_count;
  }
  search->seed_count = 0;
}

static void find_seeds(Search *search, int depth, Taken taken) {
  if (depth == search->of_seeds.row_count) {
    search->seeds[search->seed_count++] = (Taken){0, taken.sums, taken.diffs};
    if (search->seed_count == SEED_BATCH) extend_seeds(search);
    return;
  }
  SearchRow row = search->of_seeds.rows[depth];
  for (uint32_t open = open_squares(taken, row); open; open &= open - 1)
    if (depth > 3 || !atomic_load(search->tallier->stop))
      find_seeds(search, depth + 1, with_queen(taken, row, open & -open));
}

// Fills the table's column for one even set. False if a cell may have wrapped.
static bool tally_even_set(Search *search, LineSet set, size_t odd_sets, uint32_t *column,
                           size_t stride) {
  search->leaves = 0;
  find_seeds(search, 0, (Taken){.columns = ~(uint32_t)set});
  if (search->seed_count) extend_seeds(search);
  for (size_t odd = 0; search->leaves && odd < odd_sets; odd++) {
    column[odd * stride] = search->cells[1 + odd];
    search->cells[1 + odd] = 0;
  }
  return search->leaves <= UINT32_MAX;
}

static bool tally_member(Search *search, const Tile *tile, const Step *step, int team,
                         const Member *member, uint32_t *table) {
  const OpenBoard *board = search->tallier->board;
  uint32_t rows[2]; // by the parity of their columns
  rows[team] = member_rows(board, member, step, team);
  rows[!team] = step_rows(board, step, team);
  Quarter rest = quarter_on_board(board, rows[1], 1);
  search->of_seeds = quarter_on_board(board, rows[0], 0);
  memcpy(search->frontier.rows, rest.rows, sizeof rest.rows);
  search->frontier.row_count = rest.row_count;

  SetList even = member_columns(tile, member, team, 0), odd = member_columns(tile, member, team, 1);
  bool exact = true;
  for (size_t i = 0; i < odd.count; i++) search->cell_of[odd.sets[i]] = (uint16_t)(1 + i);
  int odd_spread = widest_spread(board->n, odd, 1);
  for (size_t i = 0; i < even.count; i++) {
    SetList one = {even.sets + i, 1};
    if (!too_crowded(rows[0] | rows[1], widest_spread(board->n, one, 0) + odd_spread))
      exact &=
          tally_even_set(search, even.sets[i], odd.count, table + i, table_side(tile, team, 0));
  }
  for (size_t i = 0; i < odd.count; i++) search->cell_of[odd.sets[i]] = 0;
  return exact;
}

nq_status tally_by_frontier(Tallier *tallier, const Tile *tile, const Step *step, int team,
                            uint32_t *const *tables) {
  Search *search = buffer_reserve(&tallier->frontier, sizeof *search, 0);
  if (!search) return NQ_ERROR_MEMORY;
  search->tallier = tallier;
  search->frontier.stop = tallier->stop;
  search->frontier.tally.cell_of = search->cell_of;
  search->frontier.tally.cells = search->cells;
  for (uint32_t left = step->stale[team]; left; left &= left - 1)
    if (!tally_member(search, tile, step, team, &tile->unit->members[__builtin_ctz(left)],
                      *tables++))
      return NQ_ERROR_CHECK;
  return NQ_OK;
}
