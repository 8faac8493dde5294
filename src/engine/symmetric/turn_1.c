// The plans half-turn-1 and quarter-turn-1 of docs/internals/plans.md, which have the same units:
// each fixes the columns of rows 0 and 1. Frozen.
#include "engine/scatter.h"
#include "engine/signature.h"
#include "engine/symmetric/unit.h"

// The mirror image of a symmetric solution is symmetric too, so row 0 needs only its left half.
static nq_status init(Plan *plan) {
  uint64_t n = (uint64_t)plan->problem.n;
  plan->units = (n + 1) / 2 * n;
  return problem_is_constrained(&plan->problem) ? NQ_ERROR_ARGUMENT : NQ_OK;
}

static void describe(const Plan *plan, uint64_t unit, void *description) {
  int n = plan->problem.n, piece = (int)scattered(unit, plan->units), first = piece / n;
  *(SymmetricUnit *)description =
      (SymmetricUnit){n, {first, piece % n}, 2 * first + 1 == n ? 1 : 2};
}

static uint64_t fingerprint(const void *description) {
  const SymmetricUnit *unit = description;
  uint64_t hash = hash_in(0, unit->weight);
  for (int row = 0; row < 2; row++) hash = hash_in(hash, (uint64_t)unit->columns[row]);
  return hash;
}

const PlanRules half_turn_1 = {
    .name = "half-turn-1",
    .divisor = 1,
    .description_bytes = sizeof(SymmetricUnit),
    .init = init,
    .describe = describe,
    .fingerprint = fingerprint,
};

const PlanRules quarter_turn_1 = {
    .name = "quarter-turn-1",
    .divisor = 1,
    .description_bytes = sizeof(SymmetricUnit),
    .init = init,
    .describe = describe,
    .fingerprint = fingerprint,
};
