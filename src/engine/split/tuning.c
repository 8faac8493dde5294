#include "engine/split/tuning.h"

#include <math.h>

#include "engine/split/plan/cost.h"

enum {
  MEBIBYTE = 1 << 20,
  // A budget goes first to the stream and its narrowed copies, up to a quarter of it. The rest is
  // shared between the pool and the tables.
  STREAM_BYTES = 64 * MEBIBYTE,
  STREAMED_BYTES = 80, // for each placement expected: three words, five times over, and a margin
  POOL_PERCENT = 50,
  POOLED_BYTES = 20, // for each placement: its three words, and the spare ones that sorting uses
  // Counts by square look up a worth for every pair, so a pool's worths must stay in the cache.
  // They also keep more for each placement, beside what the tally has taken.
  WORTH_BYTES = MEBIBYTE,
  CREDITED_BYTES = 200,
  // Each block fills its safe tables again for each band, but wider bands overflow the cache.
  BAND_SETS = 256,
  // Larger batches share more partial placements, which must stay in the cache to be of use.
  BATCH_SETS = 256,
  BATCH_PLACEMENTS = 16384,
  // A stream of fewer column sets wastes much of each vector in the spread.
  FEW_STREAMED_SETS = 96,
  // A team with this share of the queens so seldom leaves two edge lines free that sliding costs
  // more than it saves.
  SLIDING_PERCENT = 58,
  // On a smaller board, or with fewer patterns of the rows, listing placements again costs most.
  SLIDING_BOARD = 17,
  SLIDING_PATTERNS = 64,
  // A block counts as sparse below so many steps a group, times how far the team's share of the
  // queens is over a half.
  SPARSE_STEPS = 28,
  // Prefetching fewer cells than this only takes time. They share the cache with a pool.
  CACHED_CELLS = MEBIBYTE / 2,
};

size_t least_bytes_for(const SplitBoard *board) {
  int rows = set_size(board->rows.all);
  return (size_t)(rows <= 16 ? 2 : rows <= 20 ? 8 : rows <= 24 ? 32 : 88) * MEBIBYTE;
}

size_t most_bytes_for(const SplitBoard *board) {
  int rows = set_size(board->rows.all);
  return (size_t)(rows <= 16 ? 32 : rows <= 20 ? 120 : rows <= 22 ? 256 : 512) * MEBIBYTE;
}

bool suits_slicing(int one, int other) {
  return one >= SLICED_MIN_ROWS && other >= SLICED_MIN_ROWS && one <= SLICED_MAX_ROWS &&
         other <= SLICED_MAX_ROWS;
}

Parity rows_to_pool(const SplitBoard *board, const Box *box, Colour colour) {
  int even = queens_in(board, box, colour, EVEN), odd = queens_in(board, box, colour, ODD);
  size_t columns[2], slots[2];
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    columns[parity] = box->lists[COLUMNS][crossing_parity(parity, colour)].count;
    slots[parity] = box->lists[ROWS][parity].count * columns[parity];
  }
  // The frontier finds all the streamed sets at once, so it too wants those to be the many.
  Parity shorter = columns[EVEN] <= columns[ODD] ? EVEN : ODD;
  if (!suits_slicing(even, odd) || (columns[shorter] < FEW_STREAMED_SETS &&
                                    4 * columns[shorter] < columns[other_parity(shorter)]))
    return shorter;
  // The spread costs in proportion to a slot's placements, and a larger pool clusters better.
  if (even != odd) return even < odd ? EVEN : ODD;
  return slots[EVEN] > slots[ODD] ? EVEN : ODD;
}

// Dividing the pooled sets makes smaller pools, and dividing the streamed ones makes shorter bands
// and lists some placements twice. Each axis takes the lesser evil.
Sliding sliding_for(const SplitBoard *board, const Box *box, const Team *team, Axis axis) {
  int percent = 100 * (team->pooled_queens + team->streamed_queens) / board->n;
  size_t patterns = box->lists[ROWS][EVEN].count * box->lists[ROWS][ODD].count;
  return (Sliding){board->scheme != NO_SYMMETRY && board->n >= SLIDING_BOARD &&
                       patterns >= SLIDING_PATTERNS && percent < SLIDING_PERCENT,
                   axis == ROWS ? other_parity(team->pooled[ROWS]) : team->pooled[COLUMNS]};
}

static size_t stream_share(size_t budget) {
  return budget / 4 < STREAM_BYTES ? budget / 4 : STREAM_BYTES;
}

size_t band_sets_for(const SplitBoard *board, const Team *team, size_t streamed_sets,
                     const Counter *counter) {
  size_t step = counter->kernel->ops->group_step;
  double set_bytes = STREAMED_BYTES * placements_per_set(board, team->streamed_queens) + 1;
  size_t most = (size_t)fmin((double)stream_share(counter->budget) / set_bytes, BAND_SETS);
  // The frontier has no stream, and its bands are only a layout.
  if (!is_sliced(team)) most = BAND_SETS;
  most = most < step ? step : most - most % step;
  return round_up(even_step(streamed_sets, most), step);
}

size_t batch_sets_for(const SplitBoard *board, int size) {
  return (size_t)fmin(BATCH_PLACEMENTS / placements_per_set(board, size) + 1, BATCH_SETS);
}

// The more of the queens a team has, the fewer of its pairs survive.
size_t sparse_below(const SplitBoard *board, const Team *team, size_t groups) {
  double share = (double)(team->pooled_queens + team->streamed_queens) / board->n;
  return (size_t)((double)groups * fmax(share - 0.5, 0) * SPARSE_STEPS);
}

bool overflows_cache(size_t cells) { return cells > CACHED_CELLS; }

static size_t share_of(size_t budget, size_t percent) {
  return (budget - stream_share(budget)) / 100 * percent;
}

PoolSize pool_size_for(const SplitBoard *board, const Team *team, size_t row_sets,
                       size_t column_sets, size_t budget) {
  size_t full = share_of(budget, POOL_PERCENT) / POOLED_BYTES;
  double expected =
      (double)(row_sets * column_sets) * placements_per_set(board, team->pooled_queens);
  size_t pools = (size_t)(expected / (double)full) + 1;
  return (PoolSize){(column_sets + pools - 1) / pools, full, (size_t)(1.5 * expected) / pools};
}

size_t credited_slots_for(const SplitBoard *board, const Team *team, size_t band_sets,
                          size_t budget) {
  double by_memory = (double)share_of(budget, POOL_PERCENT) / CREDITED_BYTES /
                     (placements_per_set(board, team->pooled_queens) + 1);
  return (size_t)fmin(by_memory, WORTH_BYTES / (double)(band_sets * sizeof(uint32_t))) + 1;
}

// The join copies a vector's worth of each team's tables. Cells reach a third digit from 4,096.
bool tables_fit(const SplitBoard *board, const Team teams[2], const Counter *counter) {
  size_t copies = counter->kernel->ops->vector_bytes;
  size_t digits = set_size(board->rows.all) <= 26 ? 2 : 3;
  for (Colour colour = LIGHT; colour <= DARK; colour++)
    if ((teams[colour].table_count + copies) * teams[colour].table_cells * digits >
        share_of(counter->budget, 100 - POOL_PERCENT) / 2)
      return false;
  return true;
}

// The longest, where rows count double, since lists of columns must stay long to fill bands.
List *list_to_cut(Box *box, const Team teams[2]) {
  const Team *taller =
      &teams[teams[DARK].pooled_queens > teams[LIGHT].pooled_queens ? DARK : LIGHT];
  // Cutting what the frontier streams would only make it search again.
  bool sliced = is_sliced(taller);
  List *best = NULL;
  size_t best_score = 0;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++) {
      List *list = &box->lists[axis][parity];
      bool spared = !sliced && axis == COLUMNS && parity != taller->pooled[COLUMNS];
      size_t score = spared ? 1 : list->count * (axis == ROWS ? 2 : 1);
      if (list->count > 1 && score > best_score) best = list, best_score = score;
    }
  return best;
}
