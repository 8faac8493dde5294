#include "engine/signature.h"

#include <stdlib.h>

nq_status plan_hash(const Plan *plan, uint64_t sample, uint64_t *hash) {
  const PlanRules *rules = plan->rules;
  void *description = malloc(rules->description_bytes);
  if (!description) return NQ_ERROR_MEMORY;
  // The step is odd, so that the sample meets each of the 16 residues that scattering uses.
  uint64_t step = plan->units / sample | 1;
  *hash = hash_in(hash_in(0, plan->units), rules->divisor);
  for (uint64_t unit = 0; unit < plan->units; unit += step) {
    rules->describe(plan, unit, description);
    *hash = hash_in(*hash, rules->fingerprint(description));
  }
  free(description);
  return NQ_OK;
}
