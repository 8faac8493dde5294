#include "board/remainder.h"

#include <stdlib.h>

Remainder remainder_of(const Problem *problem) {
  Remainder start = {.count = problem->n, .columns = low_bits(problem->n)};
  for (int row = 0; row < problem->n; row++) {
    start.row[row] = (uint8_t)row;
    start.safe[row] = problem->allowed[row];
  }
  return start;
}

// How many safe squares each column has, as a binary number down the planes.
enum { COUNT_PLANES = 7 };

// The columns with the fewest safe squares, if that is fewer than `limit`.
static uint64_t columns_below(const Remainder *rest, int limit) {
  uint64_t planes[COUNT_PLANES] = {0};
  for (int i = 0; i < rest->count; i++) {
    uint64_t carry = rest->safe[i];
    for (int plane = 0; plane < COUNT_PLANES; plane++) {
      planes[plane] ^= carry;
      carry &= ~planes[plane];
    }
  }
  uint64_t columns = rest->columns;
  int fewest = 0;
  for (int plane = COUNT_PLANES - 1; plane >= 0; plane--) {
    uint64_t fewer = columns & ~planes[plane];
    columns = fewer ? fewer : columns;
    fewest = 2 * fewest + !fewer;
  }
  return fewest < limit ? columns : 0;
}

Branches fewest_branches(const Remainder *rest) {
  uint64_t once = 0, twice = 0;
  int best = 0, fewest = PROBLEM_MAX_SIZE + 1;
  for (int i = 0; i < rest->count; i++) {
    int squares = __builtin_popcountll(rest->safe[i]);
    if (squares < fewest) fewest = squares, best = i;
    if (fewest <= 1) return (Branches){false, best, rest->safe[best]};
    twice |= once & rest->safe[i];
    once |= rest->safe[i];
  }
  // A column with no square or with one is the usual case, and needs no counting.
  uint64_t columns = rest->columns & ~once;
  if (!columns) columns = rest->columns & ~twice;
  if (!columns && fewest > 2) columns = columns_below(rest, fewest);
  if (!columns) return (Branches){false, best, rest->safe[best]};
  Branches line = {true, __builtin_ctzll(columns), 0};
  for (int i = 0; i < rest->count; i++) line.squares |= (rest->safe[i] >> line.index & 1) << i;
  return line;
}

nq_square first_branch_square(const Remainder *rest, Branches line) {
  int first = __builtin_ctzll(line.squares);
  return line.is_column ? (nq_square){rest->row[first], line.index}
                        : (nq_square){rest->row[line.index], first};
}

bool take_first_branch(const Remainder *rest, Branches line, Remainder *next) {
  int first = __builtin_ctzll(line.squares), place = line.is_column ? first : line.index;
  uint64_t queen = UINT64_C(1) << (line.is_column ? line.index : first), reachable = 0;
  next->count = rest->count - 1;
  next->columns = rest->columns ^ queen;
  for (int i = 0; i < next->count; i++) {
    int from = i + (i >= place), distance = abs(rest->row[from] - rest->row[place]);
    next->row[i] = rest->row[from];
    next->safe[i] = rest->safe[from] & ~attacked_at(queen, distance);
    if (!next->safe[i]) return false;
    reachable |= next->safe[i];
  }
  return reachable == next->columns;
}
