// Finds out which CPU is at fault, when two counts of a unit differ.
#ifndef NQ_COUNT_STRESS_DISPUTE_H
#define NQ_COUNT_STRESS_DISPUTE_H

#include "count/findings.h"
#include "count/stress/cpus.h"

// Always NQ_ERROR_CHECK. The cause and the findings name a culprit only if the evidence points to
// one. This counts the unit again, for as long as that takes, unless it is stopped.
nq_status settle_dispute(Context *context, const Plan *plan, const TestedCpus *cpus,
                         const UnitResult dispute[2], Findings *findings);

#endif
