// What a count into a record is to do, and how that is read from the record itself.
#ifndef NQ_RECORD_ASSIGNMENT_H
#define NQ_RECORD_ASSIGNMENT_H

#include "record/records.h"

typedef struct {
  Problem problem;
  Choice choice; // What it leaves to the default is, once a record is begun, the record's own.
  Shard shard;   // Zero means all the units.
  CountKind kind;
} Assignment;

// Reads the problem, plan and kind of a record. Unless a shard is given, it is all the units for a
// finished record, and else the shard that all its runs had. It fails where it would have to guess.
nq_status read_assignment(Context *context, const char *path, Shard given, Assignment *assignment);

// The shard that all the counts in a file had. It is zero if they differ, or there are none.
Shard common_shard(const Ledger *ledger, unsigned file);
// Whether the file has a run, and all its runs are audits.
bool is_audit_record(const Ledger *ledger, unsigned file);
// A count in an audit's record would keep that audit from being resumed.
nq_status refuse_audit_record(const Records *records, unsigned file);

#endif
