// This chooses the engine and the plan for a problem, where the user has left them to the default.
#ifndef NQ_ENGINE_CHOICE_H
#define NQ_ENGINE_CHOICE_H

#include "engine/registry.h"

// Returns the choice with its null fields filled in.
Choice choice_for(Choice choice, const Problem *problem);

// Works like plan_build(), but either field of the choice may be null.
nq_status plan_init(Plan *plan, Choice choice, const Problem *problem);

#endif
