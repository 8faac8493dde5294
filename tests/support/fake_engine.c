#include "support/fake_engine.h"

#include <stdlib.h>

#define HUGE_STEP (((uint128)1 << 64) + ((uint128)1 << 32) + 1)

nq_status count_huge(Counter *counter, uint64_t unit, uint128 *value) {
  (void)counter;
  *value = (unit + 1) * HUGE_STEP;
  return NQ_OK;
}

uint128 huge_sum(uint64_t units) { return units * (units + 1) / 2 * HUGE_STEP; }

Plan fake_plan(Engine *engine, CountUnit *count, uint64_t units) {
  *engine = (Engine){.name = "fake",
                     .plan_name = "fake-1",
                     .max_size = PROBLEM_MAX_SIZE,
                     .count = count,
                     .recount = count_huge,
                     .release = free};
  return (Plan){.engine = engine, .problem = problem_open_board(8), .units = units, .divisor = 1};
}
