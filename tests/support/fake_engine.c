#include "support/fake_engine.h"

#include <stdlib.h>

#define HUGE_STEP (((uint128)1 << 64) + ((uint128)1 << 32) + 1)

nq_status count_huge(Counter *counter, const void *unit, uint128 *value) {
  (void)counter;
  *value = (number_of(unit) + 1) * HUGE_STEP;
  return NQ_OK;
}

uint128 huge_sum(uint64_t units) { return units * (units + 1) / 2 * HUGE_STEP; }

static void describe(const Plan *plan, uint64_t unit, void *description) {
  (void)plan;
  *(uint64_t *)description = unit;
}

static const PlanRules fake_1 = {
    .name = "fake-1",
    .divisor = 1,
    .description_bytes = sizeof(uint64_t),
    .describe = describe,
    .fingerprint = number_of,
};

Plan fake_plan(Engine *engine, CountUnit *count, uint64_t units) {
  *engine = (Engine){.name = "fake",
                     .max_size = PROBLEM_MAX_SIZE,
                     .count = count,
                     .recount = count_huge,
                     .release_workspace = free};
  return (Plan){.rules = &fake_1,
                .problem = problem_open_board(8),
                .units = units,
                .total_cost = (double)units,
                .engine = engine};
}
