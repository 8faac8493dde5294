// The constants are a least-squares fit to units that were timed at N = 16 to 30. A prediction is
// mostly within 25% of the real time if the unit uses the sliced tally, and within a factor of two
// if it uses the forward search. From N = 26 that holds only for the mean of many searched units,
// since one choice of even columns can have ten times the placements of another.
#include "engine/split/plan/cost.h"

#include <math.h>

// Returns the fraction of squares that are allowed, where the remaining rows and columns of these
// parities cross. Rows with no allowed square there are left out.
static double density_of(const SplitBoard *board, Parity rows, Parity columns) {
  uint32_t remaining = lines_of(set_of_lines(board->columns.all, columns), columns);
  int squares = 0, places = 0;
  for (uint32_t left = board->rows.all & lines_of(UINT16_MAX, rows); left; left &= left - 1) {
    int allowed = set_size(board->allowed[__builtin_ctz(left)] & remaining);
    squares += allowed;
    places += allowed ? set_size(remaining) : 0;
  }
  return places ? (double)squares / places : 0;
}

double placements_per_set(const SplitBoard *board, int rows) {
  double density = board->scheme == NO_SYMMETRY ? 0 : 1, orders = 1;
  for (Parity parity = EVEN; density < 1 && parity <= ODD; parity++)
    density = fmax(density, fmax(density_of(board, parity, EVEN), density_of(board, parity, ODD)));
  for (int i = 1; i <= rows; i++) orders *= i * density;
  return orders * exp(-1.45 * rows * (rows - 1) / board->n);
}

// Returns the fraction of one colour's cells that must still be tallied after folding or sliding
// (see shapes.h). `share` is that colour's fraction of the queens.
static double tallied_part(const SplitBoard *board, double share) {
  if (board->scheme == EVEN_BOARD) return pow((1 + share) / 2, 4);
  return board->scheme == ODD_BOARD && share < 0.58 ? pow(share * (2 - share), 2) : 1;
}

static double team_cost(const SplitBoard *board, BoxKind kind, Colour colour, const int rows[2]) {
  size_t row_sets = kind.searched_row_sets[colour];
  int queens = rows[EVEN] + rows[ODD];
  double share = queens / fmax(set_size(board->rows.all), 1);
  double pairs = placements_per_set(board, rows[EVEN]) * placements_per_set(board, rows[ODD]);
  double crowding = queens * share * share, branching = pow(pairs, 0.519) * exp(-0.453 * crowding);
  // The cases are a team whose box is shaped for a search, one with a tall quarter, one with a
  // quarter of under two rows, and one that suits the sliced tally. The first shares much of its
  // branching among its row sets, but not the counting of its placements.
  double each;
  if (row_sets)
    each = (0.57 * branching + 0.63 * pow(pairs, 1.2) * exp(-2.3 * crowding)) /
           kind.odd_columns_share * pow((double)row_sets / 32, -0.15);
  else if (rows[EVEN] >= TALL_ROWS || rows[ODD] >= TALL_ROWS)
    each = 1.46 * branching / kind.odd_columns_share;
  else if (rows[EVEN] < 2 || rows[ODD] < 2)
    each = 40.5 * pow(pairs, 0.593) * exp(-1.02 * crowding) / kind.odd_columns_share;
  else
    each = (0.97 + 13.3 * pow(pairs, 0.712) * exp(-12.1 * share)) * pow(kind.cells / 1e7, -0.18);
  return each * tallied_part(board, share);
}

double cell_cost(const SplitBoard *board, BoxKind kind) {
  int dark[2];
  for (Parity parity = EVEN; parity <= ODD; parity++)
    dark[parity] = set_size(set_of_lines(board->rows.all, parity)) - kind.sizes[parity];
  // With so many queens on one colour, the test in crowding.h nearly always rules out the box at
  // once.
  if (fmax(kind.sizes[EVEN] + kind.sizes[ODD], dark[EVEN] + dark[ODD]) > 0.77 * board->n) return 0;
  return team_cost(board, kind, LIGHT, kind.sizes) + team_cost(board, kind, DARK, dark);
}
