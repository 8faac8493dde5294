#include "record/merge.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "record/pace.h"

nq_status merge_records(Records *records, Coverage *coverage) {
  nq_status status = records_read(records, records->paths.count, RECORD_READ);
  if (status == NQ_OK) status = records_check_sound(records);
  if (status == NQ_OK) status = records_find_plan(records);
  return status == NQ_OK ? records_cover(records, WHOLE_PLAN, coverage) : status;
}

void report_runs(const Ledger *ledger, nq_report *report) {
  const char *kernel = NULL;
  report->threads = 0;
  report->seconds = 0;
  for (size_t i = 0; i < ledger->runs.count; i++) {
    const RunNote *run = &ledger->runs.at[i];
    if (run->is_audit) continue;
    if (run->threads > report->threads) report->threads = run->threads;
    if (run->ended) report->seconds += run->seconds;
    if (*run->kernel) kernel = !kernel || strcmp(kernel, run->kernel) == 0 ? run->kernel : "mixed";
  }
  snprintf(report->kernel, sizeof report->kernel, "%s", kernel ? kernel : "unknown");
}

static bool shard_is_recorded(Shard shard, const uint8_t *recorded, uint64_t units) {
  for (uint64_t unit = shard.index - 1; unit < units; unit += shard.count)
    if (!unit_set_has(recorded, unit)) return false;
  return true;
}

nq_status report_missing(const Records *records, MissingShards *missing) {
  const Ledger *ledger = &records->ledger;
  uint8_t *recorded = ledger_unit_set(ledger);
  if (!recorded) return NQ_ERROR_MEMORY;
  *missing = (MissingShards){0};
  for (size_t i = 0; i < ledger->runs.count; i++)
    if (!ledger->runs.at[i].is_audit && ledger->runs.at[i].shard.count > missing->of)
      missing->of = ledger->runs.at[i].shard.count;
  for (uint32_t index = 0; index < missing->of && index < ledger->header.units; index++) {
    if (shard_is_recorded((Shard){index + 1, missing->of}, recorded, ledger->header.units))
      continue;
    if (missing->count < MAX_SHARDS_LISTED) missing->first[missing->count] = index + 1;
    missing->count++;
  }
  Pace pace = records_pace(records, recorded);
  free(recorded);
  return failure(records->context, NQ_INCOMPLETE,
                 "no total: %" PRIu64 " of %" PRIu64
                 " units are missing (%s done); count the rest, and merge again",
                 ledger->header.units - pace.done, ledger->header.units,
                 percentage(pace.share).text);
}
