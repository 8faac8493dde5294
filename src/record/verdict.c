#include "record/verdict.h"

#include <inttypes.h>

#include "record/suspects.h"

static nq_status read_changes(Records *records, const Audit *audit) {
  const Entries *withdrawn = &audit->to_withdraw;
  // The audit has withdrawn what it found even if it was stopped, so the user must still be told.
  records->ledger.progress = NULL;
  nq_status status = audit->is_kept ? records_read_file(records, last_file(records)) : NQ_OK;
  for (size_t i = 0; status == NQ_OK && audit->repairs && i < withdrawn->count; i++)
    if (!i || withdrawn->at[i].file != withdrawn->at[i - 1].file)
      status = records_read_file(records, withdrawn->at[i].file);
  return status == NQ_OK ? ledger_settle(&records->ledger) : status;
}

static bool is_among(const Ledger *ledger, const RunNote *run, Suspects suspects) {
  for (size_t i = 0; i < suspects.count; i++)
    if (claim_run(ledger, suspects.at[i].cause) == run) return true;
  return false;
}

static void note_changes(const Records *records, Suspects before, Suspects after) {
  const Ledger *ledger = &records->ledger;
  for (size_t i = 0; i < before.count; i++) {
    const RunNote *run = claim_run(ledger, before.at[i].cause);
    if (run && !run->is_suspect)
      context_note(records->context,
                   "run %016" PRIx64 " on %s is cleared, wherever %s is merged or skipped too",
                   run->id, run->host, records->paths.at[last_file(records)]);
  }
  // A run that was already suspect, and whose units have all been replaced, is not worth a note.
  size_t kept = 0;
  for (size_t i = 0; i < after.count; i++)
    if (after.at[i].missing || !is_among(ledger, claim_run(ledger, after.at[i].cause), before))
      after.at[kept++] = after.at[i];
  after.count = kept;
  note_suspects(records, after);
}

nq_status note_verdict(Records *records, const Audit *audit) {
  if (!records->ledger.suspect.count && !(audit->repairs && audit->to_withdraw.count)) return NQ_OK;
  Suspects before, after = {0};
  nq_status status = find_suspects(records, WHOLE_PLAN, &before);
  if (status == NQ_OK) status = read_changes(records, audit);
  if (status == NQ_OK) status = find_suspects(records, WHOLE_PLAN, &after);
  if (status == NQ_OK) note_changes(records, before, after);
  free(before.at);
  free(after.at);
  return status;
}
