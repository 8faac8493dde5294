// Lexicographic order forces the search to take rows in turn, which alone is hopeless on a large
// or heavily blocked board. So an early row's choice is kept only once a search in free order has
// found that it leads to a solution. The last rows, the tail, are cheaper to try than to vet.
#include "search/enumerate.h"

#include <stdlib.h>

#include "search/enumerate_tail.h"

static bool is_solvable(Lister *lister, const Remainder *rows) {
  if (!rows->count) return true;
  Remainder next;
  for (Branches line = fewest_branches(rows); line.squares && lister_goes_on(lister);
       line.squares &= line.squares - 1)
    if (take_first_branch(rows, line, &next) && is_solvable(lister, &next)) return true;
  return false;
}

// Notes the queens of a tightened problem's decided rows, whose lines are already blocked.
static Remainder undecided_rows(const Problem *tightened, int *columns) {
  Remainder rows = {0};
  for (int row = 0; row < tightened->n; row++) {
    uint64_t safe = tightened->allowed[row];
    columns[row] = __builtin_ctzll(safe);
    if (!(safe & (safe - 1))) continue;
    rows.columns |= safe;
    rows.row[rows.count] = (uint8_t)row;
    rows.safe[rows.count++] = safe;
  }
  return rows;
}

static void list_from(Lister *lister, Tail *tail, Problem problem) {
  problem = problem_tightened(&problem);
  if (!problem.allowed[0]) return;
  Remainder rows = undecided_rows(&problem, lister->columns);
  if (!rows.count)
    lister_visit(lister);
  else if (rows.count >= TAIL_MIN_ROWS && rows.count <= TAIL_MAX_ROWS)
    list_tail(tail, lister, &rows);
  else if (is_solvable(lister, &rows))
    for (uint64_t safe = rows.safe[0]; safe && lister_goes_on(lister); safe &= safe - 1) {
      problem.allowed[rows.row[0]] = safe & -safe;
      list_from(lister, tail, problem);
    }
}

nq_status enumerate_solutions(const Problem *problem, Progress *progress, nq_solution_fn *visit,
                              void *data) {
  Lister lister = {.visit = visit, .progress = progress, .data = data, .n = problem->n};
  Tail *tail = tail_new();
  if (!tail) return NQ_ERROR_MEMORY;
  list_from(&lister, tail, *problem);
  free(tail);
  return lister.stopped ? NQ_STOPPED : NQ_OK;
}
