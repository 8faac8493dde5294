// The classic search, row by row, on the frontier.
#include <stdlib.h>

#include "engine/backtrack/unit.h"
#include "engine/engine.h"
#include "kernel/ops.h"

static nq_status prepare(Plan *plan) {
  plan->least_bytes = plan->most_bytes = sizeof(Frontier);
  return NQ_OK;
}

// For audits, and for counts by square: a queen's square gets the solutions below her.
static uint128 count_by_recursion(const Counter *counter, const BacktrackUnit *unit, int row,
                                  Taken taken) {
  if (row == unit->row_count) return unit->weight;
  SearchRow squares = {.allowed = unit->safe[row]};
  uint128 count = 0;
  for (uint32_t safe = safe_in_row(taken, squares); safe && !counter_stopped(counter);
       safe &= safe - 1) {
    uint128 below = count_by_recursion(counter, unit, row + 1,
                                       rolled(with_queen(taken, squares, safe & -safe)));
    if (below && counter->squares)
      credit_square(counter, counter->n - unit->row_count + row, __builtin_ctz(safe), below);
    count += below;
  }
  return count;
}

static nq_status count_unit(Counter *counter, const void *description, uint128 *value) {
  const BacktrackUnit *unit = description;
  if (!counter->workspace) counter->workspace = calloc(1, sizeof(Frontier));
  Frontier *frontier = counter->workspace;
  if (!frontier) return NQ_ERROR_MEMORY;
  frontier->stop = counter->stop;
  frontier->row_count = unit->row_count;
  for (int row = 0; row < unit->row_count; row++) frontier->allowed[row] = unit->safe[row];
  *value = unit->weight;
  if (unit->row_count) *value *= counter->kernel->ops->backtrack(frontier, &(Taken){0}, 1);
  if (counter->squares && *value) {
    count_by_recursion(counter, unit, 0, (Taken){0});
    for (int row = 0; row < counter->n - unit->row_count; row++)
      credit_square(counter, row, unit->prefix[row], *value);
  }
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

static nq_status recount_unit(Counter *counter, const void *description, uint128 *value) {
  const BacktrackUnit *unit = description;
  *value = count_by_recursion(counter, unit, 0, (Taken){0});
  return counter_stopped(counter) ? NQ_STOPPED : NQ_OK;
}

static double recount_slowdown(const Plan *plan) {
  (void)plan;
  return 20; // measured at N = 15, against a vector kernel
}

const Engine backtrack_engine = {
    .name = "backtrack",
    .max_size = FRONTIER_MAX_ROWS,
    .uses_kernel = true,
    .prepare = prepare,
    .count = count_unit,
    .recount = recount_unit,
    .recount_slowdown = recount_slowdown,
    .release_workspace = free,
};
