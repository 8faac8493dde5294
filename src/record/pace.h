// The pace relates the predicted cost of the recorded units to the time that they took, so that the
// time left can be estimated.
#ifndef NQ_RECORD_PACE_H
#define NQ_RECORD_PACE_H

#include "record/records.h"

typedef struct {
  uint64_t done;    // So many units are recorded.
  double share;     // They are this fraction of the plan's predicted cost.
  double cost_left; // This is the predicted cost of the other units.
  // The counts took so much core time for each 1 of cost. It is 0 if none noted its time.
  double seconds_per_cost;
} Pace;

// `recorded` is the result of ledger_unit_set().
Pace records_pace(const Records *records, const uint8_t *recorded);
// The result is negative if the pace is unknown.
double core_seconds_left(const Pace *pace);

// Returns the mean core time of a unit, leaving out audits. It is 0 if no run noted its time.
double seconds_per_unit(const Ledger *ledger);

// Returns the fraction of the shard's cost that is done. It is 1 only when no unit is left, even if
// those that are left are predicted to cost nothing.
double queue_share(const UnitQueue *queue, QueueCost cost);

#endif
