// Counts what a record still lacks of a shard, appending each unit as it is finished.
#ifndef NQ_RECORD_RESUME_H
#define NQ_RECORD_RESUME_H

#include "record/assignment.h"

// How a shard stands, also when its count was stopped.
typedef struct {
  Coverage coverage; // by all the records, old units and new
  Shard shard;
  uint64_t skipped; // the units that only the other records hold
  uint64_t fresh;   // those that this run added
} Resumed;

// The record is the last of `records`, and is created if need be. Those before it are only read:
// the units that they hold are skipped.
nq_status resume_record(Records *records, const Assignment *assignment, Resumed *resumed);

// Its last step, once the ledger is sound and has its header, and the plan is set up. The ledger is
// freed before counting starts. A failed write stops the count, and shows when the file is closed.
nq_status resume_shard(Records *records, RecordFile *record, Shard shard, Resumed *resumed);

#endif
