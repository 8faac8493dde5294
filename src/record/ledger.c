#include "record/ledger.h"

// A payload below this is the value itself. Any other is this plus an index into `large_values`.
#define FIRST_LARGE (UINT64_C(1) << (PAYLOAD_BITS - 1))

bool ledger_add_claim(Ledger *ledger, uint32_t place, uint64_t unit, uint128 value,
                      const uint128 *sums) {
  uint64_t payload = (uint64_t)value;
  if (value >= FIRST_LARGE || ledger->header.sum_count) {
    payload = FIRST_LARGE + ledger->large_values.count;
    if (!LIST_ADD(&ledger->large_values, value)) return false;
    for (size_t i = 0; i < ledger->header.sum_count; i++)
      if (!LIST_ADD(&ledger->large_values, sums ? sums[i] : 0)) return false;
  }
  return LIST_ADD(&ledger->claims, claim_of(unit, place, payload));
}

uint128 ledger_value(const Ledger *ledger, Claim claim) {
  uint64_t payload = claim_payload(claim);
  return payload < FIRST_LARGE ? payload : ledger->large_values.at[payload - FIRST_LARGE];
}

const uint128 *ledger_sums(const Ledger *ledger, Claim claim) {
  if (!ledger->header.sum_count) return NULL;
  return &ledger->large_values.at[claim_payload(claim) - FIRST_LARGE + 1];
}

bool claim_says(const Ledger *ledger, Claim claim, uint128 value, const uint128 *sums) {
  const uint128 *own = ledger_sums(ledger, claim);
  return ledger_value(ledger, claim) == value &&
         (!own || memcmp(own, sums, ledger->header.sum_count * sizeof *own) == 0);
}

bool claims_agree(const Ledger *ledger, Claim one, Claim other) {
  return claim_says(ledger, one, ledger_value(ledger, other), ledger_sums(ledger, other));
}

bool claim_adds_up(const Ledger *ledger, Claim claim) {
  const uint128 *sums = ledger_sums(ledger, claim);
  return !sums || square_sums_fit(&ledger->header.problem, sums, ledger_value(ledger, claim));
}

Entry ledger_entry(const Ledger *ledger, Claim claim) {
  uint32_t place = claim_place(claim);
  const Passage *passage = ledger->passages.at;
  for (size_t left = ledger->passages.count; left > 1; left -= left / 2)
    if (passage[left / 2].place <= place) passage += left / 2;
  return (Entry){ledger_value(ledger, claim),
                 claim_unit(claim),
                 passage->run,
                 passage->line + (place - passage->place),
                 passage->file,
                 ledger_sums(ledger, claim)};
}

static int by_id(const void *a, const void *b) {
  return ORDER(((const RunNote *)a)->id, ((const RunNote *)b)->id);
}

RunNote *ledger_run(const Ledger *ledger, RunId id) {
  if (id == UNKNOWN_RUN) return NULL;
  RunNote wanted;
  wanted.id = id;
  return bsearch(&wanted, ledger->runs.at, ledger->runs.count, sizeof wanted, by_id);
}

RunNote *claim_run(const Ledger *ledger, Claim claim) {
  return ledger_run(ledger, ledger_entry(ledger, claim).run);
}

// ---- Putting it in order ----

static int by_place(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->line, b->line);
}

void entries_sort_by_place(Entries *entries) { LIST_SORT(entries, by_place); }

static int by_statement(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  if (a->key != b->key) return ORDER(a->key, b->key);
  return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->value, b->value);
}

static int by_statement_and_place(const void *a, const void *b) {
  int order = by_statement(a, b);
  return order ? order : by_place(a, b);
}

bool is_cancelled(const Entries *cancellations, Entry entry) {
  if (!cancellations->count) return false;
  const Entry *end = cancellations->at + cancellations->count;
  const Entry *last =
      bsearch(&entry, cancellations->at, cancellations->count, sizeof entry, by_statement);
  while (last && last + 1 < end && by_statement(last + 1, &entry) == 0) last++;
  return last && last->line > entry.line;
}

static void apply_voids(Ledger *ledger) {
  LIST_SORT(&ledger->voids, by_statement_and_place);
  size_t kept = 0;
  for (size_t i = 0; i < ledger->damage.count; i++)
    if (!is_cancelled(&ledger->voids, ledger->damage.at[i]))
      ledger->damage.at[kept++] = ledger->damage.at[i];
  ledger->damage.count = kept;
  ledger->voids.count = 0;
}

static int by_id_and_latest(const void *left, const void *right) {
  const RunNote *a = left, *b = right;
  if (a->id != b->id) return by_id(a, b);
  if (a->ended != b->ended) return ORDER(b->ended, a->ended);
  return a->seconds != b->seconds ? ORDER(b->seconds, a->seconds) : ORDER(b->active, a->active);
}

// Copies of a file may have been taken at different times, so this keeps the latest account of each
// run.
static void keep_each_run_once(Ledger *ledger) {
  LIST_SORT(&ledger->runs, by_id_and_latest);
  RunNote *runs = ledger->runs.at;
  size_t kept = 0;
  for (size_t i = 0; i < ledger->runs.count; i++)
    if (!kept || runs[kept - 1].id != runs[i].id) runs[kept++] = runs[i];
  ledger->runs.count = kept;
}

void ledger_sort(Ledger *ledger) {
  claims_sort(ledger->claims.at, ledger->claims.count, ledger->header.units, ledger->progress);
  apply_voids(ledger);
  keep_each_run_once(ledger);
  LIST_SORT(&ledger->withdrawals, by_statement_and_place);
}

void ledger_free(Ledger *ledger) {
  free(ledger->claims.at);
  free(ledger->suspect.at);
  free(ledger->withdrawn.at);
  free(ledger->doubted.at);
  free(ledger->large_values.at);
  free(ledger->passages.at);
  free(ledger->runs.at);
  free(ledger->damage.at);
  free(ledger->withdrawals.at);
  free(ledger->voids.at);
  *ledger = (Ledger){0};
}

// ---- Units ----

const Claim *claims_dissent(const Ledger *ledger, Claims claims) {
  for (const Claim *claim = claims.first + 1; claim < claims.end; claim++)
    if (!claims_agree(ledger, *claim, *claims.first)) return claim;
  return NULL;
}

size_t runs_agreeing(const Ledger *ledger, Claims claims, Claim with) {
  size_t runs = 0;
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    RunId run = ledger_entry(ledger, *claim).run;
    bool is_new = run != UNKNOWN_RUN && claims_agree(ledger, *claim, with);
    for (const Claim *earlier = claims.first; is_new && earlier < claim; earlier++)
      is_new = ledger_entry(ledger, *earlier).run != run || !claims_agree(ledger, *earlier, with);
    runs += is_new;
  }
  return runs ? runs : 1;
}

bool ledger_cover(const Ledger *ledger, Shard shard, Coverage *coverage, uint128 *sums) {
  *coverage = (Coverage){.size = shard_size(shard, ledger->header.units)};
  for (Claims claims = {0}; claims_next(&ledger->claims, &claims);) {
    if (!shard_holds(shard, claim_unit(*claims.first))) continue;
    if (!wide_add(&coverage->sum, ledger_value(ledger, *claims.first))) return false;
    if (sums &&
        !square_sums_add(sums, ledger_sums(ledger, *claims.first), ledger->header.sum_count))
      return false;
    coverage->done++;
  }
  return true;
}

uint64_t ledger_units(const Ledger *ledger) {
  uint64_t units = 0;
  for (Claims claims = {0}; claims_next(&ledger->claims, &claims);) units++;
  return units;
}

uint8_t *ledger_unit_set(const Ledger *ledger) {
  uint8_t *set = unit_set_new(ledger->header.units);
  for (size_t i = 0; set && i < ledger->claims.count; i++)
    unit_set_add(set, claim_unit(ledger->claims.at[i]));
  return set;
}
