#include "record/trial.h"

#include <inttypes.h>

#include "record/suspects.h"

typedef struct {
  Records *records;
  RecordFile *record;
  Shard shard;
  uint64_t *done;
} Trial;

static void collect(void *data, const UnitResult *result) {
  const Trial *trial = data;
  record_unit(trial->record, result);
  *trial->done += shard_holds(trial->shard, result->unit) &&
                  !has_unit(&trial->records->ledger.claims, result->unit);
}

static bool watch(void *data, Finished finished) {
  (void)finished;
  const Trial *trial = data;
  return record_save(trial->record) && progress_report(&trial->records->context->progress, 0);
}

// Picks the units with a doubted value and no believed one, and also the unit that each suspect was
// caught on. That unit may lie in another shard, or already have a value from another machine.
static bool pick_units(const Ledger *ledger, Suspects suspects, UnitList *units) {
  for (Claims claims = {0}; suspects.count && claims_next(&ledger->doubted, &claims);) {
    uint64_t unit = claim_unit(*claims.first);
    bool is_picked = !has_unit(&ledger->claims, unit);
    for (size_t i = 0; i < suspects.count; i++)
      is_picked |= claim_unit(suspects.at[i].cause) == unit;
    if (is_picked && !LIST_ADD(units, unit)) return false;
  }
  return true;
}

static nq_status refuse_if_suspect(const Records *records, RunId id) {
  const Ledger *ledger = &records->ledger;
  for (size_t i = 0; i < ledger->doubted.count; i++) {
    Suspect suspect = {.cause = ledger->doubted.at[i]};
    if (ledger_entry(ledger, suspect.cause).run != id) continue;
    return failure(
        records->context, NQ_ERROR_CHECK,
        "this run repeats the value that was withdrawn for unit %" PRIu64 ", so it is suspect "
        "too: either the fault repeats here, or the value was right; on another machine, "
        "find out with '%s'",
        claim_unit(suspect.cause),
        clearing_command(records, (Suspects){&suspect, .count = 1}).text);
  }
  return NQ_OK;
}

static nq_status count_and_judge(Trial *trial, const UnitList *units) {
  Records *records = trial->records;
  ListedUnits listed = {.list = units};
  Job job = {.plan = &records->plan,
             .sums = records->sums,
             .source = listed_source(&listed),
             .observer = {collect, watch, trial}};
  nq_status status = count_job(records->context, job, &(Outcome){0});
  // The rules are applied to the file as it now stands, just as any later reader will apply them.
  if (status == NQ_OK)
    status = record_load(trial->record, &records->ledger, last_file(records), NULL);
  if (status == NQ_OK) status = ledger_settle(&records->ledger);
  if (status == NQ_OK) status = refuse_if_suspect(records, trial->record->run.id);
  return status == NQ_OK ? records_check_sound(records) : status;
}

nq_status try_this_machine(Records *records, RecordFile *record, Shard shard, uint64_t *done) {
  Suspects suspects;
  UnitList units = {0};
  nq_status status = find_suspects(records, shard, &suspects);
  keep_costly_suspects(&suspects);
  for (size_t i = 0; i < suspects.count; i++)
    context_note(records->context, "%s; counting %" PRIu64 " of its units again",
                 suspect_charge(records, &suspects.at[i]).text, suspects.at[i].missing);
  if (status == NQ_OK && !pick_units(&records->ledger, suspects, &units)) status = NQ_ERROR_MEMORY;
  if (status == NQ_OK && units.count)
    status = count_and_judge(&(Trial){records, record, shard, done}, &units);
  free(suspects.at);
  free(units.at);
  return status;
}
