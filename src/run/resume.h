// Counts what a record still lacks of a shard, appending each unit as it is finished.
#ifndef NQ_RUN_RESUME_H
#define NQ_RUN_RESUME_H

#include "run/record_file.h"
#include "run/tally.h"

// `ledger` is what the record held, free of damage and disputes; it is freed before counting
// starts. `outcome` covers the shard's units, old and new. A failed write stops the count, and
// shows when the record is closed.
nq_status resume_shard(Tally *tally, const Plan *plan, Shard shard, RecordFile *record,
                       Ledger *ledger, Outcome *outcome);

#endif
