// The baseline: bitmask backtracking by recursion, as textbooks give it.
#include "cases.h"

static uint64_t solutions(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
  if (columns == all) return 1;
  uint64_t count = 0;
  for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
    uint32_t queen = open & -open;
    count += solutions(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return count;
}

static uint64_t total(int n, bool mirrored) {
  uint64_t count = 0;
  for (int column = 0; column < (mirrored ? (n + 1) / 2 : n); column++) {
    uint32_t queen = 1U << column;
    uint64_t copies = mirrored && 2 * column + 1 != n ? 2 : 1;
    count += copies * solutions((uint32_t)low_bits(n), queen, queen << 1, queen >> 1);
  }
  return count;
}

void time_textbook(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  while (timing_continues(timing))
    timing_check(timing, is_published_total(setting->n, total(setting->n, setting->mirrored)));
}
