// A plan's signature is a hash of what its units are. Records and MPI ranks compare it, to catch a
// build whose units differ by mistake. docs/internals/plans.md defines it, and like the plans it
// must never change.
#ifndef NQ_ENGINE_SIGNATURE_H
#define NQ_ENGINE_SIGNATURE_H

#include "base/random.h"
#include "engine/plan.h"

// Adds a number to the hash of a list, which starts as 0.
static inline uint64_t hash_in(uint64_t hash, uint64_t number) {
  return mix(hash + number + UINT64_C(0x9e3779b97f4a7c15));
}

// Hashes the plan's size and an evenly spaced sample of its units. It takes all of them if they are
// fewer than twice `sample`. The only failure is NQ_ERROR_MEMORY.
nq_status plan_hash(const Plan *plan, uint64_t sample, uint64_t *hash);

enum { SIGNATURE_SAMPLE = 512 };

static inline nq_status plan_signature(const Plan *plan, uint64_t *signature) {
  return plan_hash(plan, SIGNATURE_SAMPLE, signature);
}

#endif
