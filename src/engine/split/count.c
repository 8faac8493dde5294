// Counts a unit. Light and dark queens never share a diagonal, so the solutions in a cell are the
// light team's placements on its lines, times the dark team's on the other lines. For each box
// this tallies both teams, and joins their tables. A box whose tables would not fit in the
// thread's memory is cut in two first. docs/method.md defines the words.
#include "engine/split/count.h"

#include <stdlib.h>

#include "engine/split/crowding.h"
#include "engine/split/join.h"
#include "engine/split/squares/credit.h"
#include "engine/split/tuning.h"

// Whether the team is sure to have no placement anywhere in the box.
static bool is_hopeless(const SplitBoard *board, const Team *team) {
  const TeamList *rows = team->shapes[ROWS].lists, *columns = team->shapes[COLUMNS].lists;
  int dispersion = 0;
  for (Parity parity = EVEN; parity <= ODD; parity++)
    dispersion +=
        widest_dispersion(board->n, (SetList){columns[parity].sets, columns[parity].count}, parity);
  for (size_t even = 0; even < rows[EVEN].count; even++)
    for (size_t odd = 0; odd < rows[ODD].count; odd++)
      if (!too_crowded(lines_of(rows[EVEN].sets[even], EVEN) | lines_of(rows[ODD].sets[odd], ODD),
                       dispersion))
        return false;
  return true;
}

static nq_status tally_team(Workspace *work, Team *team) {
  if (!cells_reset(&team->cells, team->table_count * team->table_cells)) return NQ_ERROR_MEMORY;
  nq_status status =
      (suits_slicing(team->pooled_queens, team->streamed_queens) ? tally_by_slices
                                                                 : tally_by_frontier)(work, team);
  if (counter_stopped(work->counter)) return NQ_STOPPED;
  return team->cells.failed ? NQ_ERROR_MEMORY : status;
}

// Near the middle of a list, and between ranks if it can: a fold never leaves a rank.
static size_t cut_in(List list) {
  size_t middle = list.count / 2;
  for (size_t away = 0; away < middle; away++) {
    if (list.members[middle - away].rank != list.members[middle - away - 1].rank)
      return middle - away;
    if (list.members[middle + away].rank != list.members[middle + away - 1].rank)
      return middle + away;
  }
  return middle;
}

static nq_status count_box(Workspace *work, const Box *box, uint128 *value);

static nq_status count_halves(Workspace *work, Box box, uint128 *value) {
  List *list = list_to_cut(&box, work->teams), whole = *list;
  size_t cut = cut_in(whole);
  *list = list_part(whole, 0, cut);
  nq_status status = count_box(work, &box, value);
  *list = list_part(whole, cut, whole.count);
  return status == NQ_OK ? count_box(work, &box, value) : status;
}

// Adds to `value`.
static nq_status count_box(Workspace *work, const Box *box, uint128 *value) {
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    if (!team_lay_out(&work->teams[colour], work->board, box, colour, work->counter))
      return NQ_ERROR_MEMORY;
    if (is_hopeless(work->board, &work->teams[colour])) return NQ_OK;
  }
  if (box_cells(box) > 1 && !tables_fit(work->board, work->teams, work->counter))
    return count_halves(work, *box, value);
  nq_status status = tally_team(work, &work->teams[LIGHT]);
  if (status == NQ_OK) status = tally_team(work, &work->teams[DARK]);
  if (status == NQ_OK) status = join_teams(work, box, value);
  return status == NQ_OK && work->counter->squares ? credit_squares(work, box) : status;
}

// The board has lost their rows, and they stand in every solution.
static void credit_fixed_queens(const SplitBoard *board, uint128 value, uint128 *squares) {
  for (int row = 0; row < board->n; row++)
    if (!(board->rows.all >> row & 1))
      squares[row * board->n + __builtin_ctz(board->allowed[row])] += value;
}

// Null when out of memory.
static Workspace *new_workspace(bool huge_pages) {
  Workspace *work = calloc(1, sizeof *work);
  if (!work) return NULL;
  // These are the buffers that grow large.
  work->join.huge_pages = huge_pages;
  for (int i = 0; i < 3; i++)
    work->pool.fields[i].huge_pages = work->spare.fields[i].huge_pages = huge_pages;
  for (Colour colour = LIGHT; colour <= DARK; colour++)
    for (int digit = 0; digit < MAX_DIGITS; digit++)
      work->teams[colour].cells.digits[digit].huge_pages = huge_pages;
  return work;
}

nq_status split_count(Counter *counter, const void *description, uint128 *value) {
  const SplitUnit *unit = description;
  // A thread that is short of memory has none to spare for huge pages.
  if (!counter->scratch)
    counter->scratch = new_workspace(counter->budget >= most_bytes_for(unit->board));
  Workspace *work = counter->scratch;
  if (!work) return NQ_ERROR_MEMORY;
  work->counter = counter;
  work->board = unit->board;
  nq_status status = counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
  *value = 0;
  for (int i = 0; i < unit->box_count && status == NQ_OK; i++)
    if (box_cells(&unit->boxes[i]) > 0) status = count_box(work, &unit->boxes[i], value);
  if (counter->squares) credit_fixed_queens(unit->board, *value, counter->squares);
  return status;
}

void split_release_scratch(void *scratch) {
  Workspace *work = scratch;
  team_release(&work->teams[LIGHT]);
  team_release(&work->teams[DARK]);
  lister_release(&work->lister);
  room_release(&work->pool);
  room_release(&work->spare);
  room_release(&work->stream);
  buffer_release(&work->clusters);
  buffer_release(&work->kernel_scratch);
  buffer_release(&work->frontier);
  buffer_release(&work->join);
  credit_room_release(&work->credit);
  free(work);
}
