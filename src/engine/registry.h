// The registry lists every engine and every plan, and finds them by name.
#ifndef NQ_ENGINE_REGISTRY_H
#define NQ_ENGINE_REGISTRY_H

#include "engine/engine.h"

enum { ENGINE_COUNT = 4 };

// These return the engines that --engine offers. An unknown name gives null.
const Engine *engine_at(int index);
const Engine *engine_named(const char *name);
// Returns false for the engines that count only symmetric solutions, which users cannot name.
bool engine_is_offered(const Engine *engine);

// These return the plans of all the engines. Past the last, or for an unknown name, both fields are
// null.
Choice plan_at(int index);
Choice plan_named(const char *name);
// Returns the engine's newest plan that suits the problem.
const PlanRules *default_rules(const Engine *engine, const Problem *problem, bool by_square);

#endif
