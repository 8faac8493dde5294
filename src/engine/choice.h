// Which engine and plan a problem gets, where that is left to the default.
#ifndef NQ_ENGINE_CHOICE_H
#define NQ_ENGINE_CHOICE_H

#include "engine/registry.h"

// The choice with neither field null.
Choice choice_for(Choice choice, const Problem *problem);

// plan_build(), for a choice that may leave either field null.
nq_status plan_init(Plan *plan, Choice choice, const Problem *problem);

#endif
