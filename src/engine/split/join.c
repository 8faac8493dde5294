// A pattern is a set of even lines with a set of odd ones. Each pattern of the rows picks one table
// of each team, and each pattern of the columns picks one cell in both tables. Which cells pair up
// is the same for all the tables. So the tables are joined a batch at a time, with one byte of a
// vector for each, and the cost of looking up a pair of cells is shared by the whole batch.
#include "engine/split/join.h"

#include <sys/param.h>

enum { FEW_TABLES = 4 };

typedef struct {
  const Team *teams;
  const Box *box;
  // There is a pair for each pattern of the columns, in the order of next_rectangle().
  const CellPair *pairs;
  UnitSums *sums;
} Join;

typedef struct {
  const Join *join;
  const KernelOps *ops;
  uint8_t *interleaved[2][MAX_DIGITS];
  size_t count; // The batch has so many patterns of the rows.
  Member rows[MAX_VECTOR_BYTES][2];
  size_t tables[2][MAX_VECTOR_BYTES];
} Batch;

// A rectangle is a range of the even column sets with a range of the odd ones, chosen so that all
// its patterns have the same weight.
typedef struct {
  size_t from[2], to[2];
} Rectangle;

// Moves on to the next rectangle, or to the first if it is zeroed. It returns false after the last.
static bool next_rectangle(const Box *box, Rectangle *rectangle) {
  const MemberList *lists = box->lists[COLUMNS];
  if (!rectangle->to[ODD] || rectangle->to[EVEN] == lists[EVEN].count) {
    if (rectangle->to[ODD] == lists[ODD].count) return false;
    rectangle->from[ODD] = rectangle->to[ODD];
    rectangle->to[ODD] = stretch_end(box, COLUMNS, ODD, rectangle->from[ODD]);
    rectangle->to[EVEN] = 0;
  }
  rectangle->from[EVEN] = rectangle->to[EVEN];
  rectangle->to[EVEN] = stretch_end(box, COLUMNS, EVEN, rectangle->from[EVEN]);
  return true;
}

static inline uint32_t cell_of(const Team *team, size_t even, size_t odd) {
  return cell_in_table(team, shape_of(&team->shapes[COLUMNS], even, odd));
}

// One team's table may be laid out as the transpose of the other's. Going through the patterns in
// narrow strips keeps the accesses to both close together.
static void pair_cells(const Team teams[2], const Box *box, CellPair *pairs) {
  enum { STRIP = 8 };
  for (Rectangle area = {0}; next_rectangle(box, &area);)
    for (size_t strip = area.from[EVEN]; strip < area.to[EVEN]; strip += STRIP)
      for (size_t odd = area.from[ODD]; odd < area.to[ODD]; odd++)
        for (size_t even = strip; even < strip + STRIP && even < area.to[EVEN]; even++)
          *pairs++ =
              (CellPair){cell_of(&teams[LIGHT], even, odd), cell_of(&teams[DARK], even, odd)};
}

static void interleave(Batch *batch, Colour colour) {
  const Team *team = &batch->join->teams[colour];
  for (int digit = 0; digit < team->cells.digit_count; digit++) {
    const uint8_t *tables[MAX_VECTOR_BYTES];
    for (size_t i = 0; i < batch->ops->vector_bytes; i++)
      tables[i] =
          cells_digit(&team->cells, digit) + batch->tables[colour][i < batch->count ? i : 0];
    batch->ops->interleave(tables, team->table_cells, batch->interleaved[colour][digit]);
  }
}

// Does the work of the kernel's join without vectors, for a batch that is too small to repay
// interleaving.
static void join_plainly(const Batch *batch, const int digits[2], const CellPair *pairs,
                         size_t count, uint64_t *totals) {
  const Team *teams = batch->join->teams;
  for (size_t i = 0; i < batch->count; i++) {
    const uint8_t *light =
        cells_digit(&teams[LIGHT].cells, digits[LIGHT]) + batch->tables[LIGHT][i];
    const uint8_t *dark = cells_digit(&teams[DARK].cells, digits[DARK]) + batch->tables[DARK][i];
    uint64_t total = 0;
    for (const CellPair *pair = pairs; pair < pairs + count; pair++)
      total += (uint64_t)light[pair->light] * dark[pair->dark];
    totals[i] = total;
  }
}

// The 64-bit sum cannot overflow. It covers at most 2^6 tables of under 2^28 pairs, a product of
// digits is under 2^14, and a weight is under 2^9, which makes under 2^57.
static uint128 join_rectangle(const Batch *batch, Rectangle area, const CellPair *pairs,
                              size_t count) {
  const MemberList *lists = batch->join->box->lists[COLUMNS];
  const Member columns[2] = {lists[EVEN].members[area.from[EVEN]],
                             lists[ODD].members[area.from[ODD]]};
  uint64_t weights[MAX_VECTOR_BYTES], totals[MAX_VECTOR_BYTES];
  for (size_t i = 0; i < batch->count; i++)
    weights[i] = cell_weight(batch->join->box, batch->rows[i], columns);
  uint128 value = 0;
  for (int light = 0; light < batch->join->teams[LIGHT].cells.digit_count; light++)
    for (int dark = 0; dark < batch->join->teams[DARK].cells.digit_count; dark++) {
      if (batch->count > FEW_TABLES)
        batch->ops->join(batch->interleaved[LIGHT][light], batch->interleaved[DARK][dark], pairs,
                         count, totals);
      else
        join_plainly(batch, (const int[2]){light, dark}, pairs, count, totals);
      uint64_t sum = 0;
      for (size_t i = 0; i < batch->count; i++) sum += totals[i] * weights[i];
      value += (uint128)sum << DIGIT_BITS * (light + dark);
    }
  return value;
}

static uint128 join_batch(Batch *batch) {
  if (batch->count > FEW_TABLES) {
    interleave(batch, LIGHT);
    interleave(batch, DARK);
  }
  uint128 value = 0;
  const CellPair *pairs = batch->join->pairs;
  for (Rectangle area = {0}; next_rectangle(batch->join->box, &area);) {
    size_t count = (area.to[EVEN] - area.from[EVEN]) * (area.to[ODD] - area.from[ODD]);
    value += join_rectangle(batch, area, pairs, count);
    pairs += count;
  }
  return value;
}

static bool reserve_batch(Batch *batch, Buffer *buffer) {
  const Team *teams = batch->join->teams;
  size_t sizes[2], bytes = 0;
  for (Colour colour = LIGHT; colour <= DARK; colour++) {
    sizes[colour] = teams[colour].table_cells * batch->ops->vector_bytes;
    bytes += sizes[colour] * (size_t)teams[colour].cells.digit_count;
  }
  uint8_t *room = buffer_reserve(buffer, bytes, 0);
  for (Colour colour = LIGHT; room && colour <= DARK; colour++)
    for (int digit = 0; digit < teams[colour].cells.digit_count; digit++) {
      batch->interleaved[colour][digit] = room;
      room += sizes[colour];
    }
  return room != NULL;
}

static size_t patterns_along(const Box *box, Axis axis) {
  return box->lists[axis][EVEN].count * box->lists[axis][ODD].count;
}

static void choose_tables(Batch *batch, size_t first_pattern) {
  const Join *join = batch->join;
  const MemberList *rows = join->box->lists[ROWS];
  batch->count = MIN(patterns_along(join->box, ROWS) - first_pattern, batch->ops->vector_bytes);
  for (size_t i = 0; i < batch->count; i++) {
    size_t even = (first_pattern + i) / rows[ODD].count,
           odd = (first_pattern + i) % rows[ODD].count;
    batch->rows[i][EVEN] = rows[EVEN].members[even];
    batch->rows[i][ODD] = rows[ODD].members[odd];
    for (Colour colour = LIGHT; colour <= DARK; colour++) {
      const Team *team = &join->teams[colour];
      batch->tables[colour][i] = table_start(team, shape_of(&team->shapes[ROWS], even, odd));
    }
  }
}

static nq_status join_batches(void *data, Workspace *work, Pieces *pieces) {
  Join *join = data;
  Batch batch = {.join = join, .ops = work->counter->kernel->ops};
  if (!reserve_batch(&batch, &work->interleaved)) return NQ_ERROR_MEMORY;
  uint128 value = 0;
  for (size_t i; !is_stopping(work) && next_piece(pieces, &i);) {
    choose_tables(&batch, i * batch.ops->vector_bytes);
    value += join_batch(&batch);
  }
  pthread_mutex_lock(&join->sums->lock);
  join->sums->value += value;
  pthread_mutex_unlock(&join->sums->lock);
  return NQ_OK;
}

nq_status join_teams(Workspace *work, const Box *box, UnitSums *sums) {
  CellPair *pairs =
      buffer_reserve(&work->cell_pairs, patterns_along(box, COLUMNS) * sizeof *pairs, 0);
  if (!pairs) return NQ_ERROR_MEMORY;
  pair_cells(work->teams, box, pairs);
  Join join = {work->teams, box, pairs, sums};
  size_t batches = howmany(patterns_along(box, ROWS), work->counter->kernel->ops->vector_bytes);
  return split_loop(work, INNER_LOOP, batches, join_batches, &join);
}
