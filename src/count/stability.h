// Checks the units of an open board while they are counted over and over. The first results must
// add up to the published total, and each later one must repeat the first for its unit.
#ifndef NQ_COUNT_STABILITY_H
#define NQ_COUNT_STABILITY_H

#include "count/job.h"

typedef struct {
  UnitResult result;
  bool is_known;
} FirstResult;

typedef struct {
  Context *context;
  const Plan *plan;
  FirstResult *first;   // one for each unit, zeroed by the caller
  uint64_t known;       // how many of those
  uint128 sum;          // of their values
  UnitResult differing; // the earliest result that did not repeat the first
  bool has_differing;
} Stability;

void stability_add(Stability *stability, const UnitResult *result);
bool stability_has_fault(const Stability *stability);
// For a fault: NQ_ERROR_CHECK, with a cause that names the wrong unit and its CPU.
nq_status stability_failure(Stability *stability);

#endif
