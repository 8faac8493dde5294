#include "engine/split/squares/credit.h"

#include "engine/split/tuning.h"

// Counts of so many digits are under 2^23, and a weight is under 2^9, so a worth fits in 32 bits.
enum { WORTH_DIGITS = 4 };

static Parity parity_of(const Credit *credit, Axis axis, Role role) {
  return role == POOLED ? credit->team->pooled[axis] : other_parity(credit->team->pooled[axis]);
}

Quarter credited_quarter(const Credit *credit, Role role, size_t rows) {
  return quarter_of(credit->board, credit->team->colour, parity_of(credit, ROWS, role),
                    credit->sets[ROWS][role].sets[rows]);
}

static Shape partner_shape(const Credit *credit, Axis axis, size_t pooled, size_t streamed) {
  const Shapes *shapes = &credit->partner->shapes[axis];
  return credit->team->pooled[axis] == EVEN ? shape_of(shapes, pooled, streamed)
                                            : shape_of(shapes, streamed, pooled);
}

static uint32_t weight_at(const Credit *credit, const size_t rows[2], const size_t columns[2]) {
  Member members[2][2];
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Role role = POOLED; role <= STREAMED; role++) {
      Parity parity = parity_of(credit, axis, role);
      members[axis][parity] =
          credit->box->lists[axis][parity].members[(axis == ROWS ? rows : columns)[role]];
    }
  return cell_weight(credit->box, members[ROWS], members[COLUMNS]);
}

void find_worths(const Credit *credit, const size_t rows[2], size_t pooled_columns, size_t from,
                 size_t count, uint32_t *worths) {
  const Cells *cells = &credit->partner->cells;
  size_t table =
      table_start(credit->partner, partner_shape(credit, ROWS, rows[POOLED], rows[STREAMED]));
  const uint32_t *places =
      credit->partner_cells + pooled_columns * credit->sets[COLUMNS][STREAMED].count + from;
  for (size_t start = 0, end; start < count; start = end) {
    end = credit->stretch_ends[from + start] - from;
    if (end > count) end = count;
    uint32_t weight = weight_at(credit, rows, (const size_t[2]){pooled_columns, from + start});
    const uint8_t *digits = cells_digit(cells, 0) + table;
    for (size_t i = start; i < end; i++) worths[i] = weight * digits[places[i]];
    for (int digit = 1; digit < cells->digit_count; digit++) {
      digits = cells_digit(cells, digit) + table;
      weight <<= DIGIT_BITS;
      for (size_t i = start; i < end; i++) worths[i] += weight * digits[places[i]];
    }
  }
}

static size_t square_count(const SplitBoard *board) { return (size_t)board->n * (size_t)board->n; }

bool clear_own_squares(Workspace *work) {
  return buffer_zeroed(&work->squares, square_count(work->board) * sizeof(uint128)) != NULL;
}

void add_own_squares(const Workspace *work, const Credit *credit) {
  const uint128 *own = work->squares.memory;
  pthread_mutex_lock(&credit->shared->lock);
  for (size_t i = 0; i < square_count(work->board); i++) credit->shared->squares[i] += own[i];
  pthread_mutex_unlock(&credit->shared->lock);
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
      List list = credit->box->lists[axis][parity];
      credit->sets[axis][role] = (SetList){room, list.count};
      for (size_t i = 0; i < list.count; i++)
        *room++ = set_for(credit->team->colour, credit->board, axis, parity, list.members[i].set);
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

// Both go by Colour.
typedef struct {
  Credit credits[2];
  size_t parts[2];
} Credits;

static nq_status credit_parts(void *context, Workspace *work, Pieces *pieces) {
  Credits *both = context;
  nq_status status = NQ_OK;
  for (size_t i; status == NQ_OK && next_piece(pieces, &i);) {
    Credit *credit = &both->credits[i < both->parts[LIGHT] ? LIGHT : DARK];
    size_t part = i < both->parts[LIGHT] ? i : i - both->parts[LIGHT];
    status = is_sliced(credit->team) ? credit_by_slices(work, credit, part)
                                     : credit_by_search(work, credit);
  }
  return status;
}

nq_status credit_squares(Workspace *work, const Box *box) {
  SharedSquares shared = {PTHREAD_MUTEX_INITIALIZER, work->counter->squares};
  Credits both;
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    Credit *credit = &both.credits[colour];
    *credit = (Credit){work->board, box, &work->teams[colour],
                       &work->teams[colour == LIGHT ? DARK : LIGHT], .shared = &shared};
    if (credit->partner->cells.digit_count > WORTH_DIGITS) return NQ_ERROR_CHECK;
    if (!list_sets(credit, &work->credited_sets[colour]) ||
        !index_columns(credit, &work->partner_cells[colour]))
      return NQ_ERROR_MEMORY;
    both.parts[colour] = is_sliced(credit->team) ? credited_pools(work, credit) : 1;
  }
  return split_loop(work, OUTER_LOOP, both.parts[LIGHT] + both.parts[DARK], credit_parts, &both);
}
