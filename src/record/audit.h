// Recomputes recorded units by their engine's second method.
#ifndef NQ_RECORD_AUDIT_H
#define NQ_RECORD_AUDIT_H

#include "record/records.h"

// The caller sets the fields down to `repairs` and zeroes the rest, and calls audit_release()
// whatever the status.
typedef struct {
  // It takes these units. If there are none, it takes a random sample, every disputed unit, and
  // those that could clear a suspect.
  const uint64_t *units;
  size_t unit_count;
  uint64_t sample, seed;
  bool seed_is_free; // a resumed audit then goes on with the seed that it had
  Shard shard;       // the part of those to do
  bool is_kept;      // the last of the records is the audit's own, and keeps what is recomputed
  bool repairs;      // what is wrong or damaged is to be withdrawn afterwards

  // Set by audit_pick().
  uint64_t recorded;       // units
  size_t damaged;          // lines
  UnitList kept;           // picked, and recomputed by an earlier run
  UnitList to_do;          // picked, and not
  double cost;             // of counting those, as the plan predicts it
  double slowdown;         // of recomputing them, against that
  double expected_seconds; // of core time, at the pace of the records' runs; 0 if that is unknown

  // Set by audit_recount(), whatever its status.
  bool has_findings;   // it had the memory to begin, and could write its own record
  uint64_t checked;    // units
  Entries wrong;       // by file and line
  Entries to_withdraw; // those, and the other side of each disagreement that no vote settles
  uint64_t outvoted;   // units on which this run differs from the winner of the vote

  RecordFile *own;
} Audit;

// Reads the records, finds their plan, and picks the units. The audit's own record is created if
// need be. With `repairs`, it makes sure that the others can be written.
nq_status audit_read(Records *records, Audit *audit);
// Its last step.
nq_status audit_pick(Records *records, Audit *audit);
// Recomputes, notes each entry that differs, and closes the audit's own record.
nq_status audit_recount(Records *records, Audit *audit);
void audit_release(Audit *audit);

#endif
