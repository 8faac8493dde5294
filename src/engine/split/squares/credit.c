#include "engine/split/squares/credit.h"

#include <sys/param.h>

#include "base/unroll.h"
#include "engine/split/tuning.h"

// A count of so many digits is under 2^23, and a weight is under 2^9, so a multiplier fits in 32
// bits.
enum { MULTIPLIED_DIGITS = 4 };

static Parity parity_of(const Credit *credit, Axis axis, Role role) {
  return role == POOLED ? credit->pooled[axis] : other_parity(credit->pooled[axis]);
}

static Shape partner_shape(const Credit *credit, Axis axis, size_t pooled, size_t streamed) {
  const Shapes *shapes = &credit->partner->shapes[axis];
  return credit->pooled[axis] == EVEN ? shape_of(shapes, pooled, streamed)
                                      : shape_of(shapes, streamed, pooled);
}

static void find_members(const Credit *credit, Axis axis, size_t pooled, size_t streamed,
                         Member members[2]) {
  Parity parity = credit->pooled[axis], other = other_parity(parity);
  members[parity] = credit->box->lists[axis][parity].members[pooled];
  members[other] = credit->box->lists[axis][other].members[streamed];
}

CreditedRows credited_rows(const Credit *credit, size_t pooled, size_t streamed) {
  Shape shape = partner_shape(credit, ROWS, pooled, streamed);
  CreditedRows rows = {.partner_table = table_start(credit->partner, shape)};
  find_members(credit, ROWS, pooled, streamed, rows.members);
  return rows;
}

uint32_t find_multipliers(const Credit *credit, const CreditedRows *rows, size_t pooled_columns,
                          size_t from, size_t count, uint32_t *multipliers) {
  const Cells *cells = &credit->partner->cells;
  const uint32_t *places =
      credit->partner_cells + pooled_columns * credit->sets[COLUMNS][STREAMED].count + from;
  uint32_t bits = 0;
  for (size_t start = 0, end; start < count; start = end) {
    end = MIN(credit->stretch_ends[from + start] - from, count);
    Member columns[2];
    find_members(credit, COLUMNS, pooled_columns, from + start, columns);
    uint32_t weight = cell_weight(credit->box, rows->members, columns);
    const uint8_t *digits = cells_digit(cells, 0) + rows->partner_table;
    UNROLLED_BY(4)
    for (size_t i = start; i < end; i++) bits |= multipliers[i] = weight * digits[places[i]];
    for (int digit = 1; digit < cells->digit_count; digit++) {
      digits = cells_digit(cells, digit) + rows->partner_table;
      weight <<= DIGIT_BITS;
      UNROLLED_BY(4)
      for (size_t i = start; i < end; i++) bits |= multipliers[i] += weight * digits[places[i]];
    }
  }
  return bits;
}

static size_t square_count(const SplitBoard *board) { return (size_t)board->n * (size_t)board->n; }

bool clear_own_squares(Workspace *work) {
  return buffer_zeroed(&work->squares, square_count(work->board) * sizeof(uint128)) != NULL;
}

void add_own_squares(const Workspace *work, const Credit *credit) {
  const uint128 *own = work->squares.memory;
  pthread_mutex_lock(&credit->sums->lock);
  for (size_t i = 0; i < square_count(work->board); i++) credit->sums->squares[i] += own[i];
  pthread_mutex_unlock(&credit->sums->lock);
}

static bool list_sets(Credit *credit, Buffer *buffer) {
  size_t total = 0;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    total += credit->box->lists[axis][EVEN].count + credit->box->lists[axis][ODD].count;
  LineSet *room = buffer_reserve(buffer, 2 * total * sizeof *room, 0);
  if (!room) return false;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Role role = POOLED; role <= STREAMED; role++) {
      Parity parity = parity_of(credit, axis, role);
      MemberList list = credit->box->lists[axis][parity];
      credit->sets[axis][role] = (SetList){room, list.count};
      for (size_t i = 0; i < list.count; i++)
        *room++ = set_for(credit->colour, credit->board, axis, parity, list.members[i].set);
    }
  credit->stretch_ends = room;
  return true;
}

static bool index_columns(Credit *credit, Buffer *buffer) {
  size_t pooled = credit->sets[COLUMNS][POOLED].count;
  size_t streamed = credit->sets[COLUMNS][STREAMED].count;
  for (size_t at = 0; at < streamed;)
    for (size_t end = stretch_end(credit->box, COLUMNS, parity_of(credit, COLUMNS, STREAMED), at);
         at < end; at++)
      credit->stretch_ends[at] = (uint16_t)end;
  uint32_t *cell = credit->partner_cells =
      buffer_reserve(buffer, pooled * streamed * sizeof *cell, 0);
  for (size_t i = 0; cell && i < pooled; i++)
    for (size_t j = 0; j < streamed; j++)
      *cell++ = cell_in_table(credit->partner, partner_shape(credit, COLUMNS, i, j));
  return cell != NULL;
}

// There is an entry for each quarter of each team. Its work is cut into `parts`, which threads may
// take independently.
typedef struct {
  Credit credits[CREDITED_QUARTERS];
  size_t parts[CREDITED_QUARTERS];
  bool sliced[CREDITED_QUARTERS];
} Credits;

static nq_status credit_parts(void *data, Workspace *work, Pieces *pieces) {
  Credits *all = data;
  nq_status status = NQ_OK;
  for (size_t part; status == NQ_OK && next_piece(pieces, &part);) {
    int i = 0;
    while (part >= all->parts[i]) part -= all->parts[i++];
    status = all->sliced[i] ? credit_by_slices(work, &all->credits[i], part)
                            : credit_by_search(work, &all->credits[i]);
  }
  return status;
}

nq_status credit_squares(Workspace *work, const Box *box, UnitSums *sums) {
  Credits all = {0};
  size_t parts = 0;
  for (int i = 0; i < CREDITED_QUARTERS; i++) {
    const Team *team = &work->teams[i / 2], *partner = &work->teams[1 - i / 2];
    Parity rows = i % 2 ? ODD : EVEN;
    all.sliced[i] = can_be_sliced(team->queens);
    if (!all.sliced[i] && rows != team->pooled[ROWS]) continue;
    Credit *credit = &all.credits[i];
    *credit = (Credit){work->board,  box,
                       team->colour, {rows, crossing_parity(rows, team->colour)},
                       partner,      .sums = sums};
    if (partner->cells.digit_count > MULTIPLIED_DIGITS) return NQ_ERROR_CHECK;
    if (!list_sets(credit, &work->credited_sets[i]) ||
        !index_columns(credit, &work->partner_cells[i]))
      return NQ_ERROR_MEMORY;
    parts += all.parts[i] = all.sliced[i] ? credited_ranges(work, credit) : 1;
  }
  return split_loop(work, MIDDLE_LOOP, parts, credit_parts, &all);
}
