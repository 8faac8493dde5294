#include "engine/split/symmetry.h"

LineSet necklace_of(LineSet set, int half) {
  uint32_t least = set, word = set;
  for (int turn = 1; turn < half; turn++) {
    word = rotated(word, half);
    if (word < least) least = word;
  }
  return (LineSet)least;
}

static LineSet lesser(LineSet a, LineSet b) { return a < b ? a : b; }

static LineSet bracelet_of(LineSet set, int half) {
  return lesser(necklace_of(set, half), necklace_of((LineSet)reversed(set, half), half));
}

LineSet class_of(LineSet set, int half) {
  LineSet least = bracelet_of(set, half);
  if (2 * set_size(set) != half) return least;
  return lesser(least, bracelet_of((LineSet)complement(set, half), half));
}

// The group has 4 * half members: turns by two rows, with or without the reflection that keeps even
// rows even, and the complement. Its members that fix the pattern give the size of its orbit.
Walk walk_of(LineSet even_rows, LineSet odd_rows, int half) {
  int n = 2 * half, fixed_by = 0, fixed_by_turns = 0;
  uint32_t rows = lines_of(even_rows, 0) | lines_of(odd_rows, 1);
  uint32_t reflected = rotated(reversed(rows, n), n);
  const uint32_t images[4] = {rows, reflected, complement(rows, n), complement(reflected, n)};
  for (int i = 0; i < 4; i++) {
    uint32_t image = images[i];
    for (int turn = 0; turn < half; turn++, image = rotated(rotated(image, n), n)) {
      if (set_of_lines(image, 0) == even_rows && set_of_lines(image, 1) < odd_rows)
        return (Walk){0};
      fixed_by += image == rows;
    }
    if (i == 0) fixed_by_turns = fixed_by;
  }
  return (Walk){n / fixed_by_turns, (unsigned)(4 * fixed_by_turns / fixed_by)};
}
