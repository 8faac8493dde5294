#include "engine/split/quarter.h"

#include <stdlib.h>

Quarter quarter_of(const OpenBoard *board, uint32_t rows, int column_parity) {
  int n = board->n, half = (n + 1) / 2, first = rows ? __builtin_ctz(rows) : 0;
  if (board->scheme == NO_SYMMETRY) first %= 2; // blocked squares do not move with the rows
  Quarter quarter = {
      .shape = set_of_lines(rows >> first, 0),
      .width = (n + 1 - column_parity) / 2,
      .diagonals = 2 * half - 1,
      .origin = {(first + column_parity) / 2, (column_parity - first + n - 1) / 2 - (half - 1)}};
  for (int turn = 0; turn < half; turn++) {
    int i = (half - 1) / 2 + (turn % 2 ? (turn + 1) / 2 : -turn / 2);
    if (quarter.shape >> i & 1)
      quarter.rows[quarter.row_count++] =
          (SearchRow){set_of_lines(board->allowed[first + 2 * i], column_parity), (uint32_t)i,
                      (uint32_t)(half - 1 - i)};
  }
  return quarter;
}

Quarter quarter_on_board(Quarter quarter) {
  for (int i = 0; i < quarter.row_count; i++) {
    quarter.rows[i].sum_shift += (uint32_t)quarter.origin.sum;
    quarter.rows[i].diff_shift += (uint32_t)quarter.origin.diff;
  }
  quarter.origin = (SlicedRow){0, 0};
  return quarter;
}

typedef struct {
  const Quarter *quarter;
  uint32_t place_value[HALF_MAX]; // of each row's column within Placement.squares
  uint32_t set;
  Placements *found;
} Search;

static bool append(Placements *found, Placement placement) {
  if (found->count == found->capacity) {
    size_t capacity = found->capacity + found->capacity / 2 + 1024;
    Placement *items = realloc(found->items, capacity * sizeof *items);
    if (!items) return false;
    *found = (Placements){items, found->count, capacity};
  }
  found->items[found->count++] = placement;
  return true;
}

static bool extend(const Search *search, int depth, Taken taken, uint32_t squares) {
  if (depth == search->quarter->row_count)
    return append(search->found, (Placement){taken.sums, taken.diffs, squares, search->set});
  SearchRow row = search->quarter->rows[depth];
  for (uint32_t open = open_squares(taken, row); open; open &= open - 1) {
    uint32_t column = (uint32_t)__builtin_ctz(open);
    if (!extend(search, depth + 1, with_queen(taken, row, 1U << column),
                squares + column * search->place_value[depth]))
      return false;
  }
  return true;
}

bool find_placements(const Quarter *quarter, Columns columns, Placements *found) {
  Search search = {.quarter = quarter, .found = found};
  for (int row = 0; row < quarter->row_count && row < SLICED_MAX_ROWS; row++) {
    bool first_of_pair = row % 2 == 0 && row + 1 < quarter->row_count;
    search.place_value[row] = (first_of_pair ? (uint32_t)quarter->width : 1) << row / 2 * 8;
  }
  found->count = 0;
  for (; search.set < columns.count; search.set++) {
    uint32_t wanted = columns.sets[search.set] ^ columns.flip;
    if (!extend(&search, 0, (Taken){.columns = ~wanted}, 0)) return false;
  }
  return true;
}
