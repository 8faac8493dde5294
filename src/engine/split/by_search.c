// This tallies a team by backtracking, which is for teams that are too crowded to slice, and for
// quarters with too many or too few rows. A *slot* is one row set with one column set of the pooled
// quarter. Its placements are listed once, and the kernel's forward search goes on from them
// through all the row sets of the other quarter. That finds every set of the other columns, wanted
// or not.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/list.h"
#include "engine/split/crowding.h"
#include "engine/split/tally.h"
#include "engine/split/tuning.h"

enum { MOST_STARTS = 1 << 16 }; // A slot's placements are searched from this many at a time.

// This is one patch of the rows with one of the columns. The arrays go by Axis.
typedef struct {
  Team *team;
  const int *patches;
  SetList pooled[2], streamed[2];
  int streamed_dispersion;
} PatchSearch;

// This is one thread's work on the slots of such a pair of patches, one after another.
typedef struct {
  const PatchSearch *part;
  Workspace *work;
  ForwardSearch search;
  ForwardRowSet *row_sets;
  uint16_t *number_at;
  void *scratch;
  Quarter pooled;
  size_t start_count;
} Searcher;

// ---- Setting a slot's search up ----

static int sum_of_lines(uint32_t lines) {
  int sum = 0;
  for (; lines; lines &= lines - 1) sum += __builtin_ctz(lines);
  return sum;
}

// The rows in the midst of the team have the fewest safe squares, and so are best filled first.
// This gives the search its rows, and sets bit_of[i] to the search's bit for row i of a set.
static void order_rows(Searcher *searcher, double middle, uint32_t bit_of[HALF_MAX]) {
  const Team *team = searcher->part->team;
  const SplitBoard *board = searcher->work->board;
  Parity parity = other_parity(team->pooled[ROWS]);
  Quarter all = quarter_of(board, team->colour, parity, set_of_lines(board->rows.all, parity));
  for (int i = 0; i < all.row_count; i++) {
    int farther = 0;
    for (int other = 0; other < all.row_count; other++) {
      double lead = fabs(all.lines[other] - middle) - fabs(all.lines[i] - middle);
      farther += lead > 0 || (lead == 0 && other > i);
    }
    searcher->search.rows[farther] = all.rows[i];
    bit_of[all.lines[i] / 2] = 1U << farther;
  }
}

static int by_rows(const void *one, const void *other) {
  return ORDER(((const ForwardRowSet *)one)->rows, ((const ForwardRowSet *)other)->rows);
}

// Clears the slot's cells, and gives the search the row sets on which the team may have placements.
static void choose_row_sets(Searcher *searcher, const size_t slot[2]) {
  const PatchSearch *part = searcher->part;
  const Team *team = part->team;
  Parity parity = team->pooled[ROWS];
  uint32_t pooled_lines = lines_of(part->pooled[ROWS].sets[slot[ROWS]], parity);
  int dispersion = part->streamed_dispersion +
                   widest_dispersion(searcher->work->board->n,
                                     set_list_part(part->pooled[COLUMNS], slot[COLUMNS], 1),
                                     team->pooled[COLUMNS]);
  size_t count = 0;
  double line_sum = 0, queens = 0;
  for (size_t i = 0; i < part->streamed[ROWS].count; i++) {
    size_t first_cell = cell_at(team, part->patches, slot, (const size_t[2]){i, 0});
    memset(cells_digit(&team->cells, 0) + first_cell, 0, part->streamed[COLUMNS].count);
    LineSet rows = part->streamed[ROWS].sets[i];
    uint32_t lines = pooled_lines | lines_of(rows, other_parity(parity));
    if (too_crowded(lines, dispersion)) continue;
    searcher->row_sets[count++] = (ForwardRowSet){rows, first_cell};
    line_sum += sum_of_lines(lines);
    queens += set_size(lines);
  }
  uint32_t bit_of[HALF_MAX] = {0};
  order_rows(searcher, queens > 0 ? line_sum / queens : 0, bit_of);
  for (ForwardRowSet *set = searcher->row_sets; set < searcher->row_sets + count; set++) {
    uint32_t rows = set->rows;
    for (set->rows = 0; rows; rows &= rows - 1) set->rows |= bit_of[__builtin_ctz(rows)];
  }
  qsort(searcher->row_sets, count, sizeof *searcher->row_sets, by_rows);
  searcher->search.row_set_count = count;
}

// ---- Searching ----

static void search_from_starts(Searcher *searcher) {
  const Workspace *work = searcher->work;
  const ForwardSearch *search = &searcher->search;
  // A quarter without rows has only the empty set, which each start completes.
  if (!search->column_sets[0])
    cells_add(search->cells, search->row_sets[0].first_cell, searcher->start_count);
  else if (searcher->start_count)
    work->counter->kernel->ops->search(search, work->stream.placements, searcher->start_count,
                                       searcher->scratch);
  searcher->start_count = 0;
}

// Plain recursion will do, since each placement starts a long search.
static void list_starts(Searcher *searcher, int row, Taken taken) {
  if (row == searcher->pooled.row_count) {
    Placements starts = searcher->work->stream.placements;
    starts.sums[searcher->start_count] = taken.sums;
    starts.diffs[searcher->start_count] = taken.diffs;
    if (++searcher->start_count == MOST_STARTS) search_from_starts(searcher);
    return;
  }
  SearchRow squares = searcher->pooled.rows[row];
  for (uint32_t safe = safe_in_row(taken, squares); safe && !is_stopping(searcher->work);
       safe &= safe - 1)
    list_starts(searcher, row + 1, with_queen(taken, squares, safe & -safe));
}

// `slot` has the places of the two pooled sets, by Axis.
static void tally_slot(Searcher *searcher, const size_t slot[2]) {
  const PatchSearch *part = searcher->part;
  choose_row_sets(searcher, slot);
  if (!searcher->search.row_set_count) return;
  searcher->pooled = quarter_of(searcher->work->board, part->team->colour, part->team->pooled[ROWS],
                                part->pooled[ROWS].sets[slot[ROWS]]);
  list_starts(searcher, 0, (Taken){.columns = (LineSet)~part->pooled[COLUMNS].sets[slot[COLUMNS]]});
  search_from_starts(searcher);
}

// The scratch comes first, since the kernel wants it aligned.
static void lay_out_searcher(Searcher *searcher, size_t places, Arena *arena) {
  const ForwardSearch *search = &searcher->search;
  searcher->scratch =
      arena_take(arena, searcher->work->counter->kernel->ops->search_scratch_bytes(search), 1);
  searcher->row_sets = arena_take(arena, search->row_set_count, sizeof *searcher->row_sets);
  searcher->number_at = arena_take(arena, places, sizeof *searcher->number_at);
}

static bool searcher_init(Searcher *searcher, const PatchSearch *part, Workspace *work) {
  const SplitBoard *board = work->board;
  Team *team = part->team;
  SetList columns = part->streamed[COLUMNS];
  *searcher =
      (Searcher){part, work,
                 .search = {.row_count = set_size(
                                set_of_lines(board->rows.all, other_parity(team->pooled[ROWS]))),
                            .width = line_count(board->n, other_parity(team->pooled[COLUMNS])),
                            .row_set_count = part->streamed[ROWS].count,
                            .column_sets = columns.sets,
                            .column_set_count = columns.count,
                            .cells = &team->cells,
                            .capacity = search_capacity_for(board, work->counter),
                            .stop = work->counter->stop}};
  size_t places = forward_place(1U << searcher->search.width) + 1;
  Arena arena = {0};
  lay_out_searcher(searcher, places, &arena);
  arena = (Arena){.memory = buffer_reserve(&work->kernel_scratch, arena.used, 0)};
  if (!arena.memory || !room_reserve(&work->stream, MOST_STARTS, 0)) return false;
  lay_out_searcher(searcher, places, &arena);
  for (size_t place = 0; place < places; place++) searcher->number_at[place] = FORWARD_UNWANTED;
  for (size_t i = 0; i < columns.count; i++)
    searcher->number_at[forward_place(columns.sets[i])] = (uint16_t)i;
  searcher->search.row_sets = searcher->row_sets;
  searcher->search.number_at = searcher->number_at;
  return true;
}

static nq_status tally_slots(void *data, Workspace *work, Pieces *pieces) {
  const PatchSearch *part = data;
  Searcher searcher;
  if (!searcher_init(&searcher, part, work)) return NQ_ERROR_MEMORY;
  size_t row_sets = part->pooled[ROWS].count;
  for (size_t i; !is_stopping(work) && next_piece(pieces, &i);)
    tally_slot(&searcher, (const size_t[2]){i % row_sets, i / row_sets});
  return NQ_OK;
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
