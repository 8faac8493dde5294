// An assignment is what a count into a record is to do. For `--record FILE` without a size, it is
// read from the record itself.
#ifndef NQ_RECORD_ASSIGNMENT_H
#define NQ_RECORD_ASSIGNMENT_H

#include "record/records.h"

typedef struct {
  Problem problem;
  Choice choice; // Once a record has been begun, the engine and plan default to the record's own.
  Shard shard;   // Zero means all the units.
  CountKind kind;
} Assignment;

// Reads the problem, plan and kind of count from a record. Unless a shard is given, it assigns all
// the units if the record is finished, and otherwise the shard that all its runs had. It fails
// where it would have to guess.
nq_status read_assignment(Context *context, const char *path, Shard given, Assignment *assignment);

// Returns the shard that all the counts in a file had. It is zero if they differ, or there are
// none.
Shard common_shard(const Ledger *ledger, unsigned file);
// Returns whether the file has a run, and all its runs are audits.
bool is_audit_record(const Ledger *ledger, unsigned file);
// Fails if the file is an audit's record, because a count there would keep that audit from being
// resumed.
nq_status refuse_audit_record(const Records *records, unsigned file);

#endif
