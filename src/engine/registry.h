// Every engine and every plan, by name.
#ifndef NQ_ENGINE_REGISTRY_H
#define NQ_ENGINE_REGISTRY_H

#include "engine/engine.h"

enum { ENGINE_COUNT = 4 };

// The engines that --engine offers. Null for an unknown name.
const Engine *engine_at(int index);
const Engine *engine_named(const char *name);
// False for the engines that count only symmetric solutions, which users cannot name.
bool engine_is_offered(const Engine *engine);

// The plans of all engines. Both fields are null past the last, or for an unknown name.
Choice plan_at(int index);
Choice plan_named(const char *name);
const PlanRules *newest_rules(const Engine *engine);

#endif
