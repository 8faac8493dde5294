// This is how an audit counts a unit. For each colour, the placements on the even rows are listed
// once for a whole box. Then, for one set of odd rows at a time, they are paired with the
// placements on the odd rows, and the pairs are counted in plain 32-bit cells. Last, the two
// colours' cells are multiplied.
#include "engine/split/audit/recount.h"

#include <string.h>

#include "engine/split/audit/pairs.h"
#include "engine/split/plan/cost.h"

enum {
  MOST_LISTED_ROWS = 11, // With one more row, a single set has millions of placements.
  MOST_CELLS = 1 << 22,  // The tables of a larger box overflow the cache.
};

// This is one colour's state. Its even rows go with one of X column sets, and its odd rows with one
// of Y. The cell for even row set r and column sets x and y has the index (r * X + x) * Y + y.
typedef struct {
  PlacementList lists[2]; // These are indexed by the Parity of the rows.
  Buffer cells;
} Side;

typedef struct {
  const Counter *counter;
  const SplitBoard *board;
  Side sides[2]; // These are indexed by Colour.
  Buffer scratch;
} Recount;

static MemberList columns_of(const Box *box, Colour colour, Parity row_parity) {
  return box->lists[COLUMNS][crossing_parity(row_parity, colour)];
}

static size_t cells_in(const Box *box) {
  return box->lists[ROWS][EVEN].count * box->lists[COLUMNS][EVEN].count *
         box->lists[COLUMNS][ODD].count;
}

static void list_quarter(Recount *recount, const Box *box, Colour colour, Parity parity,
                         MemberList rows) {
  const SplitBoard *board = recount->board;
  PlacementList *list = &recount->sides[colour].lists[parity];
  MemberList columns = columns_of(box, colour, parity);
  Parity column_parity = crossing_parity(parity, colour);
  size_t step = parity == EVEN ? columns_of(box, colour, ODD).count : 1;
  list->count = 0;
  for (size_t i = 0; i < rows.count * columns.count && !counter_stopped(recount->counter); i++) {
    LineSet row_set = set_for(colour, board, ROWS, parity, rows.members[i / columns.count].set);
    LineSet column_set =
        set_for(colour, board, COLUMNS, column_parity, columns.members[i % columns.count].set);
    list_placements(list, board, lines_of(row_set, parity), lines_of(column_set, column_parity),
                    (uint32_t)(i * step));
  }
}

static nq_status fill_cells(Recount *recount, const Box *box, Colour colour, size_t odd_rows) {
  Side *side = &recount->sides[colour];
  uint32_t *cells = buffer_reserve(&side->cells, cells_in(box) * sizeof *cells, 0);
  if (!cells) return NQ_ERROR_MEMORY;
  memset(cells, 0, cells_in(box) * sizeof *cells);
  list_quarter(recount, box, colour, ODD, list_part(box->lists[ROWS][ODD], odd_rows, odd_rows + 1));
  return count_pairs(recount->counter, recount->board->n, &side->lists[EVEN], &side->lists[ODD],
                     cells, &recount->scratch);
}

// Sums the weighted products for the odd column sets from `from` up to `to`, which must all have
// the same weight.
static uint128 multiply_stretch(const Recount *recount, const Box *box, size_t odd_rows,
                                size_t from, size_t to) {
  const uint32_t *light = recount->sides[LIGHT].cells.memory;
  const uint32_t *dark = recount->sides[DARK].cells.memory;
  MemberList evens = box->lists[COLUMNS][EVEN], odds = box->lists[COLUMNS][ODD];
  uint128 value = 0;
  for (size_t i = 0; i < box->lists[ROWS][EVEN].count; i++, dark += evens.count * odds.count) {
    const Member rows[2] = {box->lists[ROWS][EVEN].members[i],
                            box->lists[ROWS][ODD].members[odd_rows]};
    for (size_t even = 0; even < evens.count; even++, light += odds.count) {
      uint128 sum = 0;
      for (size_t odd = from; odd < to; odd++)
        sum += (uint64_t)light[odd] * dark[odd * evens.count + even];
      value +=
          sum * cell_weight(box, rows, (const Member[2]){evens.members[even], odds.members[from]});
    }
  }
  return value;
}

static uint128 multiply(const Recount *recount, const Box *box, size_t odd_rows) {
  MemberList odds = box->lists[COLUMNS][ODD];
  uint128 value = 0;
  for (size_t from = 0, to; from < odds.count; from = to) {
    to = stretch_end(box, COLUMNS, ODD, from);
    value += multiply_stretch(recount, box, odd_rows, from, to);
  }
  return value;
}

// Returns the list to halve so that the box comes closer to fitting in memory, or null if there is
// no need or no way.
static MemberList *list_too_long(const Recount *recount, Box *box) {
  const SplitBoard *board = recount->board;
  MemberList *rows = &box->lists[ROWS][EVEN];
  double most = (double)recount->counter->budget / 8 / sizeof(Listed);
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    MemberList *with_odd = &box->lists[COLUMNS][crossing_parity(ODD, colour)];
    MemberList *with_even = &box->lists[COLUMNS][crossing_parity(EVEN, colour)];
    double few = placements_per_set(board, queens_in(board, box, colour, ODD));
    double many = placements_per_set(board, queens_in(board, box, colour, EVEN));
    if (with_odd->count > 1 && 4 * few * (double)with_odd->count > most) return with_odd;
    if (many * (double)(rows->count * with_even->count) <= most) continue;
    if (rows->count > 1) return rows;
    if (with_even->count > 1) return with_even;
  }
  size_t cells = cells_in(box);
  bool too_many = cells > MOST_CELLS || 8 * cells * sizeof(uint32_t) > recount->counter->budget;
  return too_many && rows->count > 1 ? rows : NULL;
}

// Adds the box's weighted solutions to `value`.
static nq_status count_box(Recount *recount, Box box, uint128 *value) {
  MemberList *list = list_too_long(recount, &box);
  if (list) {
    MemberList whole = *list;
    *list = list_part(whole, 0, whole.count / 2);
    nq_status status = count_box(recount, box, value);
    *list = list_part(whole, whole.count / 2, whole.count);
    return status == NQ_OK ? count_box(recount, box, value) : status;
  }
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    list_quarter(recount, &box, colour, EVEN, box.lists[ROWS][EVEN]);
    order_placements(&recount->sides[colour].lists[EVEN], recount->board->n);
  }
  for (size_t odd_rows = 0; odd_rows < box.lists[ROWS][ODD].count; odd_rows++) {
    nq_status status = fill_cells(recount, &box, LIGHT, odd_rows);
    if (status == NQ_OK) status = fill_cells(recount, &box, DARK, odd_rows);
    if (counter_stopped(recount->counter)) return NQ_STOPPED;
    if (status != NQ_OK) return status;
    *value += multiply(recount, &box, odd_rows);
  }
  return NQ_OK;
}

nq_status split_recount(Counter *counter, const void *description, uint128 *value) {
  const SplitUnit *unit = description;
  Recount recount = {.counter = counter, .board = unit->board};
  nq_status status = counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
  *value = 0;
  for (const Box *box = unit->boxes; box < unit->boxes + unit->box_count; box++)
    if (box_cells(box) > 0 &&
        most_rows_for(unit->board, queens_in(unit->board, box, LIGHT, EVEN)) > MOST_LISTED_ROWS)
      return split_recount_by_recursion(counter, description, value);
  for (int i = 0; i < unit->box_count && status == NQ_OK; i++)
    if (box_cells(&unit->boxes[i]) > 0) status = count_box(&recount, unit->boxes[i], value);
  for (Side *side = recount.sides; side < recount.sides + 2; side++) {
    buffer_release(&side->lists[EVEN].memory);
    buffer_release(&side->lists[ODD].memory);
    buffer_release(&side->cells);
  }
  buffer_release(&recount.scratch);
  return status;
}
