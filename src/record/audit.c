#include "record/audit.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/random.h"
#include "engine/signature.h"
#include "record/pace.h"
#include "record/suspects.h"
#include "record/vote.h"

// By default the sample has so many units, or as many as fit in so much core time.
enum { USUAL_SAMPLE = 100, USUAL_SECONDS = 2 * 3600 };

static bool is_own(const Records *records, const Audit *audit, unsigned file) {
  return audit->is_kept && file == last_file(records);
}

// ---- Picking the units ----

// The claims on a unit are in the order of their files, and the audit's own come last.
static bool is_recorded(const Records *records, const Audit *audit, Claims claims) {
  return claims.first != claims.end &&
         (!audit->is_kept ||
          !is_own(records, audit, ledger_entry(&records->ledger, *claims.first).file));
}

// Returns the value that an earlier run of this audit saved for the unit. It is null if there is
// none, or if there are two different ones.
static const Claim *kept_claim(const Records *records, const Audit *audit, Claims claims) {
  const Ledger *ledger = &records->ledger;
  Claims own = {claims.end, claims.end};
  while (own.first > claims.first &&
         is_own(records, audit, ledger_entry(ledger, own.first[-1]).file))
    own.first--;
  if (own.first == own.end || claims_dissent(ledger, own)) return NULL;
  return ledger_entry(ledger, *own.first).run == UNKNOWN_RUN ? NULL : own.first;
}

static bool pick(const Records *records, Audit *audit, uint64_t unit) {
  if (!shard_holds(audit->shard, unit)) return true;
  Claims claims = claims_on(&records->ledger.claims, unit);
  if (kept_claim(records, audit, claims)) return LIST_ADD(&audit->kept, unit);
  audit->cost += plan_unit_cost(&records->plan, unit);
  return LIST_ADD(&audit->to_do, unit);
}

static uint64_t rank_of(const Records *records, const Audit *audit, Claims claims) {
  return shuffled(claim_unit(*claims.first), records->plan.units, audit->seed);
}

// The seed shuffles all the plan's units, and the sample is the recorded ones that come first in
// that order. So it changes little while the records grow. This finds the position in the order
// where the sample ends, and returns false if memory runs out.
static bool find_rank_limit(const Records *records, const Audit *audit, uint64_t *limit) {
  *limit = records->plan.units;
  if (audit->sample >= audit->recorded) return true;
  uint8_t *ranks = unit_set_new(records->plan.units);
  if (!ranks) return false;
  for (Claims claims = {0}; claims_next(&records->ledger.claims, &claims);)
    if (is_recorded(records, audit, claims)) unit_set_add(ranks, rank_of(records, audit, claims));
  *limit = 0;
  for (uint64_t taken = 0; taken < audit->sample; ++*limit) taken += unit_set_has(ranks, *limit);
  free(ranks);
  return true;
}

static bool is_in_question(const Ledger *ledger, Claims claims) {
  return claims_dissent(ledger, claims) || !claim_adds_up(ledger, *claims.first);
}

// Picks the sample, and the disputed units. As long as suspicion leaves some unit without a value,
// it also picks every unit with a doubted value, since recounting that may clear a run.
static bool pick_sample(const Records *records, Audit *audit) {
  const Ledger *ledger = &records->ledger;
  const ClaimList *doubted = suspect_units(ledger) ? &ledger->doubted : &(ClaimList){0};
  uint64_t limit;
  bool stored = find_rank_limit(records, audit, &limit);
  for (Claims claims = {0}; stored && claims_next(doubted, &claims);)
    stored = pick(records, audit, claim_unit(*claims.first));
  for (Claims claims = {0}; stored && claims_next(&ledger->claims, &claims);) {
    uint64_t unit = claim_unit(*claims.first);
    if (is_recorded(records, audit, claims) && !has_unit(doubted, unit) &&
        (rank_of(records, audit, claims) < limit || is_in_question(ledger, claims)))
      stored = pick(records, audit, unit);
  }
  return stored;
}

static bool pick_named(const Records *records, Audit *audit) {
  uint8_t *seen = unit_set_new(records->plan.units);
  bool stored = seen;
  for (size_t i = 0; stored && i < audit->unit_count; i++) {
    uint64_t unit = audit->units[i];
    if (!unit_set_has(seen, unit)) stored = pick(records, audit, unit);
    unit_set_add(seen, unit);
  }
  free(seen);
  return stored;
}

static double slowdown_of(const Records *records) {
  const Engine *engine = records->plan.engine;
  double slowdown = engine->recount_slowdown ? engine->recount_slowdown(&records->plan) : 1;
  return kind_has_squares(records->ledger.header.kind) ? 1 + slowdown / SQUARES_SLOWDOWN : slowdown;
}

// This goes by the mean unit, since stopping at a dear one would favour the cheap. It uses the
// records' times and not this machine's, so that machines which share an audit pick the same units.
static uint64_t default_sample(const Records *records, const Audit *audit) {
  double each = audit->slowdown * seconds_per_unit(&records->ledger);
  if (each * (double)USUAL_SAMPLE <= (double)USUAL_SECONDS) return USUAL_SAMPLE;
  return (uint64_t)fmax((double)USUAL_SECONDS / each, 1);
}

static bool forecast(const Records *records, Audit *audit) {
  uint8_t *recorded = ledger_unit_set(&records->ledger);
  if (!recorded) return false;
  audit->expected_seconds =
      audit->cost * audit->slowdown * records_pace(records, recorded).seconds_per_cost;
  free(recorded);
  return true;
}

nq_status audit_pick(Records *records, Audit *audit) {
  for (Claims claims = {0}; claims_next(&records->ledger.claims, &claims);)
    audit->recorded += is_recorded(records, audit, claims);
  audit->slowdown = slowdown_of(records);
  if (!audit->sample) audit->sample = default_sample(records, audit);
  bool done = (audit->unit_count ? pick_named : pick_sample)(records, audit);
  audit->recorded += suspect_units(&records->ledger); // The sample was drawn without these.
  audit->damaged = records->ledger.damage.count;
  return done && forecast(records, audit) ? NQ_OK : NQ_ERROR_MEMORY;
}

// ---- Reading ----

static nq_status check_named(Records *records, const Audit *audit) {
  for (size_t i = 0; i < audit->unit_count; i++) {
    uint64_t unit = audit->units[i];
    if (unit >= records->plan.units)
      return failure(records->context, NQ_ERROR_CONTENT,
                     "there is no unit %" PRIu64 ": plan %s has %" PRIu64 ", numbered from 0", unit,
                     records->plan.rules->name, records->plan.units);
    if (!has_unit(&records->ledger.claims, unit) && !has_unit(&records->ledger.suspect, unit))
      return failure(records->context, NQ_ERROR_CONTENT,
                     "unit %" PRIu64 " is in none of the records, so there is nothing to audit",
                     unit);
  }
  return NQ_OK;
}

// The values in the audit's own record are taken as recounts, so it must not be the record of an
// ordinary count.
static nq_status take_up_earlier_runs(Records *records, Audit *audit) {
  const Ledger *ledger = &records->ledger;
  for (size_t i = 0; i < ledger->passages.count; i++) {
    const RunNote *run = ledger_run(ledger, ledger->passages.at[i].run);
    if (!run || !is_own(records, audit, ledger->passages.at[i].file)) continue;
    if (!run->is_audit)
      return failure(records->context, NQ_ERROR_CONTENT,
                     "%s is the record of a count; give the audit a file of its own",
                     audit->own->path);
    if (audit->seed_is_free) audit->seed = run->seed;
  }
  return records_check_signatures(records);
}

static nq_status open_own(Records *records, Audit *audit) {
  RecordFile *own = malloc(sizeof *own);
  if (!own) return NQ_ERROR_MEMORY;
  nq_status status =
      record_open(own, records->context, records->paths.at[last_file(records)], RECORD_CREATE);
  if (status != NQ_OK) {
    free(own);
    return status;
  }
  audit->own = own;
  status = record_load(own, &records->ledger, last_file(records), NULL);
  if (status != NQ_OK || own->is_blank) return status;
  status = ledger_settle(&records->ledger);
  return status == NQ_OK ? take_up_earlier_runs(records, audit) : status;
}

nq_status audit_read(Records *records, Audit *audit) {
  nq_status status = records_read(records, records->paths.count - audit->is_kept,
                                  audit->repairs ? RECORD_APPEND : RECORD_READ);
  if (status == NQ_OK) status = records_find_plan(records);
  if (status == NQ_OK) status = records_clear_sums(records);
  if (status == NQ_OK) status = check_named(records, audit);
  if (status == NQ_OK && audit->is_kept) status = open_own(records, audit);
  return status == NQ_OK ? audit_pick(records, audit) : status;
}

// ---- Recomputing ----

typedef struct {
  const Records *records;
  Audit *audit;
  double kept_cost;
  bool out_of_memory;
} Auditor;

static void note_wrong(const Records *records, const Entry *entry, const char *against,
                       uint128 value) {
  char fault[2 * NQ_DECIMAL_SIZE + 64] = "has squares that are not borne out";
  if (entry->value != value)
    snprintf(fault, sizeof fault, "is recorded as %s, but %s %s", decimal(entry->value).text,
             against, decimal(value).text);
  context_note(records->context, "%s: line %" PRIu32 " is wrong: unit %" PRIu64 " %s%s",
               records->paths.at[entry->file], entry->line, entry->key, fault,
               author_of(records, entry).text);
}

static void withdraw_later(Auditor *auditor, Entry entry) {
  auditor->out_of_memory |= !LIST_ADD(&auditor->audit->to_withdraw, entry);
}

// A suspect value takes no part in the vote, but the user will want to know whether the recount
// agrees with it.
static void compare_suspect(const Records *records, const UnitResult *recount) {
  const Ledger *ledger = &records->ledger;
  Claims claims = claims_on(&ledger->suspect, recount->unit);
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    Entry entry = ledger_entry(ledger, *claim);
    bool agrees = claim_says(ledger, *claim, recount->value, recount->sums);
    context_note(records->context,
                 "%s: line %" PRIu32 " is suspect%s, and the recount of unit %" PRIu64 " %s it",
                 records->paths.at[entry.file], entry.line, author_of(records, &entry).text,
                 entry.key, agrees ? "agrees with" : "differs from");
  }
}

// Judges a unit's claims against the value that wins the vote. If none wins, the lines that differ
// from the recount are reported as wrong, but all sides are withdrawn, since the audit may be the
// faulty one.
static void compare(Auditor *auditor, Claims claims, const UnitResult *recount, bool is_fresh) {
  const Records *records = auditor->records;
  const Ledger *ledger = &records->ledger;
  Audit *audit = auditor->audit;
  audit->checked++;
  compare_suspect(records, recount);
  const Claim *winner = vote_on(ledger, claims, recount, is_fresh);
  bool is_outvoted = winner && !claim_says(ledger, *winner, recount->value, recount->sums);
  uint128 value = winner ? ledger_value(ledger, *winner) : recount->value;
  const uint128 *sums = winner ? ledger_sums(ledger, *winner) : recount->sums;
  size_t wrong_before = audit->wrong.count;
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    if (claim_says(ledger, *claim, value, sums) && claim_adds_up(ledger, *claim)) continue;
    Entry entry = ledger_entry(ledger, *claim);
    note_wrong(records, &entry, is_outvoted ? "other runs agree on" : "recounts to", value);
    auditor->out_of_memory |= !LIST_ADD(&audit->wrong, entry);
  }
  if (audit->wrong.count == wrong_before && !is_outvoted) return;
  for (const Claim *claim = claims.first; claim != claims.end; claim++)
    if (!winner || !claims_agree(ledger, *claim, *winner))
      withdraw_later(auditor, ledger_entry(ledger, *claim));
  if (is_fresh && audit->is_kept && (!winner || is_outvoted))
    withdraw_later(auditor, (Entry){recount->value, recount->unit, .file = last_file(records)});
  if (!is_fresh || !is_outvoted) return;
  audit->outvoted++;
  context_note(records->context,
               "unit %" PRIu64 " recounts to %s here, against two runs or more that agree on %s%s; "
               "audit it on another machine, with '%s'",
               recount->unit, decimal(recount->value).text, decimal(value).text,
               value == recount->value ? " with other squares" : "",
               recheck_command(records, recount->unit, audit->is_kept).text);
}

static void compare_kept(Auditor *auditor) {
  const Records *records = auditor->records;
  const Audit *audit = auditor->audit;
  for (size_t i = 0; i < audit->kept.count; i++) {
    Claims claims = claims_on(&records->ledger.claims, audit->kept.at[i]);
    Entry kept = ledger_entry(&records->ledger, claims.end[-1]);
    compare(auditor, claims, &(UnitResult){kept.value, kept.key, .sums = kept.sums}, false);
    auditor->kept_cost += plan_unit_cost(&records->plan, audit->kept.at[i]);
  }
}

static void collect(void *data, const UnitResult *result) {
  Auditor *auditor = data;
  if (auditor->audit->own) record_unit(auditor->audit->own, result);
  compare(auditor, claims_on(&auditor->records->ledger.claims, result->unit), result, true);
}

static bool watch(void *data, Finished done) {
  const Auditor *auditor = data;
  const Audit *audit = auditor->audit;
  double kept = auditor->kept_cost;
  return !auditor->out_of_memory && (!audit->own || record_save(audit->own)) &&
         progress_report(&auditor->records->context->progress,
                         share_done(kept + done.cost, kept + audit->cost));
}

static nq_status recount(Auditor *auditor) {
  const Plan *plan = &auditor->records->plan;
  Audit *audit = auditor->audit;
  if (audit->own) {
    RunPurpose purpose = {audit->shard,
                          kernel_name_for(plan->engine, &auditor->records->context->machine),
                          .audit_seed = &audit->seed};
    if (plan_signature(plan, &purpose.signature) != NQ_OK) return NQ_ERROR_MEMORY;
    record_start_run(audit->own, &auditor->records->ledger.header, purpose);
  }
  ListedUnits listed = {.list = &audit->to_do};
  Job job = {.plan = plan,
             .sums = auditor->records->sums,
             .recount = true,
             .source = listed_source(&listed),
             .observer = {collect, watch, auditor}};
  Outcome outcome;
  nq_status status = count_job(auditor->records->context, job, &outcome);
  if (audit->own) record_end_run(audit->own, outcome.threads);
  return status == NQ_OK && outcome.done.units != audit->to_do.count ? NQ_ERROR_CHECK : status;
}

nq_status audit_recount(Records *records, Audit *audit) {
  Auditor auditor = {.records = records, .audit = audit};
  compare_kept(&auditor);
  nq_status status = NQ_OK;
  if (audit->own && (audit->to_do.count || audit->own->is_blank))
    status = record_prepare(audit->own, &records->ledger.header);
  if (status == NQ_OK && audit->to_do.count) status = recount(&auditor);
  if (auditor.out_of_memory) status = NQ_ERROR_MEMORY;
  entries_sort_by_place(&audit->wrong);
  entries_sort_by_place(&audit->to_withdraw);
  if (audit->own) status = record_close(audit->own, status);
  audit->has_findings = status != NQ_ERROR_FILE && !budget_is_short(&records->context->budget);
  free(audit->own);
  audit->own = NULL;
  return status;
}

void audit_release(Audit *audit) {
  if (audit->own) record_close(audit->own, NQ_OK);
  free(audit->own);
  free(audit->kept.at);
  free(audit->to_do.at);
  free(audit->wrong.at);
  free(audit->to_withdraw.at);
}
