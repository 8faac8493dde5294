// Each kernel alone, on one thread.
#include "cases.h"
#include "engine/split/plan/unit.h"
#include "kernel/ops.h"

static const atomic_bool never = false;

// A whole board, from one empty start.
void time_frontier(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  static Frontier frontier;
  frontier.stop = &never;
  frontier.row_count = setting->n;
  for (int row = 0; row < setting->n; row++) frontier.allowed[row] = (uint32_t)low_bits(setting->n);
  while (timing_continues(timing)) {
    uint64_t total = setting->machine.kernel->ops->backtrack(&frontier, &(Taken){0}, 1);
    timing_check(timing, is_published_total(setting->n, total));
  }
  timing_report_items(timing, (double)frontier.nodes);
  timing_label(timing, "items are nodes");
}

// The same board, which is small enough to pass for a quarter.
void time_forward_search(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  static ForwardSearch search;
  search.stop = &never;
  search.row_count = setting->n;
  for (int row = 0; row < setting->n; row++)
    search.rows[row] =
        (SearchRow){(uint32_t)low_bits(setting->n), (uint32_t)row, (uint32_t)(setting->n - row)};
  uint32_t no_diagonals[1 + SLICED_SLACK] = {0};
  Placements start = {no_diagonals, no_diagonals, NULL};
  while (timing_continues(timing)) {
    uint64_t total = setting->machine.kernel->ops->search(&search, start, 1);
    timing_check(timing, is_published_total(setting->n, total));
  }
}

// The first unit of an odd board, which is among its largest.
void time_sliced_tally(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  Plan plan;
  if (!init_split(timing, &plan, setting->n)) return;
  Counter counter = counter_for(&plan, setting->machine.kernel, &never);
  SplitUnit unit;
  plan.rules->describe(&plan, 0, &unit);
  uint128 expected = 0, value = 0;
  split_engine.recount(&counter, &unit, &expected);
  while (timing_continues(timing))
    timing_check(timing, split_engine.count(&counter, &unit, &value) == NQ_OK && value == expected);
  timing_report_items(timing, box_cells(unit.boxes));
  timing_label(timing, "items are cells");
  counter_release(&counter);
  plan_release(&plan);
}
