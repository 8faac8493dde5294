// This chooses the engine and the plan for a problem, where the user has left them to the default.
#ifndef NQ_ENGINE_CHOICE_H
#define NQ_ENGINE_CHOICE_H

#include "engine/registry.h"

// These return the choice with its null fields filled in. The second is for a total.
Choice choice_for_count(Choice choice, const Problem *problem, bool by_square);
static inline Choice choice_for(Choice choice, const Problem *problem) {
  return choice_for_count(choice, problem, false);
}

// Works like plan_build(), but either field of the choice may be null.
nq_status plan_init(Plan *plan, Choice choice, const Problem *problem);

#endif
