#include "record/suspicion.h"

// The numbered rules are in suspicion.h. A function here that changes the ledger returns false if
// memory runs out.

// ---- What was withdrawn ----

// Finds a claim that the withdrawal takes back, and prefers one of a known run.
static const Claim *find_taken_back(const Ledger *ledger, Claims claims, Entry withdrawal) {
  const Claim *found = NULL;
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    Entry entry = ledger_entry(ledger, *claim);
    if (entry.file != withdrawal.file || entry.value != withdrawal.value ||
        entry.line > withdrawal.line)
      continue;
    if (entry.run != UNKNOWN_RUN) return claim;
    found = claim;
  }
  return found;
}

// This applies rule 4. Each run that may have written the withdrawn line is given a copy of its
// claim, so the other rules need no special case. If the line itself is damaged, its square sums
// are lost, and are taken as 0.
static bool charge_hidden_runs(Ledger *ledger, size_t sorted_count, Entry withdrawal) {
  Claims claims = claims_on(&(ClaimList){ledger->claims.at, .count = sorted_count}, withdrawal.key);
  const Claim *line = find_taken_back(ledger, claims, withdrawal);
  if (line && claim_run(ledger, *line)) return true;
  bool is_lost = !line, stored = true;
  uint64_t payload = line ? claim_payload(*line) : 0;
  for (size_t i = 0; stored && i < ledger->passages.count; i++) {
    Passage passage = ledger->passages.at[i];
    if (!passage.adjoins_damage || passage.file != withdrawal.file ||
        passage.line > withdrawal.line)
      continue;
    stored = is_lost
                 ? ledger_add_claim(ledger, passage.place, withdrawal.key, withdrawal.value, NULL)
                 : LIST_ADD(&ledger->claims, claim_of(withdrawal.key, passage.place, payload));
  }
  return stored;
}

// Finds the claims on the next unit that has a withdrawal, and returns false after the last. `next`
// starts as 0.
static bool next_withdrawn_unit(const Ledger *ledger, size_t *next, Claims *claims) {
  const Entries *withdrawals = &ledger->withdrawals;
  if (*next == withdrawals->count) return false;
  uint64_t unit = withdrawals->at[*next].key;
  while (*next < withdrawals->count && withdrawals->at[*next].key == unit) ++*next;
  *claims = claims_on(&ledger->claims, unit);
  return true;
}

static bool list_withdrawn(Ledger *ledger) {
  size_t sorted_count = ledger->claims.count, next = 0;
  for (size_t i = 0; i < ledger->withdrawals.count; i++)
    if (!charge_hidden_runs(ledger, sorted_count, ledger->withdrawals.at[i])) return false;
  if (ledger->claims.count > sorted_count)
    claims_sort(ledger->claims.at, ledger->claims.count, ledger->header.units, NULL);
  ledger->withdrawn.count = 0;
  for (Claims claims; next_withdrawn_unit(ledger, &next, &claims);)
    for (const Claim *claim = claims.first; claim != claims.end; claim++)
      if (is_cancelled(&ledger->withdrawals, ledger_entry(ledger, *claim)) &&
          !LIST_ADD(&ledger->withdrawn, *claim))
        return false;
  return true;
}

// Returns whether the claim's value was withdrawn: from its own run if `from_its_run` is set, and
// otherwise from any.
static bool is_withdrawn_value(const Ledger *ledger, Claim claim, bool from_its_run) {
  Claims withdrawn = claims_on(&ledger->withdrawn, claim_unit(claim));
  for (const Claim *other = withdrawn.first; other != withdrawn.end; other++)
    if (claims_agree(ledger, claim, *other) &&
        (!from_its_run || claim_run(ledger, claim) == claim_run(ledger, *other)))
      return true;
  return false;
}

bool was_withdrawn(const Ledger *ledger, Claim claim) {
  return is_withdrawn_value(ledger, claim, true);
}

// ---- Who is suspect ----

typedef struct {
  bool by_a_count, by_an_audit;
  // A witness is an audit that is not suspect, and from which the value was not withdrawn.
  bool by_a_witness;
} Backing;

static Backing backing_of(const Ledger *ledger, Claims claims, Claim value) {
  Backing backing = {0};
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    const RunNote *run = claim_run(ledger, *claim);
    if (!run || !claims_agree(ledger, *claim, value)) continue;
    backing.by_a_count |= !run->is_audit;
    backing.by_an_audit |= run->is_audit;
    backing.by_a_witness |= run->is_audit && !run->is_suspect && !was_withdrawn(ledger, *claim);
  }
  return backing;
}

// This applies rule 1. A fault may repeat within one method, so neither two counts nor two audits
// are enough by themselves.
static bool is_borne_out(const Ledger *ledger, Claims claims, Claim value) {
  Backing backing = backing_of(ledger, claims, value);
  if (!backing.by_a_count || !backing.by_a_witness) return false;
  size_t runs = runs_agreeing(ledger, claims, value);
  for (const Claim *rival = claims.first; rival != claims.end; rival++) {
    if (claims_agree(ledger, *rival, value)) continue;
    backing = backing_of(ledger, claims, *rival);
    if (backing.by_a_count && backing.by_an_audit && runs_agreeing(ledger, claims, *rival) >= runs)
      return false;
  }
  return true;
}

static bool list_doubted(Ledger *ledger) {
  size_t next = 0;
  ledger->doubted.count = 0;
  for (Claims claims; next_withdrawn_unit(ledger, &next, &claims);)
    for (const Claim *claim = claims.first; claim != claims.end; claim++)
      if (is_withdrawn_value(ledger, *claim, false) && !is_borne_out(ledger, claims, *claim) &&
          !LIST_ADD(&ledger->doubted, *claim))
        return false;
  return true;
}

// This applies rule 2. An audit that turns out to be suspect no longer bears out other runs'
// values, so the loop goes on until it finds no more suspects.
static bool mark_suspect_runs(Ledger *ledger) {
  for (size_t i = 0; i < ledger->runs.count; i++) ledger->runs.at[i].is_suspect = false;
  for (bool found_more = true; found_more;) {
    if (!list_doubted(ledger)) return false;
    found_more = false;
    for (size_t i = 0; i < ledger->doubted.count; i++) {
      RunNote *run = claim_run(ledger, ledger->doubted.at[i]);
      if (run && !run->is_suspect) run->is_suspect = found_more = true;
    }
  }
  return true;
}

// This applies rule 3. For each file, the result says whether its lines of no known run are
// suspect.
static bool *find_suspect_files(const Ledger *ledger) {
  unsigned last = 0;
  for (size_t i = 0; i < ledger->passages.count; i++)
    if (ledger->passages.at[i].file > last) last = ledger->passages.at[i].file;
  bool *is_suspect = calloc((size_t)last + 1, sizeof *is_suspect);
  if (!is_suspect) return NULL;
  for (size_t i = 0; i < ledger->withdrawals.count; i++)
    is_suspect[ledger->withdrawals.at[i].file] = true;
  for (size_t i = 0; i < ledger->doubted.count; i++)
    is_suspect[ledger_entry(ledger, ledger->doubted.at[i]).file] = true;
  for (size_t i = 0; i < ledger->passages.count; i++) {
    const RunNote *run = ledger_run(ledger, ledger->passages.at[i].run);
    is_suspect[ledger->passages.at[i].file] |= run && run->is_suspect;
  }
  return is_suspect;
}

static bool set_suspect_claims_aside(Ledger *ledger) {
  bool *is_suspect_file = find_suspect_files(ledger);
  bool stored = is_suspect_file;
  size_t believed = 0;
  for (size_t i = 0; stored && i < ledger->claims.count && progress_poll(ledger->progress, 1);
       i++) {
    Claim claim = ledger->claims.at[i];
    Entry entry = ledger_entry(ledger, claim);
    const RunNote *run = ledger_run(ledger, entry.run);
    if (run ? run->is_suspect : is_suspect_file[entry.file])
      stored = LIST_ADD(&ledger->suspect, claim);
    else
      ledger->claims.at[believed++] = claim;
  }
  ledger->claims.count = believed;
  free(is_suspect_file);
  return stored;
}

nq_status ledger_settle(Ledger *ledger) {
  // What was read since the last time may clear a run, so its claims are judged afresh.
  while (ledger->suspect.count) {
    Claim claim = ledger->suspect.at[--ledger->suspect.count];
    if (!LIST_ADD(&ledger->claims, claim)) return NQ_ERROR_MEMORY;
  }
  ledger_sort(ledger);
  if (!progress_stopped(ledger->progress) && ledger->withdrawals.count &&
      !(list_withdrawn(ledger) && mark_suspect_runs(ledger) && set_suspect_claims_aside(ledger)))
    return NQ_ERROR_MEMORY;
  return progress_stopped(ledger->progress) ? NQ_STOPPED : NQ_OK;
}

uint64_t suspect_units(const Ledger *ledger) {
  uint64_t units = 0;
  for (Claims claims = {0}; claims_next(&ledger->suspect, &claims);)
    units += !has_unit(&ledger->claims, claim_unit(*claims.first));
  return units;
}
