#include "record/merged_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// ---- The lines ----

// The claims to write, as places in the ledger's list. Group 0 has those of no known run, and group
// g those of the ledger's run g - 1.
typedef struct {
  uint32_t *claims;
  size_t *ends; // of each group
} Groups;

static size_t group_of(const Ledger *ledger, Claim claim) {
  const RunNote *run = ledger_run(ledger, ledger_entry(ledger, claim).run);
  return run ? (size_t)(run - ledger->runs.at) + 1 : 0;
}

// A counting sort, which leaves each group in the order of its units.
static nq_status group_by_run(const Ledger *ledger, Groups *groups) {
  groups->claims = calloc(ledger->claims.count + 1, sizeof *groups->claims);
  size_t *ends = groups->ends = calloc(ledger->runs.count + 2, sizeof *groups->ends);
  if (!groups->claims || !ends) return NQ_ERROR_MEMORY;
  for (size_t i = 0; i < ledger->claims.count && progress_poll(ledger->progress, 1); i++)
    ends[group_of(ledger, ledger->claims.at[i]) + 1]++;
  for (size_t group = 1; group <= ledger->runs.count; group++) ends[group] += ends[group - 1];
  for (uint32_t i = 0; i < ledger->claims.count && progress_poll(ledger->progress, 1); i++)
    groups->claims[ends[group_of(ledger, ledger->claims.at[i])]++] = i;
  return progress_stopped(ledger->progress) ? NQ_STOPPED : NQ_OK;
}

static void write_group(RecordFile *record, const Ledger *ledger, Groups groups, size_t group) {
  const RunNote *run = group ? &ledger->runs.at[group - 1] : NULL;
  if (run) record_copy_start(record, run);
  uint64_t written = UINT64_MAX;
  for (size_t i = group ? groups.ends[group - 1] : 0; i < groups.ends[group]; i++) {
    if (!progress_poll(ledger->progress, 1)) return;
    Claim claim = ledger->claims.at[groups.claims[i]];
    if (claim_unit(claim) == written) continue;
    written = claim_unit(claim);
    record_unit(record, &(UnitResult){.value = ledger_value(ledger, claim),
                                      .unit = written,
                                      .sums = ledger_sums(ledger, claim)});
  }
  if (run) record_copy_end(record, run);
}

static nq_status write_file(const Records *merged, const char *path, const RecordFile *old) {
  const Ledger *ledger = &merged->ledger;
  Groups groups;
  RecordFile record;
  nq_status status = group_by_run(ledger, &groups);
  if (status == NQ_OK) status = record_open(&record, merged->context, path, RECORD_CREATE);
  if (status == NQ_OK) {
    if (old) record_take_mode(&record, old);
    record.is_blank = true;
    status = record_prepare(&record, &ledger->header);
    for (size_t group = 0; status == NQ_OK && group <= ledger->runs.count; group++)
      write_group(&record, ledger, groups, group);
    status = record_close(&record, progress_stopped(ledger->progress) ? NQ_STOPPED : status);
  }
  free(groups.claims);
  free(groups.ends);
  return status;
}

// ---- Putting the file in its place ----

// A failure names `path`, and not the draft, which the user never sees.
static nq_status write_and_rename(const Records *merged, const char *path, const RecordFile *old) {
  Context *context = merged->context;
  uint32_t tag;
  char *draft;
  if (getentropy(&tag, sizeof tag) != 0 || asprintf(&draft, "%s.%08" PRIx32 ".part", path, tag) < 0)
    return file_failure(context, path, errno);
  nq_status status = write_file(merged, draft, old);
  if (status == NQ_ERROR_FILE) file_failure(context, path, context->cause.error);
  if (status == NQ_OK && !record_rename(draft, path)) status = file_failure(context, path, errno);
  if (status != NQ_OK) unlink(draft);
  free(draft);
  return status;
}

static bool has_entry(const Ledger *ledger, Entry wanted) {
  Claims claims = ledger_find(ledger, wanted.key);
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    Entry entry = ledger_entry(ledger, *claim);
    if (claim_says(ledger, *claim, wanted.value, wanted.sums) &&
        (entry.run == wanted.run || wanted.run == UNKNOWN_RUN))
      return true;
  }
  return false;
}

static nq_status compare_with(const Ledger *merged, Records *old, const char *path) {
  Ledger *ledger = &old->ledger;
  nq_status status = records_check_problem(old, &merged->header.problem, merged->header.kind);
  if (status == NQ_OK && !header_equal(&ledger->header, &merged->header))
    return failure(old->context, NQ_ERROR_CONTENT, "%s follows another plan, %s; name another file",
                   path, ledger->header.plan_name);
  ledger_settle(ledger);
  for (size_t i = 0;
       status == NQ_OK && i < ledger->claims.count && progress_poll(ledger->progress, 1); i++)
    if (!has_entry(merged, ledger_entry(ledger, ledger->claims.at[i])))
      status = failure(old->context, NQ_ERROR_CONTENT,
                       "%s has a result for unit %" PRIu64
                       " that the other records lack; merge it with them, or name another file",
                       path, claim_unit(ledger->claims.at[i]));
  return progress_stopped(ledger->progress) ? NQ_STOPPED : status;
}

static nq_status check_nothing_is_lost(const Records *merged, RecordFile *file) {
  Records old;
  nq_status status = records_init(&old, merged->context, (Paths){0}, file->path);
  if (status == NQ_OK) status = record_load(file, &old.ledger, 0);
  if (status == NQ_OK && !file->is_blank) status = compare_with(&merged->ledger, &old, file->path);
  records_release(&old);
  return status;
}

nq_status write_merged_file(const Records *merged, const char *path) {
  char *existing = realpath(path, NULL); // a link stays, and what it leads to is replaced
  if (!existing) return write_and_rename(merged, path, NULL);
  RecordFile old; // locked until it is replaced, so that no count adds to it in vain
  nq_status status = record_open(&old, merged->context, path, RECORD_APPEND);
  if (status == NQ_OK) {
    status = check_nothing_is_lost(merged, &old);
    if (status == NQ_OK) status = write_and_rename(merged, existing, &old);
    status = record_close(&old, status);
  }
  free(existing);
  return status;
}
