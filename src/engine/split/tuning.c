#include "engine/split/tuning.h"

#include <math.h>

#include "kernel/sliced.h"

extern int tune[8];
enum {
  KEPT_MAX_SIZE = 22, // the next size would keep over a gigabyte
  // More seeds in a pool cluster better, but each takes some 40 bytes while the pool is made.
  POOL_SEEDS = 900000,
  // More sets at a time make fewer pools and streams, but push the byte cells out of the cache.
  SLICED_TILE_SETS = 256,
  // The frontier's tiles have every odd set, so they are narrow.
  FRONTIER_TILE_SETS = 16,
};

bool keeps_quarters(const OpenBoard *board) {
  return board->scheme != NO_SYMMETRY && board->n <= KEPT_MAX_SIZE;
}

size_t kept_quarter_count(const OpenBoard *board) { return (size_t)16 << (board->n + 1) / 2; }

size_t kept_quarter_bytes(const OpenBoard *board) {
  return (size_t)(600e6 * pow(2.8, board->n - KEPT_MAX_SIZE));
}

size_t tallier_bytes(const OpenBoard *board) { return (size_t)(board->n <= 20 ? 8 : 64) << 20; }

// A fit to counts on open boards of 20 to 28, a little on the high side.
static double placements_per_set(const OpenBoard *board, int rows) {
  double orders = 1;
  for (int i = 2; i <= rows; i++) orders *= i;
  return orders * exp(-1.45 * rows * (rows - 1) / board->n);
}

static bool suits_slicing(int rows) { return rows >= SLICED_MIN_ROWS && rows <= SLICED_MAX_ROWS - tune[2]; }

Method method_for(const OpenBoard *board, const SplitUnit *unit) {
  Method method = {.sliced = true};
  Step step = {.odd_rows = unit->odd_rows[0]};
  for (int team = 0; team < 2; team++) {
    int seed_rows = set_size(member_rows(board, unit->members, &step, team));
    method.sliced &=
        suits_slicing(seed_rows) && suits_slicing(set_size(step_rows(board, &step, team)));
    double sets = (tune[3] ? tune[3] : POOL_SEEDS) / placements_per_set(board, seed_rows) / (double)unit->member_count;
    method.tile_sets[team] = (size_t)fmin(sets + 1, tune[4] ? tune[4] : SLICED_TILE_SETS);
  }
  return method.sliced ? method : (Method){false, {FRONTIER_TILE_SETS, SIZE_MAX / 2}};
}

Density density_for(const OpenBoard *board, int seed_rows, int stream_rows) {
  int queens = seed_rows + stream_rows, n = set_size(board->rows.all);
  if (100 * queens >= (69 + tune[1]) * n) return RARE;
  if (placements_per_set(board, seed_rows) < (tune[5] ? tune[5] : 40)) return DENSE_BYTES;
  return 2 * queens > n ? SPARSE : DENSE;
}
