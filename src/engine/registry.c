#include "engine/registry.h"

#include <string.h>

extern const PlanRules split_3, split_2, split_1, backtrack_1, reference_1, constrained_2,
    constrained_1, half_turn_1, quarter_turn_1;

// An engine's newest plan comes first. The older ones stay, so that their records still resume.
static const Choice plans[] = {
    {&split_engine, &split_3},
    {&split_engine, &split_2},
    {&split_engine, &split_1},
    {&backtrack_engine, &backtrack_1},
    {&reference_engine, &reference_1},
    {&constrained_engine, &constrained_2},
    {&constrained_engine, &constrained_1},
    {&half_turn_engine, &half_turn_1},
    {&quarter_turn_engine, &quarter_turn_1},
    {0},
};

static const Engine *const engines[ENGINE_COUNT] = {&split_engine, &backtrack_engine,
                                                    &reference_engine, &constrained_engine};

const Engine *engine_at(int index) { return engines[index]; }

const Engine *engine_named(const char *name) {
  for (int index = 0; index < ENGINE_COUNT; index++)
    if (strcmp(engines[index]->name, name) == 0) return engines[index];
  return NULL;
}

bool engine_is_offered(const Engine *engine) {
  return engine && engine_named(engine->name) == engine;
}

Choice plan_at(int index) { return plans[index]; }

Choice plan_named(const char *name) {
  const Choice *plan = plans;
  while (plan->rules && strcmp(plan->rules->name, name) != 0) plan++;
  return *plan;
}

const PlanRules *default_rules(const Engine *engine, const Problem *problem, bool by_square) {
  for (const Choice *plan = plans; plan->rules; plan++)
    if (plan->engine == engine && (!plan->rules->suits || plan->rules->suits(problem, by_square)))
      return plan->rules;
  return NULL;
}
