// Checks the units of an open board while they are counted over and over. The units' first values
// must add up to the published total. That settles what each should be, and every result is then
// compared with that, those that came earlier too.
#ifndef NQ_COUNT_STABILITY_H
#define NQ_COUNT_STABILITY_H

#include "base/list.h"
#include "count/findings.h"

typedef struct {
  uint128 value;
  bool is_known;
} ExpectedValue;

typedef struct {
  Context *context;
  const Plan *plan;
  Findings *findings;
  ExpectedValue *expected;   // one for each unit
  uint64_t known;            // how many of those
  bool is_settled;           // they add up to the published total
  LIST_OF(UnitResult) early; // the results that came before it was settled
  bool early_results_differ; // two of those, for the same unit
  bool lacks_memory;
} Stability;

// False if there is no memory. Either way, stability_release() follows.
bool stability_init(Stability *stability, Context *context, const Plan *plan, Findings *findings);
void stability_release(Stability *stability);

void stability_add(Stability *stability, const UnitResult *result);
// False once there is a fault, or no memory to look for one.
bool stability_holds(const Stability *stability);
// For when the counting has ended. A fault is NQ_ERROR_CHECK, with a cause that names the wrong
// unit and its CPU if they can be found. That may take a recount.
nq_status stability_conclude(Stability *stability);

#endif
