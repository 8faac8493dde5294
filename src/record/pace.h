// What the recorded work cost, in the plan's measure and in time.
#ifndef NQ_RECORD_PACE_H
#define NQ_RECORD_PACE_H

#include "record/records.h"

typedef struct {
  uint64_t done;           // units
  double share;            // of the plan's predicted cost that is done
  double cost_left;        // as predicted
  double seconds_per_cost; // of core time in the runs that counted; 0 if none noted its time
} Pace;

// `recorded` is the ledger's unit set.
Pace records_pace(const Records *records, const uint8_t *recorded);
// Negative if unknown.
double core_seconds_left(const Pace *pace);

// The mean core time of a unit, over the runs that counted; 0 if none noted its time.
double seconds_per_unit(const Ledger *ledger);

// The share of the shard's cost that is done. It is 1 only when no unit is left, even if those left
// are predicted to cost nothing.
double queue_share(const UnitQueue *queue, QueueCost cost);

#endif
