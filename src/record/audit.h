// An audit checks recorded units by counting them again with their engine's second method, which
// shares no logic with the first.
#ifndef NQ_RECORD_AUDIT_H
#define NQ_RECORD_AUDIT_H

#include "record/records.h"

// The caller sets the fields down to `repairs` and zeroes the rest. It must call audit_release()
// even after a failure.
typedef struct {
  // The audit recounts these units. If there are none, it takes a random sample, every disputed
  // unit, and those that could clear a suspect run.
  const uint64_t *units;
  size_t unit_count;
  uint64_t sample; // If this is 0, audit_pick() sets it to the default.
  uint64_t seed;
  bool seed_is_free; // The user gave no seed, so a resumed audit keeps the one that it had.
  Shard shard;       // Of the picked units, it recounts only those in this shard.
  bool is_kept;      // The last of the records is the audit's own, where it saves its values.
  bool repairs;      // Wrong and damaged lines are to be withdrawn afterwards.

  // audit_pick() sets these.
  uint64_t recorded; // The records have so many units.
  size_t damaged;    // They have so many damaged lines.
  UnitList kept;     // These picked units were recounted by an earlier run of this audit.
  UnitList to_do;    // These picked units have yet to be recounted.
  double cost;       // This is the plan's predicted cost of counting `to_do` by the first method.
  double slowdown;   // The recount takes so many times as long as that.
  // This is the core time to expect, at the pace of the records' runs. It is 0 if that is unknown.
  double expected_seconds;

  // audit_recount() sets the rest, even if it fails. They are valid if `has_findings` is set, which
  // means that the audit had the memory to begin, and could write its own record.
  bool has_findings;
  uint64_t checked; // So many units were compared.
  Entries wrong;    // These lines are wrong. They are sorted by file and line.
  // A repair withdraws the wrong lines, and both sides of each disagreement that no vote settles.
  Entries to_withdraw;
  uint64_t outvoted; // On so many units, other runs outvoted this audit.

  RecordFile *own;
} Audit;

// Reads the records, finds their plan, and picks the units. The audit's own record is created if it
// is missing. With `repairs`, this also makes sure that the other records can be written.
nq_status audit_read(Records *records, Audit *audit);
// Picks the units to recount. This is the last step of audit_read().
nq_status audit_pick(Records *records, Audit *audit);
// Recounts the units, notes each line that differs, and closes the audit's own record.
nq_status audit_recount(Records *records, Audit *audit);
void audit_release(Audit *audit);

#endif
