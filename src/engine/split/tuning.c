#include "engine/split/tuning.h"

#include <math.h>
#include <sys/param.h>

#include "engine/split/plan/cost.h"

enum {
  MEBIBYTE = 1 << 20,
  // A thread with less memory than this has none to spare for a region of huge pages.
  REGION_BUDGET = 64 * MEBIBYTE,
  // A board with fewer rows than this would fill little of a huge page.
  REGION_ROWS = 14,
  // A region of this size holds the buffers of most boxes up to N = 21.
  REGION_BYTES = 24 * MEBIBYTE,
  // At worst, buffers fill the region and then outgrow it, and each ends in a page of its own.
  PARTLY_USED_PAGES = REGION_BYTES + 8 * MEBIBYTE,
  // The units of split-2 need all of this budget.
  ROOMY_BUDGET = 512 * MEBIBYTE,
  // A budget goes first to the stream and its narrowed copies, up to a quarter of it. The rest is
  // shared between the pool and the tables.
  STREAM_BYTES = 64 * MEBIBYTE,
  // A streamed placement takes three words in each of five copies, and this adds a margin.
  STREAMED_BYTES = 80,
  // A search uses the stream's share. One state at each of its depths takes at most this much.
  SEARCHED_BYTES = 336,
  // The pool and the tables share equally, until both have this much. Any more goes to the tables,
  // unless a sliced team has a quarter of 8 rows: only that gains from a large pool.
  SMALL_POOL_BYTES = 224 * MEBIBYTE,
  // A helper holds a stream with its cells, and the placements that it lists for another's pool.
  HELPER_BYTES = 160 * MEBIBYTE,
  // A board with fewer rows than this gains nothing from more than 512 MiB.
  LARGE_BOARD_ROWS = 27,
  // A pooled placement takes three words, and a byte as its share of the clusters.
  POOLED_BYTES = 13,
  // Counts by square read a row of multipliers for every placement, so those must stay in the
  // cache. They also keep more for each placement, beside what the tally has taken.
  MULTIPLIER_BYTES = MEBIBYTE,
  CREDITED_BYTES = 100,
  // A stream with more groups spreads each block's fixed cost further, but its cells must stay in
  // the cache, of which a full machine has about so much for each core.
  MOST_GROUPS = 320,
  STREAM_CELLS = 4 * MEBIBYTE,
  FEW_GROUPS = 128,
  // Cutting a list of so few column sets into bands costs more than the cache saves.
  WHOLE_BAND = 192,
  // A block's fixed cost equals the cost of this many groups.
  BLOCK_GROUPS = 32,
  // Larger batches share more partial placements, which must stay in the cache to be of use.
  BATCH_SETS = 256,
  BATCH_PLACEMENTS = 16384,
  // A stream of fewer column sets wastes much of each vector in the spread.
  FEW_STREAMED_SETS = 96,
  // A team with this share of the queens so seldom leaves two edge lines free that sliding costs
  // more than it saves.
  SLIDING_PERCENT = 58,
  // Sliding lists some placements twice. On a smaller board, or with fewer patterns of the rows,
  // that costs more than it saves.
  SLIDING_BOARD = 17,
  SLIDING_PATTERNS = 64,
  // A block is sparse if it has few steps for each group. The limit is this number, multiplied by
  // the amount by which the team's share of the queens exceeds one half.
  SPARSE_STEPS = 28,
  // The limit is higher for a count by square, whose multipliers cost more to read than cells do.
  CREDITED_SPARSE_STEPS = 120,
  // This many cells stay in the cache beside a pool, so prefetching them would only take time.
  CACHED_CELLS = MEBIBYTE / 2,
};

size_t least_bytes_for(const SplitBoard *board) {
  int rows = set_size(board->rows.all);
  return (size_t)(rows <= 16 ? 2 : rows <= 20 ? 8 : rows <= 24 ? 32 : 88) * MEBIBYTE;
}

size_t most_bytes_for(const SplitBoard *board) {
  int rows = set_size(board->rows.all);
  if (rows >= LARGE_BOARD_ROWS) return (size_t)2048 * MEBIBYTE;
  return (size_t)(rows <= 16 ? 32 : rows <= 20 ? 88 : rows <= 22 ? 256 : 512) * MEBIBYTE;
}

size_t helper_bytes_for(const SplitBoard *board) {
  return set_size(board->rows.all) >= LARGE_BOARD_ROWS ? HELPER_BYTES : 0;
}

size_t region_bytes_for(const SplitBoard *board, const Counter *counter) {
  bool pays = set_size(board->rows.all) >= REGION_ROWS &&
              counter->budget >= MIN(most_bytes_for(board), REGION_BUDGET);
  return pays ? REGION_BYTES : 0;
}

// Some of each huge page goes unused, so a tight budget sets that much aside. In a roomy budget,
// or the largest for the board, the other margins allow for it.
static size_t usable_bytes(const SplitBoard *board, const Counter *counter) {
  bool tight = region_bytes_for(board, counter) &&
               counter->budget < MIN(most_bytes_for(board), ROOMY_BUDGET);
  return counter->budget - (tight ? PARTLY_USED_PAGES : 0);
}

bool can_be_sliced(Queens queens) {
  return MIN(queens.pooled, queens.streamed) >= SLICED_MIN_ROWS &&
         MAX(queens.pooled, queens.streamed) <= SLICED_MAX_ROWS;
}

bool suits_search(const SplitBoard *board, const Box *box, Colour colour) {
  Queens queens = {queens_in(board, box, colour, EVEN), queens_in(board, box, colour, ODD)};
  return box->is_searched[colour] || !can_be_sliced(queens);
}

Parity rows_to_pool(const SplitBoard *board, const Box *box, Colour colour) {
  int even = queens_in(board, box, colour, EVEN), odd = queens_in(board, box, colour, ODD);
  size_t columns[2], slots[2];
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    columns[parity] = box->lists[COLUMNS][crossing_parity(parity, colour)].count;
    slots[parity] = box->lists[ROWS][parity].count * columns[parity];
  }
  // The quarter with more column sets is streamed if the team is searched, since one search covers
  // them all. The same goes for a sliced team whose other list is too short to fill a vector.
  Parity shorter = columns[EVEN] <= columns[ODD] ? EVEN : ODD;
  if (suits_search(board, box, colour) || (columns[shorter] < FEW_STREAMED_SETS &&
                                           4 * columns[shorter] < columns[other_parity(shorter)]))
    return shorter;
  // The spread costs in proportion to a slot's placements, and a larger pool clusters better.
  if (even != odd) return even < odd ? EVEN : ODD;
  return slots[EVEN] > slots[ODD] ? EVEN : ODD;
}

bool suits_sliding(const SplitBoard *board, const Box *box, Colour colour) {
  int queens = queens_in(board, box, colour, EVEN) + queens_in(board, box, colour, ODD);
  size_t patterns = box->lists[ROWS][EVEN].count * box->lists[ROWS][ODD].count;
  return board->scheme != NO_SYMMETRY && board->n >= SLIDING_BOARD &&
         patterns >= SLIDING_PATTERNS && 100 * queens / board->n < SLIDING_PERCENT;
}

static size_t stream_bytes_in(size_t budget) {
  return budget / 4 < STREAM_BYTES ? budget / 4 : STREAM_BYTES;
}

size_t batch_sets_for(const SplitBoard *board, int size) {
  return (size_t)fmin((double)BATCH_PLACEMENTS / placements_per_set(board, size) + 1,
                      (double)BATCH_SETS);
}

bool overflows_cache(size_t cells) { return cells > CACHED_CELLS; }

size_t search_capacity_for(const SplitBoard *board, const Counter *counter) {
  return MAX(stream_bytes_in(usable_bytes(board, counter)) / SEARCHED_BYTES,
             FORWARD_LEAST_CAPACITY);
}

// The pool and the tables share what is left after the stream has had its part.
static size_t shared_bytes(const SplitBoard *board, const Counter *counter) {
  return usable_bytes(board, counter) - stream_bytes_in(usable_bytes(board, counter));
}

static size_t small_pool_bytes(size_t shared) { return MIN(shared / 2, SMALL_POOL_BYTES); }

static size_t large_pool_bytes(size_t shared) {
  return shared - MAX(shared / 3, small_pool_bytes(shared));
}

static bool suits_large_pool(Queens queens) {
  return MAX(queens.pooled, queens.streamed) == SLICED_MAX_ROWS;
}

size_t table_bytes_for(const SplitBoard *board, const Team teams[2], const Counter *counter) {
  size_t shared = shared_bytes(board, counter);
  for (const Team *team = teams; team < teams + 2; team++)
    if (!team->is_searched && suits_large_pool(team->queens))
      return shared - large_pool_bytes(shared);
  return shared - small_pool_bytes(shared);
}

// A thread may make a pool for another's box while it holds tables of its own. In a count by square
// all threads must cut alike, so that always takes the small pool, for which any tables leave room.
static size_t pool_bytes_for(size_t shared, size_t table_bytes, PoolUse use, Queens queens) {
  return use == FOR_TALLY && suits_large_pool(queens)
             ? MIN(large_pool_bytes(shared), shared - table_bytes)
             : small_pool_bytes(shared);
}

// A cell needs a third digit once its count reaches 4,096, so larger boards allow for one.
static size_t digits_for(const SplitBoard *board) {
  return set_size(board->rows.all) <= 26 ? 2 : 3;
}

// Divides `count` into as few equal parts of at most `most` as it can, and returns their size.
static size_t even_step(size_t count, size_t most) { return howmany(count, howmany(count, most)); }

static size_t band_sets_for(size_t column_sets, size_t most_groups) {
  if (column_sets <= most_groups || most_groups < CHUNK_GROUPS)
    return even_step(column_sets, most_groups);
  return round_up(even_step(column_sets, most_groups - most_groups % CHUNK_GROUPS), CHUNK_GROUPS);
}

// A chunk that is partly filled takes as long to spread as a full one.
static size_t stream_cost(size_t groups) {
  return groups ? round_up(groups, CHUNK_GROUPS) + BLOCK_GROUPS : 0;
}

static size_t streamed_row_sets_for(size_t row_sets, size_t band_sets, size_t most_groups) {
  size_t most = MIN(MIN(most_groups / band_sets, row_sets), SLICED_MAX_ROW_SETS);
  size_t best = 1, least = SIZE_MAX;
  for (size_t each = 1; each <= most; each++) {
    size_t cost =
        row_sets / each * stream_cost(each * band_sets) + stream_cost(row_sets % each * band_sets);
    if (cost < least) best = each, least = cost;
  }
  return best;
}

// On a small board, short streams suit the smaller second-level cache of the CPUs that have narrow
// vectors.
static size_t most_groups_for(const SplitBoard *board, const Counter *counter, PoolUse use,
                              size_t slots, size_t column_sets) {
  bool small = set_size(board->rows.all) <= 19;
  bool narrow = counter->kernel->ops->vector_bytes < MAX_VECTOR_BYTES;
  if (use == FOR_SQUARES || (small && narrow)) return FEW_GROUPS;
  size_t chunks = STREAM_CELLS / (MAX(slots, 1) * CHUNK_GROUPS);
  size_t least = column_sets <= WHOLE_BAND ? MAX(column_sets, CHUNK_GROUPS) : FEW_GROUPS;
  return MIN(MAX(chunks * CHUNK_GROUPS, least), MOST_GROUPS);
}

SliceSizes slice_sizes_for(const SplitBoard *board, const Counter *counter, size_t table_bytes,
                           PoolUse use, const SetList pooled[2], const SetList streamed[2]) {
  SliceSizes sizes;
  Queens queens = {set_size(pooled[ROWS].sets[0]), set_size(streamed[ROWS].sets[0])};
  // The more of the queens a team has, the fewer of its pairs survive.
  sizes.sparse_steps = fmax((double)(queens.pooled + queens.streamed) / board->n - 0.5, 0) *
                       (double)(use == FOR_TALLY ? SPARSE_STEPS : CREDITED_SPARSE_STEPS);

  size_t bytes = pool_bytes_for(shared_bytes(board, counter), table_bytes, use, queens);
  size_t placement_bytes = use == FOR_TALLY ? POOLED_BYTES : CREDITED_BYTES;
  size_t in_slot = (size_t)placements_per_set(board, queens.pooled) + 1;
  size_t most_slots =
      MIN(bytes / (in_slot * placement_bytes) + 1, pooled[ROWS].count * pooled[COLUMNS].count);
  size_t in_group = (size_t)placements_per_set(board, queens.streamed) + 1;
  size_t groups = MIN(stream_bytes_in(usable_bytes(board, counter)) / STREAMED_BYTES / in_group + 1,
                      most_groups_for(board, counter, use, most_slots, streamed[COLUMNS].count));
  size_t band = sizes.stream_sets[COLUMNS] = band_sets_for(streamed[COLUMNS].count, groups);
  sizes.stream_sets[ROWS] = streamed_row_sets_for(streamed[ROWS].count, band, groups);
  // Where the cells are prefetched, a chunk's must not straddle two cache lines.
  groups = sizes.stream_sets[ROWS] * band;
  sizes.slot_cells =
      round_up(groups, overflows_cache(most_slots * groups) ? CHUNK_GROUPS
                                                            : counter->kernel->ops->vector_bytes);

  size_t slots = bytes / (in_slot * placement_bytes + sizes.slot_cells * digits_for(board)) + 1;
  if (use == FOR_SQUARES)
    slots =
        MIN(slots, MIN(MULTIPLIER_BYTES, bytes / 4) / (sizes.slot_cells * sizeof(uint32_t)) + 1);
  size_t rows = sizes.pool_sets[ROWS] = even_step(pooled[ROWS].count, slots);
  size_t columns = sizes.pool_sets[COLUMNS] = even_step(pooled[COLUMNS].count, slots / rows);
  sizes.full_pool = bytes / placement_bytes;
  sizes.likely_pool = rows * columns * in_slot * 3 / 2;
  return sizes;
}

// The join copies one table for each byte of a vector, so those copies must fit as well.
bool tables_fit(const SplitBoard *board, const Team teams[2], const Counter *counter) {
  size_t copies = counter->kernel->ops->vector_bytes;
  for (Colour colour = LIGHT; colour <= DARK; colour++)
    if ((teams[colour].table_count + copies) * teams[colour].table_cells * digits_for(board) >
        table_bytes_for(board, teams, counter) / 2)
      return false;
  return true;
}

// The longest list is cut. A list of rows counts as twice its length, because lists of columns must
// stay long to fill bands.
static size_t urge_to_cut(const Team *team, Axis axis, Parity parity, size_t count) {
  // Cutting the columns that a search finds would only make it search again. But its slots are
  // independent, so the pooled lists go first, as long as that parts no set from its fold.
  if (team->is_searched && parity != team->pooled[axis] && axis == COLUMNS) return 1;
  bool parts_folds = team->shapes[axis].folds && (axis == ROWS || count <= 2);
  if (team->is_searched && parity == team->pooled[axis] && !parts_folds) return count << HALF_MAX;
  return count * (axis == ROWS ? 2 : 1);
}

MemberList *list_to_cut(Box *box, const Team teams[2]) {
  const Team *larger = &teams[teams[DARK].queens.pooled + teams[DARK].queens.streamed >
                                      teams[LIGHT].queens.pooled + teams[LIGHT].queens.streamed
                                  ? DARK
                                  : LIGHT];
  MemberList *best = NULL;
  size_t best_urge = 0;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++) {
      MemberList *list = &box->lists[axis][parity];
      size_t urge = urge_to_cut(larger, axis, parity, list->count);
      if (list->count > 1 && urge > best_urge) best = list, best_urge = urge;
    }
  return best;
}
