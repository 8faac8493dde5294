// What a set of records holds between them: the claims, the runs that made them, and the damage.
// reader.h fills a ledger, and ledger_settle() of suspicion.h works out which claims are believed.
#ifndef NQ_RECORD_LEDGER_H
#define NQ_RECORD_LEDGER_H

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

// A passage is some lines that follow each other in one file, and are of one run.
typedef struct {
  RunId run;
  uint32_t place, line; // These are of its first line.
  unsigned file;
  bool adjoins_damage; // A damaged line in it or beside it may hide more lines of its run.
} Passage;

// It starts zeroed, but for `progress`.
typedef struct {
  Progress *progress; // This is optional. Once it has stopped, the ledger is only fit to be freed.

  bool has_header;
  Header header;
  unsigned header_file; // This is the first file that had the header.
  size_t file_count;

  // Settling sorts each of these by unit, and then in the order of reading.
  ClaimList claims;    // These are believed, and only they count, confirm or dispute.
  ClaimList suspect;   // These are all the others.
  ClaimList withdrawn; // These are copies of the claims that a `withdraw` line takes back.
  ClaimList doubted;   // These are copies of the claims that make their runs suspect.

  LIST_OF(uint128) large_values; // A value too large for a claim is here, with its square sums.
  LIST_OF(Passage) passages;
  LIST_OF(RunNote) runs; // Settling sorts them by identifier, and keeps each once.
  uint32_t places;       // This many lines have been read.

  Entries damage; // Settling leaves the damaged lines that no `void` line sets aside.
  Entries withdrawals, voids;
  // Their keys are the first run's signature, and the first that differs from it.
  int signature_count;
  Entry signatures[2];
} Ledger;

typedef LIST_OF(Ledger) Ledgers;

// `place` is the line's number among all those read. It returns false if there is no memory.
bool ledger_add_claim(Ledger *ledger, uint32_t place, uint64_t unit, uint128 value,
                      const uint128 *sums);
// This is the first step of ledger_settle(). The functions below need a ledger that is sorted.
void ledger_sort(Ledger *ledger);
void ledger_free(Ledger *ledger);

uint128 ledger_value(const Ledger *ledger, Claim claim);
const uint128 *ledger_sums(const Ledger *ledger, Claim claim);
Entry ledger_entry(const Ledger *ledger, Claim claim);
// Whether the claim has this value and these square sums.
bool claim_says(const Ledger *ledger, Claim claim, uint128 value, const uint128 *sums);
bool claims_agree(const Ledger *ledger, Claim one, Claim other);
// Whether its square sums, if it has any, fit its value.
bool claim_adds_up(const Ledger *ledger, Claim claim);
// It returns null for UNKNOWN_RUN.
RunNote *ledger_run(const Ledger *ledger, RunId id);
RunNote *claim_run(const Ledger *ledger, Claim claim);
// Whether a later line of the same file takes the entry back. Settling sorts `cancellations`.
bool is_cancelled(const Entries *cancellations, Entry entry);

// A claim that does not agree with the first, or null.
const Claim *claims_dissent(const Ledger *ledger, Claims claims);
// How many runs gave this claim's value. Lines of no known run may be copies of any other, so they
// count as one run only where there is no other.
size_t runs_agreeing(const Ledger *ledger, Claims claims, Claim with);

// What the records hold of a shard.
typedef struct {
  uint64_t done, size; // in units
  uint128 sum;
} Coverage;

// Counts each unit of the shard once, and adds its square sums to `sums` unless that is null. False
// if a sum passes 128 bits, as no true record's does.
bool ledger_cover(const Ledger *ledger, Shard shard, Coverage *coverage, uint128 *sums);
// The number of units that have a believed value.
uint64_t ledger_units(const Ledger *ledger);
// The set of recorded units, or null if there is no memory.
uint8_t *ledger_unit_set(const Ledger *ledger);

#endif
