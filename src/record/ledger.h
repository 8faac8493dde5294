// What a set of records holds between them: the entries that stand, the runs that made them, and
// the damage.
#ifndef NQ_RECORD_LEDGER_H
#define NQ_RECORD_LEDGER_H

#include "base/list.h"
#include "base/progress.h"
#include "record/claim.h"
#include "record/run_note.h"

// What one line says, and where it is.
typedef struct {
  uint128 value;
  uint64_t key; // the unit, a damaged line's checksum, or a signature
  RunId run;
  uint32_t line; // from 1
  unsigned file;
  const uint128 *sums; // a unit's square sums, until the ledger grows; null if it has none
} Entry;

typedef LIST_OF(Entry) Entries;

void entries_sort_by_place(Entries *entries);

// Lines that follow each other in one file, and are of one run.
typedef struct {
  RunId run;
  uint32_t place, line; // of the first
  unsigned file;
} Stretch;

// Starts zeroed, but for the first two fields.
typedef struct {
  Shard only;         // if set, the units of other shards are passed over
  Progress *progress; // optional; once it has stopped, the ledger is only fit to be freed

  bool has_header;
  Header header;
  unsigned header_file; // the first that had it

  LIST_OF(Claim) claims;         // once settled, by unit and then by file and line
  LIST_OF(uint128) large_values; // those that do not fit in a claim, each before its square sums
  LIST_OF(Stretch) stretches;
  LIST_OF(RunNote) runs; // once settled, by identifier, and each only once
  uint32_t places;       // the lines read

  Entries damage;             // once settled, by file and line
  Entries withdrawals, voids; // until settled
  // As keys: the first run's signature, and the first that differs from it.
  int signature_count;
  Entry signatures[2];
} Ledger;

// For the line at `ledger->places`. False if there is no memory.
bool ledger_add_claim(Ledger *ledger, uint64_t unit, uint128 value, const uint128 *sums);
// Sorts, and applies the withdrawals. Call it after reading, and before all that follows.
// False if it is stopped.
bool ledger_settle(Ledger *ledger);
void ledger_free(Ledger *ledger);

uint128 ledger_value(const Ledger *ledger, Claim claim);
const uint128 *ledger_sums(const Ledger *ledger, Claim claim);
Entry ledger_entry(const Ledger *ledger, Claim claim);
// Whether the claim has this value and these square sums.
bool claim_says(const Ledger *ledger, Claim claim, uint128 value, const uint128 *sums);
bool claims_agree(const Ledger *ledger, Claim one, Claim other);
// Whether its square sums, if it has any, fit its value.
bool claim_adds_up(const Ledger *ledger, Claim claim);
// Null for UNKNOWN_RUN.
const RunNote *ledger_run(const Ledger *ledger, RunId id);

// All the claims on one unit.
typedef struct {
  const Claim *first, *end;
} Claims;

// Steps a zeroed Claims through the recorded units. False after the last.
bool ledger_next(const Ledger *ledger, Claims *claims);
// Both ends are equal if the unit is not recorded.
Claims ledger_find(const Ledger *ledger, uint64_t unit);
// A claim that does not agree with the first, or null.
const Claim *claims_dissent(const Ledger *ledger, Claims claims);

// What the records hold of a shard.
typedef struct {
  uint64_t done, size; // in units
  uint128 sum;
} Coverage;

// Counts each unit of the shard once, and adds its square sums to `sums` unless that is null. False
// if a sum passes 128 bits, as no true record's does.
bool ledger_cover(const Ledger *ledger, Shard shard, Coverage *coverage, uint128 *sums);
// The set of recorded units, or null if there is no memory.
uint8_t *ledger_unit_set(const Ledger *ledger);

#endif
