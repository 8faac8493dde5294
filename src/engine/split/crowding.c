#include "engine/split/crowding.h"

// This measures from the board's centre. That gives an upper bound, because a sum of squared
// distances is least when it is taken from the mean.
int widest_dispersion(int n, SetList columns, Parity parity) {
  int widest = 0;
  for (size_t i = 0; i < columns.count; i++) {
    int dispersion = 0;
    for (uint32_t set = columns.sets[i]; set; set &= set - 1) {
      int twice_distance = 2 * (2 * __builtin_ctz(set) + (int)parity) - (n - 1);
      dispersion += twice_distance * twice_distance;
    }
    if (dispersion > widest) widest = dispersion;
  }
  return widest;
}

bool too_crowded(uint32_t rows, int column_dispersion) {
  int queens = 0, sum = 0, squares = 0;
  for (; rows; rows &= rows - 1, queens++) {
    sum += __builtin_ctz(rows);
    squares += __builtin_ctz(rows) * __builtin_ctz(rows);
  }
  // Both sides of the inequality are multiplied by 12q, so that they are integers.
  return 12 * (queens * squares - sum * sum) + 3 * queens * column_dispersion <
         4 * queens * queens * (queens * queens - 1);
}
