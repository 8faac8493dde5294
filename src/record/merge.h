// What a set of records adds up to, and what it lacks.
#ifndef NQ_RECORD_MERGE_H
#define NQ_RECORD_MERGE_H

#include "record/records.h"

// Reads and checks the records, and adds each of their units up once.
nq_status merge_records(Records *records, Coverage *coverage);

// Of the runs that counted: their kernel, or "mixed" or "unknown"; the most threads; and the
// seconds of those that ended cleanly.
void report_runs(const Ledger *ledger, nq_report *report);

enum { MAX_SHARDS_LISTED = 256 };

typedef struct {
  uint32_t count, of; // the most shards that any run was cut into
  uint32_t first[MAX_SHARDS_LISTED];
} MissingShards;

// For merged records that lack units: NQ_INCOMPLETE, with how many, and the shards that they are
// in.
nq_status report_missing(const Records *records, MissingShards *missing);

#endif
