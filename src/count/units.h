// Shards, sets of units, and the queue that hands out what a shard still lacks.
#ifndef NQ_COUNT_UNITS_H
#define NQ_COUNT_UNITS_H

#include "base/list.h"
#include "count/job.h"

// The units whose number leaves the remainder index - 1 when divided by count.
typedef struct {
  uint32_t index, count;
} Shard;

#define WHOLE_PLAN ((Shard){1, 1})

uint64_t shard_size(Shard shard, uint64_t units);

static inline bool shard_holds(Shard shard, uint64_t unit) {
  return unit % shard.count == shard.index - 1;
}

// A set of units is a bit for each, released by free(). Null if there is no memory.
uint8_t *unit_set_new(uint64_t units);
static inline void unit_set_add(uint8_t *set, uint64_t unit) {
  set[unit / 8] |= (uint8_t)(1U << unit % 8);
}
static inline bool unit_set_has(const uint8_t *set, uint64_t unit) {
  return set[unit / 8] >> unit % 8 & 1;
}

typedef struct {
  uint64_t units;
  Shard shard;
  const uint8_t *skip; // a set of units, or null
  uint64_t skipped;    // how many of those are in the shard
  _Atomic uint64_t next;
} UnitQueue;

TaskSource queue_source(UnitQueue *queue);

typedef LIST_OF(uint64_t) UnitList;

typedef struct {
  const UnitList *list;
  _Atomic size_t next;
} ListedUnits;

// Hands out the list's units in order.
TaskSource listed_source(ListedUnits *listed);

typedef struct {
  double skipped, left;
} QueueCost;

enum { COST_SAMPLE = 1 << 15 };

// The predicted cost of the shard's units: those that the queue skips, and those that it has to
// give. Of either kind, more than twice `sample` are scaled up from about that many.
QueueCost queue_cost(const UnitQueue *queue, const Plan *plan, uint64_t sample);

#endif
