#include "record/suspects.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "record/assignment.h"

enum { MOST_SUSPECTS_NAMED = 20 };

// ---- Finding them ----

typedef struct {
  Suspect suspect;
  bool is_found;
  // Copies of a run have the same units, so this marks the last unit that was counted.
  const Claim *last_counted;
} Account;

// There is an account for each run, and then one for each file.
static Account *account_of(const Ledger *ledger, Account *accounts, Claim claim) {
  const RunNote *run = claim_run(ledger, claim);
  Account *account = run ? &accounts[run - ledger->runs.at]
                         : &accounts[ledger->runs.count + ledger_entry(ledger, claim).file];
  if (!account->is_found) *account = (Account){.suspect.cause = claim, .is_found = true};
  return account;
}

nq_status find_suspects(const Records *records, Shard shard, Suspects *suspects) {
  const Ledger *ledger = &records->ledger;
  *suspects = (Suspects){0};
  if (!ledger->suspect.count) return NQ_OK;
  size_t count = ledger->runs.count + records->paths.count;
  Account *accounts = calloc(count, sizeof *accounts);
  if (!accounts) return NQ_ERROR_MEMORY;
  for (size_t i = 0; i < ledger->doubted.count; i++) {
    Claim claim = ledger->doubted.at[i];
    Suspect *suspect = &account_of(ledger, accounts, claim)->suspect;
    if (!is_cancelled(&ledger->withdrawals, ledger_entry(ledger, suspect->cause)))
      suspect->cause = claim;
  }
  for (Claims claims = {0}; claims_next(&ledger->suspect, &claims);) {
    uint64_t unit = claim_unit(*claims.first);
    if (!shard_holds(shard, unit)) continue;
    bool is_missing = !has_unit(&ledger->claims, unit);
    for (const Claim *claim = claims.first; claim != claims.end; claim++) {
      Account *account = account_of(ledger, accounts, *claim);
      if (account->last_counted == claims.first) continue;
      account->last_counted = claims.first;
      account->suspect.units++;
      account->suspect.missing += is_missing;
    }
  }
  bool stored = true;
  for (size_t i = 0; stored && i < count; i++)
    stored = !accounts[i].is_found || LIST_ADD(suspects, accounts[i].suspect);
  free(accounts);
  return stored ? NQ_OK : NQ_ERROR_MEMORY;
}

void keep_costly_suspects(Suspects *suspects) {
  size_t kept = 0;
  for (size_t i = 0; i < suspects->count; i++)
    if (suspects->at[i].missing) suspects->at[kept++] = suspects->at[i];
  suspects->count = kept;
}

// ---- The commands that go on ----

PRINTF_LIKE(2) static void extend(Sentence *sentence, const char *format, ...) {
  size_t length = strlen(sentence->text);
  va_list values;
  va_start(values, format);
  vsnprintf(sentence->text + length, sizeof sentence->text - length, format, values);
  va_end(values);
}

static unsigned file_of(const Records *records, const Suspect *suspect) {
  return ledger_entry(&records->ledger, suspect->cause).file;
}

static bool claims_unit(const Ledger *ledger, unsigned file, uint64_t unit) {
  const ClaimList *lists[] = {&ledger->claims, &ledger->suspect};
  for (size_t i = 0; i < 2; i++)
    for (Claims claims = claims_on(lists[i], unit); claims.first != claims.end; claims.first++)
      if (ledger_entry(ledger, *claims.first).file == file) return true;
  return false;
}

// Returns whether both files have a claim on some unit with a doubted value. A command that is
// given only one of the two would then not see who is suspect.
static bool share_a_doubt(const Ledger *ledger, unsigned file, unsigned other) {
  for (Claims claims = {0}; claims_next(&ledger->doubted, &claims);) {
    uint64_t unit = claim_unit(*claims.first);
    if (claims_unit(ledger, other, unit) && claims_unit(ledger, file, unit)) return true;
  }
  return false;
}

Sentence resume_command(const Records *records, const Suspect *suspect) {
  const Ledger *ledger = &records->ledger;
  const RunNote *run = claim_run(ledger, suspect->cause);
  unsigned own = file_of(records, suspect);
  Sentence command = {""};
  if (run ? run->is_audit : is_audit_record(ledger, own)) return command;
  extend(&command, "nq-count --record %s", shell_path(records, own).text);
  if (run && !common_shard(ledger, own).count)
    extend(&command, " --shard %" PRIu32 "/%" PRIu32, run->shard.index, run->shard.count);
  for (unsigned file = 0; file < records->paths.count; file++)
    if (file != own && share_a_doubt(ledger, own, file))
      extend(&command, " --skip %s", shell_path(records, file).text);
  return command;
}

// An audit that is resumed takes its earlier values on trust, so a second opinion needs a new
// record.
static void name_new_record(Sentence *command) {
  char name[32];
  int number = 0;
  do snprintf(name, sizeof name, "recheck-%d.rec", ++number);
  while (access(name, F_OK) == 0);
  extend(command, " --record %s", name);
}

Sentence clearing_command(const Records *records, Suspects suspects) {
  Sentence command = {"nq-count audit"};
  for (unsigned file = 0; file < records->paths.count; file++) {
    bool is_needed = false;
    for (size_t i = 0; !is_needed && i < suspects.count && i < MOST_SUSPECTS_NAMED; i++)
      is_needed = share_a_doubt(&records->ledger, file_of(records, &suspects.at[i]), file);
    if (is_needed) extend(&command, " %s", shell_path(records, file).text);
  }
  extend(&command, " --sample 1");
  name_new_record(&command);
  return command;
}

Sentence recheck_command(const Records *records, uint64_t unit, bool with_last_file) {
  Sentence command = {"nq-count audit"};
  for (unsigned file = 0; file < records->paths.count; file++)
    if (claims_unit(&records->ledger, file, unit) || (with_last_file && file == last_file(records)))
      extend(&command, " %s", shell_path(records, file).text);
  extend(&command, " --unit %" PRIu64 " --repair", unit);
  name_new_record(&command);
  return command;
}

// ---- Telling of them ----

Sentence suspect_charge(const Records *records, const Suspect *suspect) {
  const Ledger *ledger = &records->ledger;
  const RunNote *run = claim_run(ledger, suspect->cause);
  Sentence charge = {""};
  extend(&charge, "%s: ", records->paths.at[file_of(records, suspect)]);
  if (!run)
    extend(&charge, "the lines of no known run are suspect, since a value there was withdrawn");
  else
    extend(&charge,
           "%s %016" PRIx64 " on %s is suspect, since its value for unit %" PRIu64
           " was withdrawn%s",
           run->is_audit ? "the audit run" : "run", run->id, run->host, claim_unit(suspect->cause),
           was_withdrawn(ledger, suspect->cause) ? "" : " from another run");
  return charge;
}

static bool can_be_cleared(const Records *records, Suspects suspects) {
  for (size_t i = 0; i < suspects.count; i++)
    if (suspects.at[i].missing && claim_run(&records->ledger, suspects.at[i].cause)) return true;
  return false;
}

void note_suspects(const Records *records, Suspects suspects) {
  const Context *context = records->context;
  for (size_t i = 0; i < suspects.count && i < MOST_SUSPECTS_NAMED; i++) {
    const Suspect *suspect = &suspects.at[i];
    Sentence line = suspect_charge(records, suspect), resume = resume_command(records, suspect);
    extend(&line, "; that touches %" PRIu64 " unit%s, and leaves %" PRIu64 " without a value",
           suspect->units, plural((long long)suspect->units), suspect->missing);
    if (suspect->missing && *resume.text)
      extend(&line, "; count again on a sound machine, with '%s'", resume.text);
    context_note(context, "%s", line.text);
  }
  if (suspects.count > MOST_SUSPECTS_NAMED)
    context_note(context, "%zu runs are suspect in all", suspects.count);
  if (can_be_cleared(records, suspects))
    context_note(context,
                 "a withdrawn value may be right, and an audit on another machine then clears its "
                 "runs: '%s', whose record joins the merge",
                 clearing_command(records, suspects).text);
}

nq_status note_costly_suspects(const Records *records) {
  Suspects suspects;
  nq_status status = find_suspects(records, WHOLE_PLAN, &suspects);
  keep_costly_suspects(&suspects);
  note_suspects(records, suspects);
  free(suspects.at);
  return status;
}
