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
  const KernelOps *ops = setting->machine.kernel->ops;
  uint16_t all_lines = (uint16_t)low_bits(setting->n);
  static uint16_t number_at[FORWARD_PLACES]; // Only the one column set can be reached.
  Cells cells = {0};
  ForwardSearch search = {.row_count = setting->n,
                          .width = setting->n,
                          .row_sets = &(ForwardRowSet){all_lines, 0},
                          .row_set_count = 1,
                          .column_sets = &all_lines,
                          .column_set_count = 1,
                          .number_at = number_at,
                          .cells = &cells,
                          .capacity = SIZE_MAX,
                          .stop = &never};
  for (int row = 0; row < setting->n; row++)
    search.rows[row] = (SearchRow){all_lines, (uint32_t)row, (uint32_t)(setting->n - row)};
  uint32_t no_diagonals[1 + SLICED_SLACK] = {0};
  Buffer scratch = {0};
  bool is_ready = buffer_reserve(&scratch, ops->search_scratch_bytes(&search), 0);
  while (timing_continues(timing)) {
    is_ready = is_ready && cells_reset(&cells, 1);
    if (is_ready) {
      *cells_digit(&cells, 0) = 0;
      ops->search(&search, (Placements){no_diagonals, no_diagonals, NULL}, 1, scratch.memory);
    }
    timing_check(timing, is_ready && is_published_total(setting->n, cells_value(&cells, 0)));
  }
  buffer_release(&scratch);
  for (int digit = 0; digit < MAX_DIGITS; digit++) buffer_release(&cells.digits[digit]);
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
