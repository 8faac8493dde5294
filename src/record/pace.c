#include "record/pace.h"

double seconds_per_unit(const Ledger *ledger) {
  double seconds = 0, units = 0;
  for (size_t i = 0; i < ledger->runs.count; i++) {
    const RunNote *run = &ledger->runs.at[i];
    if (run->is_audit || !run->units || run->core_seconds <= 0) continue;
    seconds += run->core_seconds;
    units += (double)run->units;
  }
  return units > 0 ? seconds / units : 0;
}

double queue_share(const UnitQueue *queue, QueueCost cost) {
  if (queue->skipped == shard_size(queue->shard, queue->units)) return 1;
  return share_done(cost.skipped, cost.skipped + cost.left);
}

// This assumes that the units which the runs timed are typical of all that are recorded.
Pace records_pace(const Records *records, const uint8_t *recorded) {
  UnitQueue queue = {records->plan.units, WHOLE_PLAN, recorded,
                     .skipped = ledger_units(&records->ledger)};
  QueueCost cost = queue_cost(&queue, &records->plan, COST_SAMPLE);
  double seconds = seconds_per_unit(&records->ledger) * (double)queue.skipped;
  return (Pace){.done = queue.skipped,
                .share = queue_share(&queue, cost),
                .cost_left = cost.left,
                .seconds_per_cost = cost.skipped > 0 ? seconds / cost.skipped : 0};
}

double core_seconds_left(const Pace *pace) {
  if (pace->share == 1) return 0;
  return pace->seconds_per_cost > 0 ? pace->cost_left * pace->seconds_per_cost : -1;
}
