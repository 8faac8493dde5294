// This is the plainest way to count a unit of the split. It finds each colour's placements by
// backtracking, one queen at a time, and counts them in 64-bit cells.
#include <stdlib.h>
#include <string.h>

#include "engine/split/audit/recount.h"
#include "engine/split/plan/unit.h"

// This is the search for one colour's queens. It first fills the rows whose squares of that colour
// lie in even columns.
typedef struct {
  const Counter *counter;
  const SplitBoard *board;
  Colour colour;
  int row_count;
  int rows[2 * HALF_MAX];
  uint32_t squares[2 * HALF_MAX];
  // For each set of odd columns taken so far, this has the columns that can still lead to one of
  // the box's sets.
  uint32_t *promising;
  uint64_t *placements; // This counts the complete placements on each set of odd columns.
} Search;

static void place(const Search *search, int depth, uint32_t columns, LineSet odd, uint64_t sums,
                  uint64_t diffs) {
  if (depth == search->row_count) {
    search->placements[odd]++;
    return;
  }
  int row = search->rows[depth], mirrored = search->board->n - 1 - row;
  uint64_t safe = search->squares[depth] & search->promising[odd] &
                  ~(columns | sums >> row | diffs >> mirrored);
  for (; safe && !counter_stopped(search->counter); safe &= safe - 1) {
    int column = __builtin_ctzll(safe);
    uint64_t queen = safe & -safe;
    place(search, depth + 1, columns | (uint32_t)queen, (LineSet)(odd | column % 2 << column / 2),
          sums | queen << row, diffs | queen << mirrored);
  }
}

static LineSet own_set(const Search *search, Axis axis, Parity parity, Member light) {
  return set_for(search->colour, search->board, axis, parity, light.set);
}

static void find_promising(Search *search, MemberList odd_columns) {
  memset(search->promising, 0, sizeof *search->promising << search->board->n / 2);
  for (size_t i = 0; i < odd_columns.count; i++) {
    LineSet set = own_set(search, COLUMNS, ODD, odd_columns.members[i]), subset = 0;
    do {
      search->promising[subset] |= lines_of(set, ODD) | lines_of(UINT16_MAX, EVEN);
      subset = (LineSet)((subset - set) & set);
    } while (subset);
  }
}

// Counts the colour's placements on these rows and exactly these even columns.
static void search_rows(Search *search, const Member rows[2], Member even_columns) {
  int n = search->board->n;
  const uint32_t columns[2] = {lines_of(own_set(search, COLUMNS, EVEN, even_columns), EVEN),
                               lines_of(UINT16_MAX, ODD)};
  search->row_count = 0;
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    Parity row_parity = crossing_parity(parity, search->colour);
    uint32_t own = lines_of(own_set(search, ROWS, row_parity, rows[row_parity]), row_parity);
    for (int turn = 0; turn < n; turn++) { // The rows are taken from the centre outwards.
      int row = (n - 1) / 2 + (turn % 2 ? (turn + 1) / 2 : -turn / 2);
      if (!(own >> row & 1)) continue;
      search->rows[search->row_count] = row;
      search->squares[search->row_count++] = search->board->allowed[row] & columns[parity];
    }
  }
  place(search, 0, 0, 0, 0, 0);
}

static uint64_t take_placements(Search *search, Member odd_columns) {
  uint64_t *placements = &search->placements[own_set(search, COLUMNS, ODD, odd_columns)];
  uint64_t count = *placements;
  *placements = 0;
  return count;
}

static uint128 count_rows(Search searches[2], const Box *box, const Member rows[2]) {
  const MemberList *lists = box->lists[COLUMNS];
  uint128 value = 0;
  for (size_t even = 0; even < lists[EVEN].count && !counter_stopped(searches->counter); even++) {
    search_rows(&searches[LIGHT], rows, lists[EVEN].members[even]);
    search_rows(&searches[DARK], rows, lists[EVEN].members[even]);
    for (size_t odd = 0; odd < lists[ODD].count; odd++) {
      const Member columns[2] = {lists[EVEN].members[even], lists[ODD].members[odd]};
      value += (uint128)take_placements(&searches[LIGHT], columns[ODD]) *
               take_placements(&searches[DARK], columns[ODD]) * cell_weight(box, rows, columns);
    }
  }
  return value;
}

static uint128 count_box(Search searches[2], const Box *box) {
  const MemberList *lists = box->lists[ROWS];
  find_promising(&searches[LIGHT], box->lists[COLUMNS][ODD]);
  find_promising(&searches[DARK], box->lists[COLUMNS][ODD]);
  uint128 value = 0;
  for (size_t even = 0; even < lists[EVEN].count; even++)
    for (size_t odd = 0; odd < lists[ODD].count; odd++)
      value += count_rows(searches, box,
                          (const Member[2]){lists[EVEN].members[even], lists[ODD].members[odd]});
  return value;
}

nq_status split_recount_by_recursion(Counter *counter, const void *description, uint128 *value) {
  const SplitUnit *unit = description;
  size_t sets = (size_t)1 << unit->board->n / 2;
  uint64_t *placements = calloc(2 * sets, sizeof *placements);
  uint32_t *promising = calloc(2 * sets, sizeof *promising);
  bool ready = placements && promising;
  *value = 0;
  for (int i = 0; ready && i < unit->box_count; i++) {
    Search searches[2] = {
        {counter, unit->board, LIGHT, .promising = promising, .placements = placements},
        {counter, unit->board, DARK, .promising = promising + sets,
         .placements = placements + sets}};
    *value += count_box(searches, &unit->boxes[i]);
  }
  free(placements);
  free(promising);
  return !ready ? NQ_ERROR_MEMORY : counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}
