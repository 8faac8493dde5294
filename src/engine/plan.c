#include "engine/engine.h"

#include <stdlib.h>

nq_status plan_open(Plan *plan, const Engine *engine, const Problem *problem) {
  *plan = (Plan){.engine = engine, .problem = *problem, .divisor = 1};
  if (problem->n < 1 || problem->n > engine->max_size) return NQ_ERROR_SIZE;
  nq_status status = engine->open(plan);
  if (status != NQ_OK) plan_close(plan);
  return status;
}

void plan_close(Plan *plan) {
  if (plan->shared) (plan->engine->close ? plan->engine->close : free)(plan->shared);
  plan->shared = NULL;
}

nq_status plan_total(const Plan *plan, uint128 sum, uint128 *total) {
  if (sum % plan->divisor) return NQ_ERROR_CHECK;
  *total = sum / plan->divisor;
  return NQ_OK;
}

void counter_close(Counter *counter) {
  if (counter->scratch) counter->plan->engine->release(counter->scratch);
  counter->scratch = NULL;
}
