#include "record/assignment.h"

#include <errno.h>
#include <sys/stat.h>

// Returns the run of the file's next passage that has one, or null after the last. `next` starts as
// 0.
static const RunNote *next_run_in(const Ledger *ledger, unsigned file, size_t *next) {
  while (*next < ledger->passages.count) {
    const Passage *passage = &ledger->passages.at[(*next)++];
    if (passage->file == file && passage->run != UNKNOWN_RUN)
      return ledger_run(ledger, passage->run);
  }
  return NULL;
}

Shard common_shard(const Ledger *ledger, unsigned file) {
  Shard common = {0};
  size_t next = 0;
  for (const RunNote *run; (run = next_run_in(ledger, file, &next));) {
    if (run->is_audit) continue;
    if (!common.count) common = run->shard;
    if (run->shard.count != common.count || run->shard.index != common.index) return (Shard){0};
  }
  return common;
}

bool is_audit_record(const Ledger *ledger, unsigned file) {
  bool has_audit = false;
  size_t next = 0;
  for (const RunNote *run; (run = next_run_in(ledger, file, &next)); has_audit = true)
    if (!run->is_audit) return false;
  return has_audit;
}

nq_status refuse_audit_record(const Records *records, unsigned file) {
  if (!is_audit_record(&records->ledger, file)) return NQ_OK;
  return failure(records->context, NQ_ERROR_CONTENT,
                 "%s is the record of an audit; go on with 'nq-count audit FILE... --record %s', "
                 "which names the records that it audits",
                 records->paths.at[file], shell_path(records, file).text);
}

// A unit outside the shard, on a line of no known run, shows that some run had another shard.
static bool has_stray_unit(const Ledger *ledger, const ClaimList *list, Shard shard) {
  for (size_t i = 0; i < list->count; i++)
    if (!shard_holds(shard, claim_unit(list->at[i])) && !claim_run(ledger, list->at[i]))
      return true;
  return false;
}

// This never falls back on all the units, since that could turn a day's work into years.
static nq_status find_shard(const Records *records, Shard *shard) {
  const Ledger *ledger = &records->ledger;
  if (ledger_units(ledger) == ledger->header.units) return NQ_OK;
  Shard common = common_shard(ledger, 0);
  if (!common.count || has_stray_unit(ledger, &ledger->claims, common) ||
      has_stray_unit(ledger, &ledger->suspect, common))
    return failure(records->context, NQ_ERROR_CONTENT,
                   "%s does not show which shard it is to count; give %sshard I/K, or for all the "
                   "units its problem (%s)",
                   records->paths.at[0], option_prefix(records->context),
                   problem_name(&ledger->header.problem).text);
  if (common.count > 1) *shard = common;
  return NQ_OK;
}

static nq_status read_own_record(Records *records) {
  Context *context = records->context;
  const char *path = records->paths.at[0];
  struct stat about;
  bool exists = stat(path, &about) == 0;
  if (!exists && errno == ENOENT) {
    context->cause.error = ENOENT;
    return failure(context, NQ_ERROR_FILE, "%s: %s; give a size to begin a new record", path,
                   strerror(ENOENT));
  }
  // A finished record may be read-only. But a pipe must be refused as a writer would refuse it.
  nq_status status =
      records_read(records, 1, exists && S_ISREG(about.st_mode) ? RECORD_READ : RECORD_APPEND);
  if (status == NQ_OK && !records->ledger.has_header)
    return failure(context, NQ_ERROR_CONTENT,
                   "%s is not a record yet: it has no header; give a size to begin it", path);
  return status;
}

nq_status read_assignment(Context *context, const char *path, Shard given, Assignment *assignment) {
  Records records;
  nq_status status = records_init(&records, context, (Paths){0}, path);
  if (status == NQ_OK) status = read_own_record(&records);
  if (status == NQ_OK) status = refuse_audit_record(&records, 0);
  if (status == NQ_OK) status = records_find_plan(&records);
  const Header *header = &records.ledger.header;
  *assignment = (Assignment){header->problem, plan_named(header->plan_name), given, header->kind};
  if (status == NQ_OK && !given.count) {
    status = records_check_sound(&records);
    if (status == NQ_OK) status = find_shard(&records, &assignment->shard);
  }
  records_release(&records);
  return status;
}
