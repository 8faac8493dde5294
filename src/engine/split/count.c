#include "engine/split/count.h"

#include <math.h>

#include "engine/split/crowding.h"
#include "kernel/ops.h"

extern int tune[8];
enum {
  // A thread's own quarters. More makes larger pools of seeds, which cluster better.
  QUARTER_BUDGET = 28 << 20,
  PLACEMENT_BYTES = 9, // as a seed or in a stream
  MAX_TILE_SETS = 1024,
  // Below this, a product of two cells is below 2^48, and a column of up to 2^16 sums in 64 bits.
  CELL_LIMIT = 1 << 24,
};

// ---- Memory ----

// A fit to counts at N = 20 to 28, a little on the high side.
static double placements_per_set(const OpenBoard *board, int rows) {
  return tgamma(rows + 1) * exp(-1.45 * rows * (rows - 1) / board->n);
}

bool keeps_quarters(const OpenBoard *board) { return board->scheme != NO_SYMMETRY && board->n <= 22; }

size_t kept_quarter_bytes(const OpenBoard *board) {
  return keeps_quarters(board) ? (size_t)(400e6 * pow(2.9, board->n - 22)) : 0;
}

size_t tallier_bytes(const OpenBoard *board) { return (size_t)(board->n <= 22 ? 8 : 64) << 20; }

// A part of the unit's column sets, small enough for the quarters on them to fit the budget.
typedef struct {
  size_t from[2], to[2];
} Tile;

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// ---- One pattern ----

static size_t within(const Tile *tile, int parity, size_t index) {
  return index < tile->from[parity] ? 0 : least(index, tile->to[parity]) - tile->from[parity];
}

// The first team has its even columns in the rows of its phase; the second team has its odd ones.
static Team team_of(const OpenBoard *board, const SplitUnit *unit, const Tile *tile,
                    const Pattern *pattern, int index) {
  Team team = {.index = index};
  uint32_t rows = index ? board->rows ^ pattern->first_rows : pattern->first_rows;
  for (int parity = 0; parity < 2; parity++) {
    team.rows[parity] = rows & lines_of(UINT16_MAX, pattern->phase ^ index ^ parity);
    team.columns[parity] =
        (Columns){unit->columns[parity].sets + tile->from[parity], within(tile, parity, SIZE_MAX),
                  index ? set_of_lines(board->columns, parity) : 0};
    team.used[parity] = within(tile, parity, pattern->columns[parity].limit);
  }
  return team;
}

// Equal for two teams that differ only by a move up or down an even board. Such teams have the
// same table, and each step of a walk moves one of its two teams in that way.
static uint64_t shape_of(const OpenBoard *board, const Team *team) {
  uint32_t all = team->rows[0] | team->rows[1];
  int moved = board->scheme == EVEN_BOARD && all ? __builtin_ctz(all) : 0;
  return (uint64_t)(team->rows[0] >> moved) << 32 | team->rows[1] >> moved;
}

static nq_status join(Tallier *tallier, const Tile *tile, const Pattern *pattern,
                      const Team *first, const Table tables[2], uint128 *value) {
  size_t stride = tables[0].stride, even_tied = within(tile, 0, pattern->columns[0].tied);
  size_t bounds[3] = {0, within(tile, 1, pattern->columns[1].tied), first->used[1]};
  uint64_t *sums = tallier->column_sums;
  for (unsigned odd_tie = 0; odd_tie < 2; odd_tie++) {
    size_t at = bounds[odd_tie] * stride, rows = bounds[odd_tie + 1] - bounds[odd_tie];
    if (!rows) continue;
    if (tallier->kernel->ops->join(tables[0].cells + at, tables[1].cells + at, rows, stride, sums) >=
        CELL_LIMIT)
      return NQ_ERROR_CHECK;
    uint128 by_even_tie[2] = {0, 0};
    for (size_t even = 0; even < first->used[0]; even++)
      by_even_tie[even >= even_tied] +=
          (uint128)sums[even] * column_weight(tallier->board, first->columns[0].sets[even]);
    for (unsigned even_tie = 0; even_tie < 2; even_tie++)
      *value += by_even_tie[even_tie] * (pattern->weight / (pattern->ties + odd_tie + even_tie));
  }
  return NQ_OK;
}

// ---- One tile ----

// Each team's latest table.
typedef struct {
  Table tables[2];
  uint64_t shapes[2];
  int column_spreads[2];
} Latest;

static nq_status count_pattern(Tallier *tallier, const SplitUnit *unit, const Tile *tile,
                               const Pattern *pattern, Latest *latest, uint128 *value) {
  Team teams[2];
  for (int i = 0; i < 2; i++) {
    teams[i] = team_of(tallier->board, unit, tile, pattern, i);
    if (!teams[i].used[0] || !teams[i].used[1] ||
        too_crowded(teams[i].rows[0] | teams[i].rows[1], latest->column_spreads[i]))
      return NQ_OK;
  }
  for (int i = 0; i < 2; i++) {
    uint64_t shape = shape_of(tallier->board, &teams[i]);
    if (shape != latest->shapes[i]) {
      nq_status status = tally_team(tallier, &teams[i], &latest->tables[i]);
      if (status != NQ_OK) return status;
      latest->shapes[i] = shape;
    }
    if (latest->tables[i].empty) return NQ_OK;
  }
  return join(tallier, tile, pattern, &teams[0], latest->tables, value);
}

static nq_status count_tile(Tallier *tallier, const SplitUnit *unit, const Tile *tile,
                            uint128 *value) {
  Latest latest = {.shapes = {UINT64_MAX, UINT64_MAX}};
  for (int i = 0; i < 2; i++)
    latest.column_spreads[i] = widest_spread(
        tallier->board->n, team_of(tallier->board, unit, tile, unit->patterns, i).columns);
  for (size_t i = 0; i < unit->pattern_count; i++) {
    nq_status status = count_pattern(tallier, unit, tile, &unit->patterns[i], &latest, value);
    if (atomic_load(tallier->stop)) return NQ_STOPPED;
    if (status != NQ_OK) return status;
  }
  return NQ_OK;
}

// ---- One unit ----

// How many sets of each parity a tile takes.
static void choose_tile_sides(const OpenBoard *board, const SplitUnit *unit, const Tile *whole,
                              size_t sides[2]) {
  double bytes_per_set = 0;
  bool all_odd_sets = false;
  for (int i = 0; i < 2; i++) {
    Team team = team_of(board, unit, whole, unit->patterns, i);
    int rows = (set_size(team.rows[0] | team.rows[1]) + 1) / 2;
    int shapes = board->scheme == EVEN_BOARD ? 2 * rows : 16;
    if (suits_slicing(&team))
      bytes_per_set += placements_per_set(board, rows) * shapes * PLACEMENT_BYTES;
    else
      all_odd_sets = true; // the frontier finds them all, wanted or not
  }
  size_t side = round_up((size_t)fmin(QUARTER_BUDGET / (bytes_per_set + 1), MAX_TILE_SETS), 64);
  sides[0] = all_odd_sets ? least(side, 128) : side;
  sides[1] = all_odd_sets ? whole->to[1] : side;
}

static void forget_side(Tallier *tallier, int parity) {
  for (int team = 0; team < 2; team++) forget_quarters(tallier, team, parity);
}

nq_status split_count(Tallier *tallier, const SplitUnit *unit, uint128 *value) {
  *value = 0;
  if (!unit->pattern_count) return NQ_OK;
  Tile whole = {{unit->even_from, 0}, {unit->even_to, unit->columns[1].count}}, tile;
  if (keeps_quarters(tallier->board)) return count_tile(tallier, unit, &whole, value);

  // Later patterns never have fewer sets than earlier ones.
  const Pattern *last = &unit->patterns[unit->pattern_count - 1];
  size_t sides[2];
  for (int parity = 0; parity < 2; parity++)
    whole.to[parity] = least(whole.to[parity], last->columns[parity].limit);
  choose_tile_sides(tallier->board, unit, &whole, sides);
  for (tile.from[0] = whole.from[0]; tile.from[0] < whole.to[0]; tile.from[0] = tile.to[0]) {
    tile.to[0] = least(tile.from[0] + sides[0], whole.to[0]);
    forget_side(tallier, 0);
    for (tile.from[1] = 0; tile.from[1] < whole.to[1]; tile.from[1] = tile.to[1]) {
      tile.to[1] = least(tile.from[1] + sides[1], whole.to[1]);
      forget_side(tallier, 1);
      nq_status status = count_tile(tallier, unit, &tile, value);
      if (status != NQ_OK) return status;
    }
  }
  return NQ_OK;
}
