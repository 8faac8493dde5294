// A plan cuts a problem into numbered units, and says what each one is. It does no counting.
// Records depend on every choice that it makes, so a released plan never changes: see
// docs/internals/plans.md.
#ifndef NQ_ENGINE_PLAN_H
#define NQ_ENGINE_PLAN_H

#include "base/wide.h"
#include "board/problem.h"

typedef struct Engine Engine;
typedef struct Plan Plan;

// These rules define a plan for any problem. All the plans of one engine describe their units with
// the same type.
typedef struct {
  const char *name; // This is the name in --plan and in records.
  // The total is the sum of all the units' values, divided by this with no remainder.
  unsigned divisor;
  size_t description_bytes;
  // Tells whether the plan gains on the engine's older ones. If it is null, the plan always does.
  bool (*suits)(const Problem *problem, bool by_square);
  // Sets the plan's `units` and `index`, and also its `total_cost` if there is a `cost` function.
  // It must be quick at any size.
  nq_status (*init)(Plan *plan);
  void (*release)(void *index); // This is null if free() will do.
  void (*describe)(const Plan *plan, uint64_t unit, void *description);
  // Returns a hash of a described unit, which must not depend on how that is laid out in memory.
  uint64_t (*fingerprint)(const void *description);
  // Predicts a unit's cost, in any measure, and takes a microsecond or two at most. If it is null,
  // each unit costs 1.
  double (*cost)(const Plan *plan, uint64_t unit);
} PlanRules;

// A plan is the rules applied to one problem. Any number of threads may share it. Its units are
// ordered so that every shard, which takes each K-th unit, gets a fair share of the cost.
struct Plan {
  const PlanRules *rules;
  Problem problem;
  uint64_t units; // There may be no units.
  double total_cost;
  void *index; // The rules keep here what they need to find a unit from its number.

  // The engine sets the other fields, which have no bearing on what the units are.
  const Engine *engine;
  size_t least_bytes, most_bytes; // Each thread needs so much memory, and can put so much to use.
  // If this is not 0, a thread that only helps with inner loops needs just so much.
  size_t helper_bytes;
  // If threads can share a unit, this is about how long one thread would take for the whole plan.
  // Otherwise it is 0.
  double divisible_seconds;
  bool is_brief; // The whole count is sure to be over in a moment, so it needs no threads.
};

static inline double plan_unit_cost(const Plan *plan, uint64_t unit) {
  return plan->rules->cost ? plan->rules->cost(plan, unit) : 1;
}

// Turns the sum of every unit's value into the total. The result is NQ_ERROR_CHECK if the divisor
// leaves a remainder, which shows that some value is wrong.
static inline nq_status plan_total(const Plan *plan, uint128 sum, uint128 *total) {
  if (sum % plan->rules->divisor) return NQ_ERROR_CHECK;
  *total = sum / plan->rules->divisor;
  return NQ_OK;
}

#endif
