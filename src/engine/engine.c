#include "engine/engine.h"

#include <stdlib.h>

nq_status plan_build(Plan *plan, Choice choice, const Problem *problem) {
  const Engine *engine = choice.engine;
  const PlanRules *rules = choice.rules;
  *plan = (Plan){.rules = rules, .problem = *problem, .engine = engine};
  if (problem->n < 1 || problem->n > engine->max_size) return NQ_ERROR_SIZE;
  plan->is_brief = problem_is_tiny(problem);
  nq_status status = rules->init(plan);
  if (!rules->cost) plan->total_cost = (double)plan->units;
  if (status == NQ_OK && engine->prepare) status = engine->prepare(plan);
  if (status != NQ_OK) plan_release(plan);
  return status;
}

void plan_release(Plan *plan) {
  if (plan->index) (plan->rules->release ? plan->rules->release : free)(plan->index);
  plan->index = NULL;
}

Counter counter_for(const Plan *plan, const Kernel *kernel, const atomic_bool *stop) {
  return (Counter){.engine = plan->engine,
                   .kernel = kernel,
                   .stop = stop,
                   .budget = plan->most_bytes,
                   .n = plan->problem.n};
}

void counter_release(Counter *counter) {
  if (counter->workspace) counter->engine->release_workspace(counter->workspace);
  free(counter->description);
  counter->workspace = counter->description = NULL;
}

nq_status plan_count(const Plan *plan, uint64_t unit, CountUnit *count, Counter *counter,
                     uint128 *value) {
  if (!counter->description) counter->description = malloc(plan->rules->description_bytes);
  if (!counter->description) return NQ_ERROR_MEMORY;
  plan->rules->describe(plan, unit, counter->description);
  return count(counter, counter->description, value);
}
