// The tally of a team by backtracking, for quarters with too many or too few rows to slice. The
// pooled quarter's placements on one row set and one column set are listed once. From each of them
// the kernel searches the other quarter, for each of its row sets in turn. That finds every set of
// the other columns at once, wanted or not.
#include <stdlib.h>
#include <string.h>

#include "engine/split/crowding.h"
#include "engine/split/tally.h"

enum { MOST_STARTS = 1 << 15 }; // listed at a time

// One patch of the rows with one of the columns. The arrays go by Axis.
typedef struct {
  Team *team;
  const int *patches;
  SetList pooled[2], streamed[2];
  int streamed_dispersion;
} PatchSearch;

// The work on one pooled row set with one pooled column set.
typedef struct {
  const PatchSearch *part;
  Workspace *work;
  ForwardSearch *search;
  size_t rows, columns;
  int dispersion; // of the columns, at most
  Quarter quarter;
  size_t start_count;
  bool exact; // no count has overflowed
} Slot;

static bool is_crowded(const Slot *slot, size_t streamed_rows) {
  Parity parity = slot->part->team->pooled[ROWS];
  return too_crowded(
      lines_of(slot->part->pooled[ROWS].sets[slot->rows], parity) |
          lines_of(slot->part->streamed[ROWS].sets[streamed_rows], other_parity(parity)),
      slot->dispersion);
}

// Where the slot's cells start, for one of the streamed row sets.
static size_t first_cell(const Slot *slot, size_t streamed_rows) {
  return cell_at(slot->part->team, slot->part->patches,
                 (const size_t[2]){slot->rows, slot->columns}, (const size_t[2]){streamed_rows, 0});
}

// Moves the wanted counts to their cells, and clears them. The others are never read.
static void move_counts(Slot *slot, size_t streamed_rows) {
  ForwardSearch *search = slot->search;
  SetList sets = slot->part->streamed[COLUMNS];
  size_t first = first_cell(slot, streamed_rows);
  for (size_t i = 0; i < sets.count; i++) {
    size_t place = forward_place(sets.sets[i]);
    uint64_t count = (uint64_t)search->high_counts[place] << 8 | search->low_counts[place];
    search->high_counts[place] = search->low_counts[place] = 0;
    slot->exact &= cells_add(&slot->part->team->cells, first + i, count);
  }
}

// The rows in the midst of the team have the fewest safe squares, and so are best filled first.
static void order_rows(ForwardSearch *search, const Quarter *quarter, const Quarter *other) {
  int sum = 0, count = quarter->row_count + other->row_count, distances[HALF_MAX];
  for (int i = 0; i < HALF_MAX; i++) sum += quarter->lines[i] + other->lines[i];
  search->row_count = quarter->row_count;
  for (int i = 0; i < quarter->row_count; i++) {
    int distance = abs(count * quarter->lines[i] - sum), place = i;
    for (; place && distances[place - 1] > distance; place--) {
      distances[place] = distances[place - 1];
      search->rows[place] = search->rows[place - 1];
    }
    distances[place] = distance;
    search->rows[place] = quarter->rows[i];
  }
}

static void search_from_starts(Slot *slot) {
  const Team *team = slot->part->team;
  Workspace *work = slot->work;
  ForwardSearch *search = slot->search;
  SetList row_sets = slot->part->streamed[ROWS];
  for (size_t rows = 0; rows < row_sets.count && slot->start_count; rows++) {
    if (is_crowded(slot, rows)) continue;
    Quarter quarter = quarter_of(work->board, team->colour, other_parity(team->pooled[ROWS]),
                                 row_sets.sets[rows]);
    if (!quarter.row_count) { // then its only set is the empty one
      slot->exact &= cells_add(&slot->part->team->cells, first_cell(slot, rows), slot->start_count);
      continue;
    }
    order_rows(search, &quarter, &slot->quarter);
    uint64_t found =
        work->counter->kernel->ops->search(search, work->stream.placements, slot->start_count);
    slot->exact &= found >> 40 == 0;
    if (found) move_counts(slot, rows);
  }
  slot->start_count = 0;
}

// Plain recursion will do, since each placement starts many searches.
static void list_starts(Slot *slot, int row, Taken taken) {
  if (row == slot->quarter.row_count) {
    Placements starts = slot->work->stream.placements;
    starts.sums[slot->start_count] = taken.sums;
    starts.diffs[slot->start_count] = taken.diffs;
    if (++slot->start_count == MOST_STARTS) search_from_starts(slot);
    return;
  }
  SearchRow squares = slot->quarter.rows[row];
  for (uint32_t safe = safe_in_row(taken, squares); safe && !is_stopping(slot->work);
       safe &= safe - 1)
    list_starts(slot, row + 1, with_queen(taken, squares, safe & -safe));
}

static void tally_slot(Slot *slot) {
  const PatchSearch *part = slot->part;
  const Team *team = part->team;
  const SplitBoard *board = slot->work->board;
  SetList columns = set_list_part(part->pooled[COLUMNS], slot->columns, 1);
  slot->dispersion =
      part->streamed_dispersion + widest_dispersion(board->n, columns, team->pooled[COLUMNS]);
  bool hopeless = true;
  for (size_t rows = 0; rows < part->streamed[ROWS].count; rows++) {
    hopeless &= is_crowded(slot, rows);
    memset(cells_digit(&team->cells, 0) + first_cell(slot, rows), 0, part->streamed[COLUMNS].count);
  }
  if (hopeless) return;
  slot->quarter =
      quarter_of(board, team->colour, team->pooled[ROWS], part->pooled[ROWS].sets[slot->rows]);
  list_starts(slot, 0, (Taken){.columns = (LineSet)~columns.sets[0]});
  search_from_starts(slot);
}

static nq_status tally_slots(void *data, Workspace *work, Pieces *pieces) {
  const PatchSearch *part = data;
  ForwardSearch *search = buffer_reserve(&work->search, sizeof *search, 0);
  if (!search || !room_reserve(&work->stream, MOST_STARTS, 0)) return NQ_ERROR_MEMORY;
  search->stop = work->counter->stop;
  for (size_t i = 0; i < part->streamed[COLUMNS].count; i++) {
    size_t place = forward_place(part->streamed[COLUMNS].sets[i]);
    search->high_counts[place] = search->low_counts[place] = 0;
  }
  Slot slot = {part, work, search, .exact = true};
  for (size_t i; slot.exact && !is_stopping(work) && next_piece(pieces, &i);) {
    slot.rows = i % part->pooled[ROWS].count;
    slot.columns = i / part->pooled[ROWS].count;
    tally_slot(&slot);
  }
  return slot.exact ? NQ_OK : NQ_ERROR_CHECK;
}

nq_status tally_by_search(Workspace *work, Team *team, const int patches[2]) {
  PatchSearch part = {.team = team, .patches = patches};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    part.pooled[axis] = pooled_sets(team, axis, patches[axis]);
    part.streamed[axis] = streamed_sets(team, axis, patches[axis]);
  }
  part.streamed_dispersion = widest_dispersion(work->board->n, part.streamed[COLUMNS],
                                               other_parity(team->pooled[COLUMNS]));
  return split_loop(work, INNER_LOOP, part.pooled[ROWS].count * part.pooled[COLUMNS].count,
                    tally_slots, &part);
}
