#include "engine/split/count.h"

#include <string.h>

#include "engine/split/crowding.h"
#include "engine/split/tuning.h"
#include "kernel/ops.h"

// Below this, a product of two cells is below 2^48, and a column of up to 2^16 sums in 64 bits.
enum { CELL_LIMIT = 1 << 24 };

// Adds the weighted solutions of one member: the product of its two tables.
static nq_status join(const Tallier *tallier, const Tile *tile, size_t index, uint128 *value) {
  const Member *member = &tile->unit->members[index];
  Columns even = columns_of(tallier->board, tile, member, 0, 0);
  size_t even_tied = sets_before(tile, 0, member->columns[0].tied);
  size_t odd_bounds[3] = {0, sets_before(tile, 1, member->columns[1].tied),
                          sets_before(tile, 1, member->columns[1].limit)};
  uint64_t *sums = tallier->column_sums.memory;
  for (unsigned odd_tie = 0; odd_tie < 2; odd_tie++) {
    size_t at = odd_bounds[odd_tie] * tile->stride;
    size_t rows = odd_bounds[odd_tie + 1] - odd_bounds[odd_tie];
    if (!rows) continue;
    if (tallier->kernel->ops->join(tile->tables[0][index] + at, tile->tables[1][index] + at, rows,
                                   tile->stride, sums) >= CELL_LIMIT)
      return NQ_ERROR_CHECK;
    uint128 by_even_tie[2] = {0, 0};
    for (size_t i = 0; i < even.count; i++)
      by_even_tie[i >= even_tied] += (uint128)sums[i] * mirror_weight(tallier->board, even.sets[i]);
    for (unsigned even_tie = 0; even_tie < 2; even_tie++)
      *value += by_even_tie[even_tie] * (member->weight / (tile->unit->ties + odd_tie + even_tie));
  }
  return NQ_OK;
}

static void turn_tables(uint32_t *tables[MAX_MEMBERS], size_t count) {
  uint32_t *last = tables[count - 1];
  memmove(tables + 1, tables, (count - 1) * sizeof *tables);
  tables[0] = last;
}

static nq_status take_step(Tallier *tallier, Tile *tile, const Step *step, TallyTeam *tally,
                           uint128 *value) {
  nq_status status = NQ_OK;
  for (int team = 0; team < 2 && status == NQ_OK; team++) {
    if (step->members_turn) turn_tables(tile->tables[team], tile->unit->member_count);
    for (uint32_t left = step->stale[team]; left; left &= left - 1)
      memset(tile->tables[team][__builtin_ctz(left)], 0, tile->table_cells * sizeof(uint32_t));
    if (step->stale[team]) status = tally(tallier, tile, step, team);
  }
  if (atomic_load(tallier->stop)) return NQ_STOPPED;
  for (size_t i = 0; i < tile->unit->member_count && status == NQ_OK; i++)
    status = join(tallier, tile, i, value);
  return status;
}

static bool is_hopeless(const OpenBoard *board, const Tile *tile, const Walk *walk, int team) {
  const Member *members = tile->unit->members, *last = members + tile->unit->member_count - 1;
  int spread = 0; // the last member has every column set that the others have
  for (int parity = 0; parity < 2; parity++)
    spread += widest_spread(board->n, columns_of(board, tile, last, team, parity), parity);
  for (const Step *step = walk->steps; step < walk->steps + walk->step_count; step++)
    for (const Member *member = members; member <= last; member++)
      if (!too_crowded(member_rows(board, member, step, team) | step_rows(board, step, team), spread))
        return false;
  return true;
}

static bool reserve_tables(Tallier *tallier, Tile *tile) {
  size_t members = tile->unit->member_count;
  tile->stride = round_up(sets_before(tile, 0, SIZE_MAX), TABLE_ALIGN);
  tile->table_cells = round_up(sets_before(tile, 1, SIZE_MAX), TABLE_ALIGN) * tile->stride;
  uint32_t *cells =
      buffer_reserve(&tallier->tables, 2 * members * tile->table_cells * sizeof *cells, 0);
  for (size_t i = 0; cells && i < 2 * members; i++)
    tile->tables[i % 2][i / 2] = cells + i * tile->table_cells;
  return cells && buffer_reserve(&tallier->column_sums, tile->stride * sizeof(uint64_t), 0);
}

static nq_status count_tile(Tallier *tallier, Tile *tile, const Walk *walk, TallyTeam *tally,
                            uint128 *value) {
  if (is_hopeless(tallier->board, tile, walk, 0) || is_hopeless(tallier->board, tile, walk, 1))
    return NQ_OK;
  nq_status status = reserve_tables(tallier, tile) ? NQ_OK : NQ_ERROR_MEMORY;
  for (size_t i = 0; i < walk->step_count && status == NQ_OK; i++)
    status = take_step(tallier, tile, &walk->steps[i], tally, value);
  return status;
}

nq_status split_count(Tallier *tallier, const SplitUnit *unit, uint128 *value) {
  Walk walk = walk_of(tallier->board, unit);
  Method method = method_for(tallier->board, unit);
  size_t parts[2];
  for (int parity = 0; parity < 2; parity++)
    parts[parity] =
        parts_needed(unit->ranges[parity].to - unit->ranges[parity].from, method.tile_sets[parity]);
  nq_status status = NQ_OK;
  *value = 0;
  for (size_t i = 0; i < parts[0] * parts[1] && status == NQ_OK; i++) {
    Tile tile = {.unit = unit,
                 .ranges = {part_of(unit->ranges[0], i / parts[1], parts[0]),
                            part_of(unit->ranges[1], i % parts[1], parts[1])}};
    status = count_tile(tallier, &tile, &walk, method.sliced ? tally_by_slices : tally_by_frontier,
                        value);
  }
  *value *= walk.repeats;
  return status;
}
