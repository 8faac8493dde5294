#include "record/repair.h"

// Takes the entries of one file off the front of a list that is sorted by file.
static Entries take_file(Entries *entries, unsigned file) {
  Entries taken = {.at = entries->at};
  for (; entries->count && entries->at->file == file; entries->count--, entries->at++)
    taken.count++;
  return taken;
}

static nq_status repair_file(Records *records, unsigned file, Entries wrong, Entries damage) {
  RecordFile record;
  nq_status status = record_open(&record, records->context, records->paths.at[file], RECORD_APPEND);
  if (status != NQ_OK) return status;
  record_start_repair(&record, &records->ledger.header);
  for (size_t i = 0; i < wrong.count; i++) record_withdraw(&record, &wrong.at[i]);
  for (size_t i = 0; i < damage.count; i++) record_void(&record, &damage.at[i]);
  return record_close(&record, NQ_OK);
}

nq_status repair_records(Records *records, Entries wrong) {
  Entries damage = records->ledger.damage;
  for (unsigned file = 0; file < records->paths.count; file++) {
    Entries own_wrong = take_file(&wrong, file), own_damage = take_file(&damage, file);
    if (!own_wrong.count && !own_damage.count) continue;
    nq_status status = repair_file(records, file, own_wrong, own_damage);
    if (status != NQ_OK) return status;
    context_note(records->context, "%s: %zu wrong and %zu damaged withdrawn%s",
                 records->paths.at[file], own_wrong.count, own_damage.count,
                 own_wrong.count ? "" : "; resume its count to redo them");
  }
  return NQ_OK;
}
