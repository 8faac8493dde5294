// What a benchmark's checks of its own results have found.
#ifndef NQ_COUNT_FINDINGS_H
#define NQ_COUNT_FINDINGS_H

#include "count/job.h"

// Starts zeroed.
typedef struct {
  uint64_t checked, wrong; // results; those that are wrong were checked too
  bool has_culprit;        // false unless it is certain which CPU gave a wrong result
  int culprit;             // that CPU, as the system numbers them
} Findings;

// How the message of every wrong result ends.
#define UNSOUND "; this machine or build is unsound"

// Names the result's CPU as the culprit, and gives NQ_ERROR_CHECK with a cause that says so.
nq_status blame_cpu(Context *context, Findings *findings, const UnitResult *wrong, uint128 right);

// How often a benchmark of this length tells how it is going: after each tenth of the time, but at
// most once a second and at least once a minute.
double seconds_between_updates(double seconds);

#endif
