// A ledger is what a set of records holds between them: the claims (each a run's value for a unit),
// the runs that made them, and the damaged lines. reader.h fills a ledger. ledger_settle(), in
// suspicion.h, then sorts it and works out which claims are believed.
#ifndef NQ_RECORD_LEDGER_H
#define NQ_RECORD_LEDGER_H

#include "record/claim.h"
#include "record/run_note.h"

// An entry is what one line says, and where that line is.
typedef struct {
  uint128 value;
  uint64_t key; // This is the unit, a damaged line's checksum, or a signature.
  RunId run;
  uint32_t line; // Lines are numbered from 1.
  unsigned file;
  // These are the unit's sums for a count by square, or null. They are valid until the ledger
  // grows.
  const uint128 *sums;
} Entry;

typedef LIST_OF(Entry) Entries;

void entries_sort_by_place(Entries *entries);

// A passage is some consecutive lines of one file that all belong to one run.
typedef struct {
  RunId run;
  // These locate its first line, among all the lines read and within its file.
  uint32_t place, line;
  unsigned file;
  bool adjoins_damage; // A damaged line in it or beside it may hide more lines of its run.
} Passage;

// A ledger starts zeroed, except for `progress`.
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

  Entries damage; // After settling, these are the damaged lines that no `void` line sets aside.
  Entries withdrawals, voids;
  // These have the plan's signature according to the first run, and the first signature that
  // differs from that.
  int signature_count;
  Entry signatures[2];
} Ledger;

typedef LIST_OF(Ledger) Ledgers;

// `place` is the line's number among all those read. It returns false if memory runs out.
bool ledger_add_claim(Ledger *ledger, uint32_t place, uint64_t unit, uint128 value,
                      const uint128 *sums);
// This is the first step of ledger_settle(). The functions below need a ledger that is sorted.
void ledger_sort(Ledger *ledger);
void ledger_free(Ledger *ledger);

uint128 ledger_value(const Ledger *ledger, Claim claim);
const uint128 *ledger_sums(const Ledger *ledger, Claim claim);
Entry ledger_entry(const Ledger *ledger, Claim claim);
// Returns whether the claim has this value and these square sums.
bool claim_says(const Ledger *ledger, Claim claim, uint128 value, const uint128 *sums);
bool claims_agree(const Ledger *ledger, Claim one, Claim other);
// Returns whether the claim's square sums, if it has any, add up to its value in every row and
// column.
bool claim_adds_up(const Ledger *ledger, Claim claim);
// These return null for a run that is not known.
RunNote *ledger_run(const Ledger *ledger, RunId id);
RunNote *claim_run(const Ledger *ledger, Claim claim);
// Returns whether a later line of the same file takes the entry back. `cancellations` is the
// ledger's withdrawals or its voids, once they are sorted.
bool is_cancelled(const Entries *cancellations, Entry entry);

// Returns a claim that disagrees with the first, or null if they all agree.
const Claim *claims_dissent(const Ledger *ledger, Claims claims);
// Returns how many different runs gave the same value as `with`. Lines of no known run may be
// copies of any other, so they count only if no known run gave it, and then as one run.
size_t runs_agreeing(const Ledger *ledger, Claims claims, Claim with);

// A coverage says how much of a shard the records hold, and the sum of those units' values.
typedef struct {
  uint64_t done, size; // Both are numbers of units.
  uint128 sum;
} Coverage;

// Adds up each recorded unit of the shard once, and adds its square sums to `sums` unless that is
// null. It returns false if a sum overflows 128 bits, which happens only if a value is wrong.
bool ledger_cover(const Ledger *ledger, Shard shard, Coverage *coverage, uint128 *sums);
// Returns the number of units that have a believed value.
uint64_t ledger_units(const Ledger *ledger);
// Returns the set of those units, which the caller frees, or null if memory runs out.
uint8_t *ledger_unit_set(const Ledger *ledger);

#endif
