// A plan cuts a problem into numbered units, and says what each one is. It does no counting.
// Records depend on every choice that it makes, so a released plan never changes: see
// docs/internals/plans.md.
#ifndef NQ_ENGINE_PLAN_H
#define NQ_ENGINE_PLAN_H

#include "base/wide.h"
#include "board/problem.h"

typedef struct Engine Engine;
typedef struct Plan Plan;

// All the plans of one engine describe their units by the same type.
typedef struct {
  const char *name; // as in --plan and in records
  unsigned divisor; // the total is the sum of all units' values divided by this, exactly
  size_t description_bytes;
  // Sets the plan's `units` and `index`, and with `cost` its `total_cost`. Quick at any size.
  nq_status (*init)(Plan *plan);
  void (*release)(void *index); // null if free() will do
  void (*describe)(const Plan *plan, uint64_t unit, void *description);
  // A hash of what is described, which does not depend on how it is laid out.
  uint64_t (*fingerprint)(const void *description);
  // The unit's predicted cost, in any measure, within a microsecond or two. Null: each costs 1.
  double (*cost)(const Plan *plan, uint64_t unit);
} PlanRules;

// The rules applied to one problem. Any number of threads may share it. Units come in an order that
// gives every residue class a fair share of their cost.
struct Plan {
  const PlanRules *rules;
  Problem problem;
  uint64_t units; // may be 0
  double total_cost;
  void *index; // the rules' own: what they need to find a unit from its number

  // The rest is the engine's, and has no bearing on what the units are.
  const Engine *engine;
  size_t least_bytes, most_bytes; // that each counter needs, and that it can put to use
  double divisible_seconds; // about what it takes one thread, if threads can share a unit; else 0
};

static inline double plan_unit_cost(const Plan *plan, uint64_t unit) {
  return plan->rules->cost ? plan->rules->cost(plan, unit) : 1;
}

// The total from the sum of every unit's value. NQ_ERROR_CHECK if the weights do not come out.
static inline nq_status plan_total(const Plan *plan, uint128 sum, uint128 *total) {
  if (sum % plan->rules->divisor) return NQ_ERROR_CHECK;
  *total = sum / plan->rules->divisor;
  return NQ_OK;
}

#endif
