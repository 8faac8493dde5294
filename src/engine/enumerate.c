// Lexicographic order forces the search to take rows in turn, which alone is hopeless on a large
// or heavily blocked board. So an early row's choice is kept only once a search in free order has
// found that it leads to a solution. The last rows, the tail, are cheaper to try than to vet.
#include "engine/enumerate.h"

#include <limits.h>
#include <stdlib.h>

#include "engine/enumerate_tail.h"

typedef struct {
  int index;        // in OpenRows
  uint64_t squares; // none at a dead end
} Choice;

// A column's last square if there is one, or else the row with the fewest squares.
static Choice tightest_choice(const OpenRows *rows) {
  uint64_t once = 0, twice = 0;
  int best = INT_MAX;
  for (int index = 0; index < rows->count; index++) {
    twice |= once & rows->open[index];
    once |= rows->open[index];
    int rank = __builtin_popcountll(rows->open[index]) * PROBLEM_MAX_SIZE + index;
    if (rank < best) best = rank;
  }
  if (best < PROBLEM_MAX_SIZE || __builtin_popcountll(once) < rows->count) return (Choice){0};
  uint64_t last = once & ~twice;
  for (int index = 0; last && index < rows->count; index++)
    if (rows->open[index] & last) return (Choice){index, rows->open[index] & last};
  return (Choice){best % PROBLEM_MAX_SIZE, rows->open[best % PROBLEM_MAX_SIZE]};
}

static void place_queen(const OpenRows *rows, int chosen, uint64_t queen, OpenRows *rest) {
  rest->count = rows->count - 1;
  for (int to = 0; to < rest->count; to++) {
    int from = to + (to >= chosen);
    rest->row[to] = rows->row[from];
    rest->open[to] = rows->open[from] & ~attacked_at(queen, abs(rest->row[to] - rows->row[chosen]));
  }
}

static bool is_solvable(Walk *walk, const OpenRows *rows) {
  if (!rows->count) return true;
  Choice choice = tightest_choice(rows);
  for (uint64_t open = choice.squares; open && walk_goes_on(walk); open &= open - 1) {
    OpenRows rest;
    place_queen(rows, choice.index, open & -open, &rest);
    if (is_solvable(walk, &rest)) return true;
  }
  return false;
}

// Notes the queens of a tightened problem's decided rows, whose lines are already blocked.
static OpenRows open_rows(const Problem *tightened, int *columns) {
  OpenRows rows = {0};
  for (int row = 0; row < tightened->n; row++) {
    uint64_t open = tightened->allowed[row];
    columns[row] = __builtin_ctzll(open);
    if (!(open & (open - 1))) continue;
    rows.row[rows.count] = row;
    rows.open[rows.count++] = open;
  }
  return rows;
}

static void walk_from(Walk *walk, Tail *tail, Problem problem) {
  problem = problem_tightened(&problem);
  if (!problem.allowed[0]) return;
  OpenRows rows = open_rows(&problem, walk->columns);
  if (!rows.count)
    walk_visit(walk);
  else if (rows.count >= TAIL_MIN_ROWS && rows.count <= TAIL_MAX_ROWS)
    walk_tail(tail, walk, &rows);
  else if (is_solvable(walk, &rows))
    for (uint64_t open = rows.open[0]; open && walk_goes_on(walk); open &= open - 1) {
      problem.allowed[rows.row[0]] = open & -open;
      walk_from(walk, tail, problem);
    }
}

nq_status enumerate_with_pulse(const Problem *problem, VisitSolution *visit, Pulse *pulse,
                               void *context) {
  Walk walk = {.visit = visit, .pulse = pulse, .context = context, .n = problem->n};
  Tail *tail = tail_new();
  if (!tail) return NQ_ERROR_MEMORY;
  walk_from(&walk, tail, *problem);
  free(tail);
  return walk.stopped ? NQ_STOPPED : NQ_OK;
}

nq_status enumerate_solutions(const Problem *problem, VisitSolution *visit, void *context) {
  return enumerate_with_pulse(problem, visit, NULL, context);
}
