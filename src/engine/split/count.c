// Counts a unit. Light and dark queens never share a diagonal, so the solutions in a cell are the
// light team's placements on its lines, times the dark team's on the other lines. For each box
// this tallies both teams, and joins their tables. A box whose tables would not fit in the
// thread's memory is cut in two first. docs/internals/method.md defines the words.
#include "engine/split/count.h"

#include "engine/split/crowding.h"
#include "engine/split/join.h"
#include "engine/split/squares/credit.h"
#include "engine/split/tally.h"
#include "engine/split/tuning.h"

// Tells whether the team is sure to have no placement anywhere in the box.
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

// A part is a team's cells for one patch of each axis. Each part is tallied on its own.
typedef struct {
  Team *team;
  int patches[2]; // by Axis
} Part;

static nq_status tally_parts(void *data, Workspace *work, Pieces *pieces) {
  const Part *parts = data;
  nq_status status = NQ_OK;
  for (size_t i; status == NQ_OK && next_piece(pieces, &i);) {
    Team *team = parts[i].team;
    status = (team->is_searched ? tally_by_search : tally_by_slices)(work, team, parts[i].patches);
  }
  return status;
}

static nq_status tally_teams(Workspace *work) {
  Part parts[2 * MAX_PATCHES * MAX_PATCHES];
  size_t count = 0;
  for (Team *team = work->teams; team < work->teams + 2; team++) {
    if (!cells_reset(&team->cells, team->table_count * team->table_cells)) return NQ_ERROR_MEMORY;
    for (int rows = 0; rows < team->shapes[ROWS].patch_count; rows++)
      for (int columns = 0; columns < team->shapes[COLUMNS].patch_count; columns++)
        parts[count++] = (Part){team, {rows, columns}};
  }
  nq_status status = split_loop(work, MIDDLE_LOOP, count, tally_parts, parts);
  return status_worse(
      status, status_worse(work->teams[LIGHT].cells.status, work->teams[DARK].cells.status));
}

// A list is cut near its middle, and between two ranks if possible. A fold pairs members of one
// rank, so such a cut loses no fold.
static size_t cut_in(MemberList list) {
  size_t middle = list.count / 2;
  for (size_t away = 0; away < middle; away++) {
    if (list.members[middle - away].rank != list.members[middle - away - 1].rank)
      return middle - away;
    if (list.members[middle + away].rank != list.members[middle + away - 1].rank)
      return middle + away;
  }
  return middle;
}

static bool lay_out_teams(Workspace *work, const Box *box) {
  region_empty(&work->region); // Each box then reuses the pages of the last.
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    Team *team = &work->teams[colour];
    team->is_searched = suits_search(work->board, box, colour);
    if (!team_lay_out(team, work->board, box, colour, rows_to_pool(work->board, box, colour),
                      suits_sliding(work->board, box, colour)))
      return false;
  }
  return true;
}

// This is a unit once it has been cut into boxes that each fit in a thread's tables.
typedef struct {
  Box *boxes;
  size_t count;
  UnitSums sums;
} CutUnit;

// Appends the box, or its halves if it is too large, and returns false if memory runs out. A stop
// leaves the list short, and the loop over it then returns NQ_STOPPED.
static bool add_box(Workspace *work, Box box, CutUnit *unit) {
  if (box_cells(&box) == 0 || is_stopping(work)) return true;
  if (!lay_out_teams(work, &box)) return false;
  if (is_hopeless(work->board, &work->teams[LIGHT]) || is_hopeless(work->board, &work->teams[DARK]))
    return true;
  if (box_cells(&box) == 1 || tables_fit(work->board, work->teams, work->counter)) {
    size_t kept = unit->count * sizeof box;
    unit->boxes = buffer_reserve(&work->boxes, kept + sizeof box, kept);
    if (unit->boxes) unit->boxes[unit->count++] = box;
    return unit->boxes != NULL;
  }
  MemberList *list = list_to_cut(&box, work->teams), whole = *list;
  size_t cut = cut_in(whole);
  *list = list_part(whole, 0, cut);
  if (!add_box(work, box, unit)) return false;
  *list = list_part(whole, cut, whole.count);
  return add_box(work, box, unit);
}

static nq_status count_box(Workspace *work, const Box *box, UnitSums *sums) {
  if (!lay_out_teams(work, box)) return NQ_ERROR_MEMORY;
  workspace_divide(work, table_bytes_for(work->board, work->teams, work->counter));
  nq_status status = tally_teams(work);
  if (status == NQ_OK) status = join_teams(work, box, sums);
  return status == NQ_OK && sums->squares ? credit_squares(work, box, sums) : status;
}

static nq_status count_boxes(void *data, Workspace *work, Pieces *pieces) {
  CutUnit *unit = data;
  nq_status status = NQ_OK;
  for (size_t i; status == NQ_OK && next_piece(pieces, &i);)
    status = count_box(work, &unit->boxes[i], &unit->sums);
  return status;
}

// The rows of fixed queens were taken off the board, and those queens stand in every solution.
static void credit_fixed_queens(const SplitBoard *board, uint128 value, uint128 *squares) {
  for (int row = 0; row < board->n; row++)
    if (!(board->rows.all >> row & 1))
      squares[row * board->n + __builtin_ctz(board->allowed[row])] += value;
}

nq_status split_count(Counter *counter, const void *description, uint128 *value) {
  const SplitUnit *unit = description;
  Workspace *work = workspace_of(counter, unit->board);
  if (!work) return NQ_ERROR_MEMORY;
  CutUnit cut = {.sums = {PTHREAD_MUTEX_INITIALIZER, 0, counter->squares}};
  for (int i = 0; i < unit->box_count; i++)
    if (!add_box(work, unit->boxes[i], &cut)) return NQ_ERROR_MEMORY;
  nq_status status = split_loop(work, OUTER_LOOP, cut.count, count_boxes, &cut);
  *value = cut.sums.value;
  if (counter->squares) credit_fixed_queens(unit->board, *value, counter->squares);
  return status;
}
