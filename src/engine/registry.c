// The engines that users can name.
#include "engine/engine.h"

#include <string.h>

static const Engine *const engines[ENGINE_COUNT] = {&split_engine, &backtrack_engine,
                                                    &reference_engine, &constrained_engine};

const Engine *engine_at(int index) { return engines[index]; }

const Engine *engine_named(const char *name) {
  for (int index = 0; index < ENGINE_COUNT; index++)
    if (strcmp(engines[index]->name, name) == 0) return engines[index];
  return NULL;
}

const Engine *engine_of_plan(const char *plan_name) {
  for (int index = 0; index < ENGINE_COUNT; index++)
    if (strcmp(engines[index]->plan_name, plan_name) == 0) return engines[index];
  return NULL;
}
