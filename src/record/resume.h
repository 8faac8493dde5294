// Resuming counts the units of a shard that a record still lacks, and appends each as it is
// finished.
#ifndef NQ_RECORD_RESUME_H
#define NQ_RECORD_RESUME_H

#include "record/assignment.h"

// This says how the shard stands afterwards, even if its count was stopped.
typedef struct {
  Coverage coverage; // This covers the units of all the records, old and new.
  Shard shard;
  uint64_t skipped; // So many units were skipped, because only the other records have them.
  uint64_t fresh;   // This run added so many units.
} Resumed;

// The record to write is the last of `records`, and is created if it is missing. Those before it
// are only read, and the units that they hold are skipped.
nq_status resume_record(Records *records, const Assignment *assignment, Resumed *resumed);

// This is the last step of resume_record(). The ledger must be sound and have its header, and the
// plan must be set up. It frees the ledger before counting starts. A failed write stops the count,
// and record_close() reports it.
nq_status resume_shard(Records *records, RecordFile *record, Shard shard, Resumed *resumed);

#endif
