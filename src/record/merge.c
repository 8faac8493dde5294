#include "record/merge.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "record/pace.h"
#include "record/suspects.h"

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

static void find_missing_shards(const Ledger *ledger, const uint8_t *recorded,
                                MissingShards *missing) {
  *missing = (MissingShards){0};
  for (size_t i = 0; i < ledger->runs.count; i++)
    if (!ledger->runs.at[i].is_audit && ledger->runs.at[i].shard.count > missing->of)
      missing->of = ledger->runs.at[i].shard.count;
  bool is_in_range = false;
  for (uint32_t index = 0; index < missing->of && index < ledger->header.units; index++) {
    Shard shard = {index + 1, missing->of};
    bool begins_range = !is_in_range;
    is_in_range = !shard_is_recorded(shard, recorded, ledger->header.units);
    if (!is_in_range) continue;
    missing->count++;
    missing->range_count += begins_range;
    if (missing->range_count > MAX_RANGES_LISTED) continue;
    if (begins_range) missing->ranges[missing->range_count - 1].first = shard.index;
    missing->ranges[missing->range_count - 1].last = shard.index;
  }
}

// A caller of the library gets this message but no notes, so the message includes the first command
// to run.
static nq_status fail_for_gap(const Records *records, Pace pace, Suspects suspects) {
  uint64_t units = records->ledger.header.units;
  char why[96] = "";
  if (suspects.count)
    snprintf(why, sizeof why, ", %" PRIu64 " of them since they have only suspect values",
             suspect_units(&records->ledger));
  Sentence resume = {""};
  for (size_t i = 0; i < suspects.count && !*resume.text; i++)
    resume = resume_command(records, &suspects.at[i]);
  return failure(records->context, NQ_INCOMPLETE,
                 "no total: %" PRIu64 " of %" PRIu64
                 " units are missing (%s done)%s; count the rest%s%s%s, and merge again",
                 units - pace.done, units, percentage(pace.share).text, why,
                 *resume.text ? ", beginning with '" : "", resume.text, *resume.text ? "'" : "");
}

nq_status report_missing(const Records *records, MissingShards *missing) {
  uint8_t *recorded = ledger_unit_set(&records->ledger);
  if (!recorded) return NQ_ERROR_MEMORY;
  find_missing_shards(&records->ledger, recorded, missing);
  Pace pace = records_pace(records, recorded);
  free(recorded);
  Suspects suspects;
  nq_status status = find_suspects(records, WHOLE_PLAN, &suspects);
  keep_costly_suspects(&suspects);
  note_suspects(records, suspects);
  if (status == NQ_OK) status = fail_for_gap(records, pace, suspects);
  free(suspects.at);
  return status;
}
