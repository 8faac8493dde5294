#include "count/units.h"

#include <stdlib.h>

uint64_t shard_size(Shard shard, uint64_t units) {
  return units < shard.index ? 0 : (units - shard.index) / shard.count + 1;
}

uint8_t *unit_set_new(uint64_t units) { return calloc(units / 8 + 1, 1); }

static bool queue_take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  UnitQueue *queue = state;
  do {
    uint64_t position = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
    *unit = position * queue->shard.count + queue->shard.index - 1;
    if (*unit >= queue->units) return false;
  } while (queue->skip && unit_set_has(queue->skip, *unit));
  return true;
}

TaskSource queue_source(UnitQueue *queue) {
  return (TaskSource){queue_take, queue, shard_size(queue->shard, queue->units) - queue->skipped};
}

static bool listed_take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  ListedUnits *listed = state;
  size_t position = atomic_fetch_add(&listed->next, 1);
  if (position >= listed->list->count) return false;
  *unit = listed->list->at[position];
  return true;
}

TaskSource listed_source(ListedUnits *listed) {
  return (TaskSource){listed_take, listed, listed->list->count};
}

// From `unit` on, the first of the wanted kind that has `before` of that kind before it.
static uint64_t find_after(const UnitQueue *queue, uint64_t unit, bool skipped, uint64_t before) {
  while (unit_set_has(queue->skip, unit) != skipped || before-- > 0) unit += queue->shard.count;
  return unit;
}

// Of the `count` units of the shard that are skipped, or else of those that are not.
static double cost_among(const UnitQueue *queue, const Plan *plan, bool skipped, uint64_t count,
                         uint64_t sample) {
  if (!plan->rules->cost || count == 0) return (double)count;
  if (count == plan->units) return plan->total_cost;
  uint64_t step = count / sample | 1; // odd, so that it meets each of the scatter's 16 slots
  Shard shard = queue->shard;
  bool are_all = count == shard_size(shard, queue->units);
  uint64_t sampled = 0;
  double cost = 0;
  for (uint64_t passed = step / 2, unit = shard.index - 1; passed < count; passed += step) {
    if (are_all)
      unit = passed * shard.count + shard.index - 1;
    else
      unit = find_after(queue, unit, skipped, sampled ? step : passed);
    cost += plan_unit_cost(plan, unit);
    sampled++;
  }
  return cost * ((double)count / (double)sampled);
}

QueueCost queue_cost(const UnitQueue *queue, const Plan *plan, uint64_t sample) {
  uint64_t left = shard_size(queue->shard, queue->units) - queue->skipped;
  return (QueueCost){cost_among(queue, plan, true, queue->skipped, sample),
                     cost_among(queue, plan, false, left, sample)};
}
