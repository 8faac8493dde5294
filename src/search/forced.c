#include "search/forced.h"

#include <stdlib.h>

#include "run/ordered.h"

// Lines are numbered as in subboard.h. Then come the rows, and the rising diagonals again in
// reverse, so that down a column too all three lines of a square rise together.
static int row_line(int n, int row) { return line_count(n) + row; }
static int reversed(int n, int rising) { return 9 * n - 1 - rising; }
static int all_lines(int n) { return 8 * n; }

typedef struct {
  const Subboard *subboard;
  int *filling;
  // A disjoint-set forest: how far on from each line to look for a free one. 0 if it is free.
  int *skip;
  bool has_changed, is_hopeless;
} Propagation;

static int first_free(int *skip, int line) {
  for (; skip[line]; line += skip[line]) skip[line] += skip[line + skip[line]];
  return line;
}

// The squares of one row or one column. Square i lies on the lines `first[...] + i`.
typedef struct {
  bool is_row;
  int index;
  int first[3];
} Squares;

static Squares squares_of(int n, bool is_row, int index) {
  SquareLines lines = is_row ? lines_through(n, index, 0) : lines_through(n, 0, index);
  if (is_row) return (Squares){true, index, {lines.column, lines.rising, lines.falling}};
  return (Squares){false, index, {row_line(n, 0), reversed(n, lines.rising), lines.falling}};
}

static Square square_at(const Squares *squares, int i) {
  return squares->is_row ? (Square){squares->index, i} : (Square){i, squares->index};
}

// The first safe one from `i` on, or N or more if none is. A leapfrog join: the three kinds of line
// take turns to skip those that are held, so a long run of them costs one step.
static int next_safe(const Propagation *state, const Squares *squares, int i) {
  const Subboard *subboard = state->subboard;
  while (i < subboard->n) {
    int from = i;
    for (int kind = 0; kind < 3 && i < subboard->n; kind++)
      i = first_free(state->skip, squares->first[kind] + i) - squares->first[kind];
    if (i != from) continue;
    Square square = square_at(squares, i);
    if (!subboard->blocked_slots || !subboard_blocks(subboard, square.row, square.column)) break;
    i++;
  }
  return i;
}

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void place_queen(Propagation *state, Square queen) {
  const Subboard *subboard = state->subboard;
  int n = subboard->n, *skip = state->skip;
  SquareLines lines = lines_through(n, queen.row, queen.column);
  skip[lines.column] = skip[lines.rising] = skip[lines.falling] = 1;
  skip[row_line(n, queen.row)] = skip[reversed(n, lines.rising)] = 1;
  const int *row =
      bsearch(&queen.row, subboard->rows, (size_t)subboard->count, sizeof(int), by_value);
  state->filling[row - subboard->rows] = queen.column;
  state->has_changed = true;
}

static void examine(Propagation *state, bool is_row, int index) {
  int n = state->subboard->n;
  if (state->skip[is_row ? row_line(n, index) : index]) return;
  Squares squares = squares_of(n, is_row, index);
  int first = next_safe(state, &squares, 0);
  if (first >= n)
    state->is_hopeless = true;
  else if (next_safe(state, &squares, first + 1) >= n)
    place_queen(state, square_at(&squares, first));
}

static void start(const Propagation *state) {
  const Subboard *subboard = state->subboard;
  int n = subboard->n, *skip = state->skip;
  for (int line = 0; line < line_count(n); line++) skip[line] = has_bit(subboard->taken, line);
  for (int rising = n; rising < 3 * n; rising++) skip[reversed(n, rising)] = skip[rising];
  for (int row = 0; row < n; row++) skip[row_line(n, row)] = 1;
  for (int i = 0; i < subboard->count; i++) {
    skip[row_line(n, subboard->rows[i])] = 0;
    state->filling[i] = NO_COLUMN;
  }
}

// A forced queen mostly forces the line next to its own. Passes in both directions follow such a
// chain to its end, whichever way it runs.
static nq_status propagate(void *data, const Task *task) {
  Propagation *state = data;
  const Subboard *subboard = state->subboard;
  int count = subboard->count;
  state->skip = task->scratch;
  start(state);
  do {
    state->has_changed = false;
    for (int step = 0; step < 2 * count && !state->is_hopeless; step++) {
      if (is_stopped(task->stop)) return NQ_STOPPED;
      int place = step < count ? step : 2 * count - 1 - step;
      examine(state, true, subboard->rows[place]);
      examine(state, false, subboard->columns[place]);
    }
  } while (state->has_changed && !state->is_hopeless);
  return NQ_OK;
}

nq_status find_forced_queens(Context *context, const Subboard *subboard, int *filling) {
  Propagation state = {.subboard = subboard, .filling = filling};
  // One line more stays free, and ends every search.
  size_t bytes = ((size_t)all_lines(subboard->n) + 1) * sizeof(int);
  nq_status status = run_in_order(context, &(OrderedTasks){.count = 1,
                                                           .scratch_bytes = bytes,
                                                           .shared_bytes = subboard->bytes,
                                                           .data = &state,
                                                           .work = propagate});
  return status == NQ_OK && state.is_hopeless ? NQ_NO_SOLUTION : status;
}
