#include "record/records.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "engine/signature.h"

// Adds the path folder/name, or just the name if `folder` is empty.
static bool add_path(Records *records, const char *folder, const char *name) {
  bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
  char *path;
  if (asprintf(&path, "%s%s%s", folder, needs_slash ? "/" : "", name) < 0) return false;
  if (LIST_ADD(&records->paths, path)) return true;
  free(path);
  return false;
}

static int has_record_name(const struct dirent *entry) {
  return fnmatch("*.rec", entry->d_name, FNM_PERIOD) == 0;
}

static nq_status add_file_or_folder(Records *records, const char *path) {
  struct stat about;
  if (stat(path, &about) != 0 || !S_ISDIR(about.st_mode))
    return add_path(records, "", path) ? NQ_OK : NQ_ERROR_MEMORY;
  struct dirent **entries;
  int count = scandir(path, &entries, has_record_name, versionsort);
  if (count < 0) return file_failure(records->context, path, errno);
  bool stored = true;
  for (int i = 0; i < count; i++) {
    stored = stored && add_path(records, path, entries[i]->d_name);
    free(entries[i]);
  }
  free((void *)entries);
  if (!count)
    return failure(records->context, NQ_ERROR_CONTENT, "%s is a folder with no *.rec in it", path);
  return stored ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_status records_init(Records *records, Context *context, Paths paths, const char *own) {
  *records = (Records){context, .ledger.progress = &context->progress};
  for (size_t i = 0; i < paths.count; i++) {
    if (!paths.at || !paths.at[i]) return failure(context, NQ_ERROR_ARGUMENT, "a path is null");
    nq_status status = add_file_or_folder(records, paths.at[i]);
    if (status != NQ_OK) return status;
  }
  if (own && !add_path(records, "", own)) return NQ_ERROR_MEMORY;
  return records->paths.count ? NQ_OK : failure(context, NQ_ERROR_ARGUMENT, "no record is named");
}

void records_release(Records *records) {
  for (size_t i = 0; i < records->paths.count; i++) free(records->paths.at[i]);
  free((void *)records->paths.at);
  free(records->sums);
  ledger_free(&records->ledger);
  plan_release(&records->plan);
}

ShellWord shell_path(const Records *records, unsigned file) {
  ShellWord word = {""};
  size_t length = 0;
  for (const char *at = records->paths.at[file]; *at && length + 2 < sizeof word.text; at++) {
    if (strchr(" !\"#$&'()*;<>?[\\]^`{|}~", *at)) word.text[length++] = '\\';
    word.text[length++] = *at;
  }
  return word;
}

static nq_status read_file(Records *records, unsigned file, RecordAccess access, Ledgers *others) {
  RecordFile record;
  nq_status status = record_open(&record, records->context, records->paths.at[file], access);
  if (status == NQ_OK)
    status = record_close(&record, record_load(&record, &records->ledger, file, others));
  bool has_more = file < last_file(records) || records->ledger.has_header;
  if (records->passes_over && has_more && status == NQ_ERROR_CONTENT && !record.has_header) {
    cause_to_note(records->context, status);
    records->passed_over++;
    return NQ_OK;
  }
  if (status != NQ_OK) return status;
  records->last_read = file;
  // If every file is blank, records_find_plan() reports the last one, so it needs no note.
  if (record.is_blank && has_more)
    context_note(records->context, "%s has no header yet, and adds nothing", record.path);
  return NQ_OK;
}

nq_status records_read_file(Records *records, unsigned file) {
  return read_file(records, file, RECORD_READ, NULL);
}

// If the files are of several counts, this keeps the ledger that most files belong to, or the first
// in a tie.
static void keep_commonest_count(Records *records, Ledgers others) {
  for (size_t i = 0; i < others.count; i++) {
    if (others.at[i].file_count <= records->ledger.file_count) continue;
    Ledger lesser = records->ledger;
    records->ledger = others.at[i];
    others.at[i] = lesser;
  }
  for (const Ledger *other = others.at; other != others.at + others.count; other++) {
    for (size_t i = 0; i < other->passages.count; i++) {
      unsigned file = other->passages.at[i].file;
      if (i && file == other->passages.at[i - 1].file) continue;
      context_note(records->context, "%s is left out: it is the record of another count (%s)",
                   records->paths.at[file], header_name(&other->header).text);
    }
    records->passed_over += other->file_count;
  }
}

nq_status records_read(Records *records, size_t count, RecordAccess access) {
  Ledgers others = {0};
  nq_status status = NQ_OK;
  for (unsigned file = 0; status == NQ_OK && file < count; file++)
    status = read_file(records, file, access, records->passes_over ? &others : NULL);
  if (status == NQ_OK && others.count) keep_commonest_count(records, others);
  for (size_t i = 0; i < others.count; i++) ledger_free(&others.at[i]);
  free(others.at);
  return status == NQ_OK ? ledger_settle(&records->ledger) : status;
}

// ---- Their plan ----

// The runs of version 1.0 noted no signature, and are taken on trust.
nq_status records_check_signatures(Records *records) {
  const Ledger *ledger = &records->ledger;
  uint64_t expected = 0;
  nq_status status = ledger->signature_count ? plan_signature(&records->plan, &expected) : NQ_OK;
  for (int i = 0; status == NQ_OK && i < ledger->signature_count; i++) {
    const Entry *found = &ledger->signatures[i];
    if (found->key != expected)
      status = failure(records->context, NQ_ERROR_CONTENT,
                       "%s: the run at line %" PRIu32
                       " had other units for plan %s than this program has "
                       "(signature %016" PRIx64 ", not %016" PRIx64
                       "); go on with the build that made it, or count afresh",
                       records->paths.at[found->file], found->line, ledger->header.plan_name,
                       found->key, expected);
  }
  return status;
}

nq_status records_find_plan(Records *records) {
  Context *context = records->context;
  const Header *header = &records->ledger.header;
  if (!records->ledger.has_header)
    return failure(context, NQ_ERROR_CONTENT, "%s is not a record yet: it has no header",
                   records->paths.at[records->last_read]);
  const char *path = records->paths.at[records->ledger.header_file];
  Choice choice = plan_named(header->plan_name);
  if (!engine_is_offered(choice.engine))
    return failure(context, NQ_ERROR_CONTENT,
                   "%s follows the unknown plan '%s'; use a later version of this program", path,
                   header->plan_name);
  nq_status status = plan_init(&records->plan, choice, &header->problem);
  if (status == NQ_ERROR_MEMORY) return status;
  if (status != NQ_OK || records->plan.units != header->units ||
      choice.rules->divisor != header->divisor)
    return failure(context, NQ_ERROR_CONTENT, "%s: its header does not describe plan %s for %s",
                   path, header->plan_name, problem_name(&header->problem).text);
  return records_check_signatures(records);
}

nq_status records_check_problem(const Records *records, const Problem *problem, CountKind kind) {
  const Header *header = &records->ledger.header;
  const char *path = records->paths.at[records->ledger.header_file];
  if (!problem_equal(&header->problem, problem))
    return failure(records->context, NQ_ERROR_CONTENT,
                   "%s is the record of another problem (%s); name another file", path,
                   problem_name(&header->problem).text);
  if (header->kind == (kind_has_squares(kind) ? kind : COUNT_TOTAL)) return NQ_OK;
  return failure(records->context, NQ_ERROR_CONTENT,
                 "%s is the record of %s, not of %s; name another file", path,
                 kind_name(header->kind), kind_name(kind));
}

// ---- Their faults ----

enum { MOST_FAULTS_NAMED = 20 }; // At most so many faults of each kind are named.

static const char mend[] = "; run 'nq-count audit --repair', then resume";

Author author_of(const Records *records, const Entry *entry) {
  Author author = {""};
  const RunNote *run = ledger_run(&records->ledger, entry->run);
  if (run)
    snprintf(author.text, sizeof author.text, " (run %016" PRIx64 " on %s)", run->id, run->host);
  return author;
}

static nq_status check_damage(const Records *records, const char *advice) {
  Context *context = records->context;
  const Entries *damage = &records->ledger.damage;
  nq_status status = NQ_OK;
  if (damage->count > MOST_FAULTS_NAMED)
    context_note(context, "%zu lines are damaged in all", damage->count);
  for (size_t i = 0; i < damage->count && i < MOST_FAULTS_NAMED; i++) {
    cause_to_note(context, status);
    status = failure(context, NQ_ERROR_CHECK, "%s: line %" PRIu32 " is damaged%s",
                     records->paths.at[damage->at[i].file], damage->at[i].line, advice);
  }
  return status;
}

void records_note_damage(const Records *records, bool advises) {
  cause_to_note(records->context, check_damage(records, advises ? mend : ""));
}

static nq_status check_sums(const Records *records, nq_status status) {
  const Ledger *ledger = &records->ledger;
  for (size_t i = 0, named = 0; i < ledger->claims.count && named < MOST_FAULTS_NAMED; i++) {
    if (claim_adds_up(ledger, ledger->claims.at[i])) continue;
    Entry entry = ledger_entry(ledger, ledger->claims.at[i]);
    named++;
    cause_to_note(records->context, status);
    status = failure(records->context, NQ_ERROR_CHECK,
                     "%s: line %" PRIu32 " is wrong: the squares of unit %" PRIu64
                     " do not add up to its value%s%s",
                     records->paths.at[entry.file], entry.line, entry.key,
                     author_of(records, &entry).text, mend);
  }
  return status;
}

nq_status records_check_sound(const Records *records) {
  Context *context = records->context;
  const Ledger *ledger = &records->ledger;
  nq_status status = check_sums(records, check_damage(records, mend));
  uint64_t disputes = 0;
  for (Claims claims = {0}; claims_next(&ledger->claims, &claims);) {
    const Claim *dissent = claims_dissent(ledger, claims);
    if (!dissent || ++disputes > MOST_FAULTS_NAMED) continue;
    Entry one = ledger_entry(ledger, *claims.first), other = ledger_entry(ledger, *dissent);
    cause_to_note(context, status);
    status =
        failure(context, NQ_ERROR_CHECK,
                "the records disagree on unit %" PRIu64 ": %s line %" PRIu32
                " says %s%s, but %s line %" PRIu32 " says %s%s%s%s",
                one.key, records->paths.at[one.file], one.line, decimal(one.value).text,
                author_of(records, &one).text, records->paths.at[other.file], other.line,
                decimal(other.value).text, one.value == other.value ? " with other squares" : "",
                author_of(records, &other).text, mend);
  }
  if (disputes > MOST_FAULTS_NAMED)
    context_note(context, "the records disagree on %" PRIu64 " units in all", disputes);
  return status;
}

// ---- Their sum ----

nq_status records_clear_sums(Records *records) {
  const Header *header = &records->ledger.header;
  if (!kind_has_squares(header->kind)) return NQ_OK;
  free(records->sums);
  records->sums = calloc(header->sum_count + 1, sizeof *records->sums);
  return records->sums ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_status records_cover(Records *records, Shard shard, Coverage *coverage) {
  if (records_clear_sums(records) != NQ_OK) return NQ_ERROR_MEMORY;
  if (ledger_cover(&records->ledger, shard, coverage, records->sums)) return NQ_OK;
  return failure(records->context, NQ_ERROR_CHECK,
                 "a unit is wrong, as their sum overflows; 'nq-count audit --sample all' finds it");
}

nq_status records_total(const Records *records, const Coverage *coverage, uint128 *total) {
  if (plan_total(&records->plan, coverage->sum, total) == NQ_OK) return NQ_OK;
  return failure(records->context, NQ_ERROR_CHECK,
                 "a unit is wrong, as their sum %s does not divide by %u; 'nq-count audit --sample "
                 "all' finds it",
                 decimal(coverage->sum).text, records->plan.rules->divisor);
}

nq_status records_squares(const Records *records, uint128 total, uint128 **squares) {
  size_t n = (size_t)records->plan.problem.n;
  *squares = calloc(n * n, sizeof **squares);
  if (!*squares) return NQ_ERROR_MEMORY;
  if (plan_squares(&records->plan, records->sums, total, *squares) == NQ_OK) return NQ_OK;
  return failure(records->context, NQ_ERROR_CHECK,
                 "a unit is wrong, as the counts by square do not come out whole; 'nq-count audit "
                 "--sample all' finds it");
}
