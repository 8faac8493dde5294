// The plan reference-1 of docs/internals/plans.md: unit c has row 0's queen in column c. Frozen.
#include "engine/reference/unit.h"
#include "engine/signature.h"

static nq_status init(Plan *plan) {
  plan->units = (uint64_t)plan->problem.n;
  return NQ_OK;
}

static void describe(const Plan *plan, uint64_t unit, void *description) {
  *(ReferenceUnit *)description = (ReferenceUnit){&plan->problem, (int)unit};
}

static uint64_t fingerprint(const void *description) {
  const ReferenceUnit *unit = description;
  return (uint64_t)unit->column;
}

const PlanRules reference_1 = {
    .name = "reference-1",
    .divisor = 1,
    .description_bytes = sizeof(ReferenceUnit),
    .init = init,
    .describe = describe,
    .fingerprint = fingerprint,
};
