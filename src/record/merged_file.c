#include "record/merged_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/entropy.h"

// ---- The lines ----

// The next two functions number the believed claims first, and then the suspect ones.
static size_t claim_count(const Ledger *ledger) {
  return ledger->claims.count + ledger->suspect.count;
}

static Claim claim_at(const Ledger *ledger, size_t number) {
  size_t believed = ledger->claims.count;
  return number < believed ? ledger->claims.at[number] : ledger->suspect.at[number - believed];
}

// These are the numbers of the claims to write, grouped by run. Group 0 has the claims of no known
// run, and group g has those of the ledger's run g - 1.
typedef struct {
  uint32_t *claims;
  size_t *ends;
} Groups;

static size_t group_of(const Ledger *ledger, Claim claim) {
  const RunNote *run = claim_run(ledger, claim);
  return run ? (size_t)(run - ledger->runs.at) + 1 : 0;
}

// This is a counting sort, so each group stays in the order of its units.
static nq_status group_by_run(const Ledger *ledger, Groups *groups) {
  groups->claims = calloc(claim_count(ledger) + 1, sizeof *groups->claims);
  size_t *ends = groups->ends = calloc(ledger->runs.count + 2, sizeof *groups->ends);
  if (!groups->claims || !ends) return NQ_ERROR_MEMORY;
  for (size_t i = 0; i < claim_count(ledger) && progress_poll(ledger->progress, 1); i++)
    ends[group_of(ledger, claim_at(ledger, i)) + 1]++;
  for (size_t group = 1; group <= ledger->runs.count; group++) ends[group] += ends[group - 1];
  for (uint32_t i = 0; i < claim_count(ledger) && progress_poll(ledger->progress, 1); i++)
    groups->claims[ends[group_of(ledger, claim_at(ledger, i))]++] = i;
  return progress_stopped(ledger->progress) ? NQ_STOPPED : NQ_OK;
}

// Writes either a run's withdrawn claims or its other ones, as `withdrawn` says. For group 0 it
// writes them all.
static void write_group(RecordFile *record, const Ledger *ledger, Groups groups, size_t group,
                        bool withdrawn) {
  const RunNote *run = group ? &ledger->runs.at[group - 1] : NULL;
  if (run) record_copy_start(record, run);
  size_t first = group ? groups.ends[group - 1] : 0;
  for (size_t i = first; i < groups.ends[group] && progress_poll(ledger->progress, 1); i++) {
    Claim claim = claim_at(ledger, groups.claims[i]);
    Claim before = claim_at(ledger, groups.claims[i > first ? i - 1 : i]);
    bool is_copy =
        i > first && claim_unit(before) == claim_unit(claim) && claims_agree(ledger, before, claim);
    if (is_copy || (run && was_withdrawn(ledger, claim) != withdrawn)) continue;
    record_unit(record, &(UnitResult){.value = ledger_value(ledger, claim),
                                      .unit = claim_unit(claim),
                                      .sums = ledger_sums(ledger, claim)});
  }
  if (run) record_copy_end(record, run);
}

static bool has_withdrawn_claim(const Ledger *ledger, Groups groups, size_t group) {
  for (size_t i = groups.ends[group - 1]; ledger->withdrawn.count && i < groups.ends[group]; i++)
    if (was_withdrawn(ledger, claim_at(ledger, groups.claims[i]))) return true;
  return false;
}

// A withdrawal takes back every earlier line with its value. So only the withdrawn claims may come
// before it, and an audit that bears one out must come after it.
static void write_lines(RecordFile *record, const Ledger *ledger, Groups groups) {
  const Entries *withdrawals = &ledger->withdrawals;
  write_group(record, ledger, groups, 0, false);
  for (size_t group = 1; group <= ledger->runs.count; group++)
    if (has_withdrawn_claim(ledger, groups, group))
      write_group(record, ledger, groups, group, true);
  for (size_t i = 0; i < withdrawals->count; i++) {
    const Entry *entry = &withdrawals->at[i];
    if (!i || entry->key != entry[-1].key || entry->value != entry[-1].value)
      record_withdraw(record, entry);
  }
  for (size_t group = 1; group <= ledger->runs.count; group++)
    write_group(record, ledger, groups, group, false);
}

static nq_status write_file(const Records *merged, const char *path, RecordAccess access,
                            const RecordFile *old) {
  const Ledger *ledger = &merged->ledger;
  Groups groups;
  RecordFile record;
  nq_status status = group_by_run(ledger, &groups);
  if (status == NQ_OK) status = record_open(&record, merged->context, path, access);
  if (status == NQ_OK) {
    if (old) record_take_mode(&record, old);
    record.is_blank = true;
    status = record_prepare(&record, &ledger->header);
    if (status == NQ_OK) write_lines(&record, ledger, groups);
    status = record_close(&record, progress_stopped(ledger->progress) ? NQ_STOPPED : status);
  }
  // Group 0 has its believed claims first.
  if (status == NQ_OK && ledger->withdrawals.count && groups.ends[0] &&
      groups.claims[0] < ledger->claims.count)
    context_note(merged->context, "the merged record has a withdrawal, so its units of no known "
                                  "run are suspect there, and must be counted again");
  free(groups.claims);
  free(groups.ends);
  return status;
}

// ---- Putting the file in its place ----

// Writes a draft beside `path`, and renames it. A failure names `path` and not the draft, which the
// user never sees.
static nq_status write_and_rename(const Records *merged, const char *path, const RecordFile *old) {
  Context *context = merged->context;
  uint32_t tag;
  char *draft;
  if (!read_entropy(&tag, sizeof tag) || asprintf(&draft, "%s.%08" PRIx32 ".part", path, tag) < 0)
    return file_failure(context, path, errno);
  nq_status status = write_file(merged, draft, RECORD_CREATE, old);
  if (status == NQ_ERROR_FILE) file_failure(context, path, context->cause.error);
  if (status == NQ_OK && !record_rename(draft, path)) status = file_failure(context, path, errno);
  if (status != NQ_OK) unlink(draft);
  free(draft);
  return status;
}

static bool has_entry(const Ledger *ledger, const ClaimList *list, Entry wanted) {
  Claims claims = claims_on(list, wanted.key);
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    Entry entry = ledger_entry(ledger, *claim);
    if (claim_says(ledger, *claim, wanted.value, wanted.sums) &&
        (entry.run == wanted.run || wanted.run == UNKNOWN_RUN))
      return true;
  }
  return false;
}

static nq_status refuse_to_lose(Context *context, const char *path, const char *what, Entry entry) {
  return failure(context, NQ_ERROR_CONTENT,
                 "%s has a %s for unit %" PRIu64
                 " that the other records lack; merge it with them, or name another file",
                 path, what, entry.key);
}

static nq_status compare_with(const Ledger *merged, Records *old, const char *path) {
  Ledger *ledger = &old->ledger;
  nq_status status = records_check_problem(old, &merged->header.problem, merged->header.kind);
  if (status == NQ_OK && !header_equal(&ledger->header, &merged->header))
    return failure(old->context, NQ_ERROR_CONTENT, "%s follows another plan, %s; name another file",
                   path, ledger->header.plan_name);
  if (status == NQ_OK) status = ledger_settle(ledger);
  if (status != NQ_OK) return status;
  for (size_t i = 0; i < claim_count(ledger) && progress_poll(ledger->progress, 1); i++) {
    Entry entry = ledger_entry(ledger, claim_at(ledger, i));
    if (!has_entry(merged, &merged->claims, entry) && !has_entry(merged, &merged->suspect, entry))
      return refuse_to_lose(old->context, path, "result", entry);
  }
  for (size_t i = 0; i < ledger->withdrawn.count; i++) {
    Entry entry = ledger_entry(ledger, ledger->withdrawn.at[i]);
    if (!has_entry(merged, &merged->withdrawn, entry))
      return refuse_to_lose(old->context, path, "withdrawal", entry);
  }
  return progress_stopped(ledger->progress) ? NQ_STOPPED : NQ_OK;
}

static nq_status check_nothing_is_lost(const Records *merged, RecordFile *file) {
  Records old;
  nq_status status = records_init(&old, merged->context, (Paths){0}, file->path);
  if (status == NQ_OK) status = record_load(file, &old.ledger, 0, NULL);
  if (status == NQ_OK && !file->is_blank) status = compare_with(&merged->ledger, &old, file->path);
  records_release(&old);
  return status;
}

// `target` is the file that `path` leads to. Replacing that leaves a symbolic link in place.
static nq_status replace_record(const Records *merged, const char *path, const char *target) {
  RecordFile old; // It stays locked until it is replaced, so that no count adds to it in vain.
  nq_status status = record_open(&old, merged->context, path, RECORD_APPEND);
  if (status != NQ_OK) return status;
  status = check_nothing_is_lost(merged, &old);
  if (status == NQ_OK) status = write_and_rename(merged, target, &old);
  return record_close(&old, status);
}

nq_status write_merged_file(const Records *merged, const char *path) {
  Context *context = merged->context;
  struct stat name, file;
  if (lstat(path, &name) != 0)
    return errno == ENOENT ? write_and_rename(merged, path, NULL)
                           : file_failure(context, path, errno);
  if (stat(path, &file) != 0) {
    context->cause.error = errno;
    return failure(context, NQ_ERROR_FILE, "%s is a link that cannot be followed: %s", path,
                   strerror(errno));
  }
  if (!S_ISREG(file.st_mode)) return write_file(merged, path, RECORD_STREAM, NULL);
  if (!S_ISLNK(name.st_mode)) return replace_record(merged, path, path);
  char *target = realpath(path, NULL);
  nq_status status =
      target ? replace_record(merged, path, target) : file_failure(context, path, errno);
  free(target);
  return status;
}
