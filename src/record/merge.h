// Merging finds what a set of records adds up to, and what it still lacks.
#ifndef NQ_RECORD_MERGE_H
#define NQ_RECORD_MERGE_H

#include "record/records.h"

// Reads and checks the records, and adds each of their units up once.
nq_status merge_records(Records *records, Coverage *coverage);

// Reports on the runs that are not audits. It gives their kernel (or "mixed" or "unknown"), the
// most threads that any had, and the total seconds of those that ended cleanly.
void report_runs(const Ledger *ledger, nq_report *report);

enum { MAX_RANGES_LISTED = 20 };

typedef struct {
  uint32_t count, of; // `count` shards are missing out of `of`, the most that any run was cut into.
  size_t range_count; // There may be more ranges than are listed.
  struct {
    uint32_t first, last;
  } ranges[MAX_RANGES_LISTED];
} MissingShards;

// This is for merged records that lack units. It finds the shards that those are in, and returns
// NQ_INCOMPLETE with the cause and the way to go on.
nq_status report_missing(const Records *records, MissingShards *missing);

#endif
