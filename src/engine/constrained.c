// For boards with few open squares: branch on whichever row or column has the fewest.
#include "engine/constrained.h"

#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/scatter.h"

enum { UNITS_WANTED = 1024 }; // at most; a small search gets fewer

// The rows that still need a queen, in order, each with its open squares.
typedef struct {
  int count;
  uint64_t columns; // those that still need a queen
  uint8_t row[PROBLEM_MAX_SIZE];
  uint64_t open[PROBLEM_MAX_SIZE];
} Position;

// A line's open squares: bits are columns of one row, or places in Position.row for one column.
typedef struct {
  bool is_column;
  int index;
  uint64_t squares;
} Line;

// How many open squares each column has, as a binary number down the planes.
enum { COUNT_PLANES = 7 };

// The first row with the fewest open squares, unless a column has fewer: then the first such.
static Line tightest_line(const Position *position) {
  uint64_t planes[COUNT_PLANES] = {0};
  int best = 0, fewest = PROBLEM_MAX_SIZE + 1;
  for (int i = 0; i < position->count; i++) {
    uint64_t carry = position->open[i];
    int squares = __builtin_popcountll(carry);
    if (squares < fewest) fewest = squares, best = i;
    if (fewest <= 1) return (Line){false, best, position->open[best]};
    for (int plane = 0; plane < COUNT_PLANES; plane++) {
      planes[plane] ^= carry;
      carry &= ~planes[plane];
    }
  }
  uint64_t tightest = position->columns;
  int in_column = 0;
  for (int plane = COUNT_PLANES - 1; plane >= 0; plane--) {
    uint64_t fewer = tightest & ~planes[plane];
    tightest = fewer ? fewer : tightest;
    in_column = 2 * in_column + !fewer;
  }
  if (fewest <= in_column) return (Line){false, best, position->open[best]};
  Line line = {true, __builtin_ctzll(tightest), 0};
  for (int i = 0; i < position->count; i++)
    line.squares |= (position->open[i] >> line.index & 1) << i;
  return line;
}

// Places a queen on the first square of the line. False if that leaves some line without a square.
static bool place_first(const Position *position, Line line, Position *next) {
  int first = __builtin_ctzll(line.squares), place = line.is_column ? first : line.index;
  uint64_t queen = UINT64_C(1) << (line.is_column ? line.index : first), reachable = 0;
  next->count = position->count - 1;
  next->columns = position->columns ^ queen;
  for (int i = 0; i < next->count; i++) {
    int from = i + (i >= place), distance = abs(position->row[from] - position->row[place]);
    next->row[i] = position->row[from];
    next->open[i] = position->open[from] & ~(queen | queen << distance | queen >> distance);
    if (!next->open[i]) return false;
    reachable |= next->open[i];
  }
  return reachable == next->columns;
}

static uint128 count_from(const Counter *counter, const Position *position) {
  if (position->count <= 1) return position->count == 0 || position->open[0];
  uint128 count = 0;
  Position next;
  for (Line line = tightest_line(position); line.squares && !counter_stopped(counter);
       line.squares &= line.squares - 1)
    if (place_first(position, line, &next)) count += count_from(counter, &next);
  return count;
}

static Position start_of(const Problem *problem) {
  Position start = {.count = problem->n, .columns = low_bits(problem->n)};
  for (int row = 0; row < problem->n; row++) {
    start.row[row] = (uint8_t)row;
    start.open[row] = problem->allowed[row];
  }
  return start;
}

// Knuth's estimate: follow one random branch, and take its siblings to be like it.
static double probe(Position position, uint64_t *random) {
  double nodes = 1, width = 1;
  while (position.count > 1) {
    Position chosen, next;
    uint64_t live = 0;
    for (Line line = tightest_line(&position); line.squares; line.squares &= line.squares - 1) {
      *random = *random * UINT64_C(6364136223846793005) + 1;
      nodes += width;
      if (place_first(&position, line, &next) && (*random >> 33) % ++live == 0) chosen = next;
    }
    if (!live) break;
    width *= (double)live;
    position = chosen;
  }
  return nodes;
}

double constrained_search_size(const Problem *problem) {
  enum { PROBES = 64 };
  uint64_t random = 1;
  double nodes = 0;
  for (int i = 0; i < PROBES; i++) nodes += probe(start_of(problem), &random);
  return nodes / PROBES;
}

// Branches breadth first until enough positions wait in the queue. Those are the units.
static nq_status open_plan(Plan *plan) {
  enum { CAPACITY = UNITS_WANTED + PROBLEM_MAX_SIZE };
  Position *queue = malloc(sizeof *queue * 2 * CAPACITY);
  if (!queue) return NQ_ERROR_MEMORY;
  queue[0] = start_of(&plan->problem);
  size_t head = 0, tail = 1;
  while (head < tail && tail - head < UNITS_WANTED && queue[head].count > 1) {
    for (Line line = tightest_line(&queue[head]); line.squares; line.squares &= line.squares - 1)
      tail += place_first(&queue[head], line, &queue[tail]);
    if (++head == CAPACITY) {
      memmove(queue, queue + head, sizeof *queue * (tail - head));
      tail -= head;
      head = 0;
    }
  }
  plan->shared = memmove(queue, queue + head, sizeof *queue * (tail - head));
  plan->units = tail - head;
  return NQ_OK;
}

static const Position *position_of(const Plan *plan, uint64_t unit) {
  return (const Position *)plan->shared + scattered(unit, plan->units);
}

static nq_status count_unit(Counter *counter, uint64_t unit, uint128 *value) {
  *value = count_from(counter, position_of(counter->plan, unit));
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

// For audits: rows only, each time the one with the fewest squares, on a plain array of rows.
static uint128 count_by_rows(const Counter *counter, const Problem *board, uint64_t rows_left) {
  if (!rows_left) return 1;
  int row = __builtin_ctzll(rows_left);
  for (int other = row + 1; other < board->n; other++)
    if (rows_left >> other & 1 &&
        __builtin_popcountll(board->allowed[other]) < __builtin_popcountll(board->allowed[row]))
      row = other;
  uint128 count = 0;
  for (uint64_t open = board->allowed[row]; open && !counter_stopped(counter); open &= open - 1) {
    Problem next = *board;
    problem_block_attacked(&next, row, __builtin_ctzll(open));
    count += count_by_rows(counter, &next, rows_left ^ UINT64_C(1) << row);
  }
  return count;
}

static nq_status recount_unit(Counter *counter, uint64_t unit, uint128 *value) {
  const Position *position = position_of(counter->plan, unit);
  Problem board = {.n = counter->plan->problem.n};
  uint64_t rows_left = 0;
  for (int i = 0; i < position->count; i++) {
    board.allowed[position->row[i]] = position->open[i];
    rows_left |= UINT64_C(1) << position->row[i];
  }
  *value = count_by_rows(counter, &board, rows_left);
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

const Engine constrained_engine = {
    .name = "constrained",
    .plan_name = "constrained-1",
    .max_size = PROBLEM_MAX_SIZE,
    .open = open_plan,
    .count = count_unit,
    .recount = recount_unit,
};
