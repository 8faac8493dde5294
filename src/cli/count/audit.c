// nq-count audit: recompute recorded units, and withdraw what is wrong or damaged.
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/seed.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/record_options.h"

typedef struct {
  long long sample, seed;
  UnitList units;
  Shard shard;
  const char *record;
  bool repair, json;
  SessionOptions session;
} Settings;

static void take_sample(const Option *option, const char *text, void *field) {
  long long *sample = field;
  if (strcmp(text, "all") == 0)
    *sample = LLONG_MAX;
  else if (!parse_number(text, sample) || *sample < 1)
    reject_value(option, text, "a number of units from 1, or all");
}

static void take_unit(const Option *option, const char *text, void *field) {
  long long unit;
  if (!parse_number(text, &unit)) reject_value(option, text, "a unit's number, from 0");
  APPEND((UnitList *)field, (uint64_t)unit);
}

static const Option options[] = {
    {"sample", "K",
     "Recompute K units picked at random, or all. Default: 100, or as many as fit two core-hours",
     take_sample, .offset = offsetof(Settings, sample)},
    {"seed", "S", "Pick the units by this seed. Default: that of --record, or else a new one",
     take_long, offsetof(Settings, seed), 0, .max = LLONG_MAX},
    {"unit", "U", "Recompute this unit, and no sample. Repeatable", take_unit,
     offsetof(Settings, units), .repeatable = true},
    {"shard", "I/K", "Of the units picked, recompute only those of this shard", take_shard,
     .offset = offsetof(Settings, shard)},
    {"record", "FILE",
     "Keep the recomputed values in FILE, where they confirm the others. The same command again "
     "resumes",
     take_text, .offset = offsetof(Settings, record)},
    {"json", NULL, "Print the findings as a JSON object", take_flag,
     .offset = offsetof(Settings, json)},
    {"repair", NULL, "Withdraw damaged and wrong entries, so that a resume redoes them", take_flag,
     .offset = offsetof(Settings, repair)},
    {0},
};

static void print_as_json(const Audit *audit, const Records *records) {
  json_t *entries = allocated(json_array());
  for (size_t i = 0; i < audit->wrong.count; i++) {
    const Entry *entry = &audit->wrong.at[i];
    const RunNote *run = ledger_run(&records->ledger, entry->run);
    json_t *object = json_pack(
        "{so? sI sI ss so? ss?}", "file", json_string(records->paths.at[entry->file]), "line",
        (json_int_t)entry->line, "unit", (json_int_t)entry->key, "value",
        decimal(entry->value).text, "run", run ? json_sprintf("%016" PRIx64, run->id) : NULL,
        "host", run ? run->host : NULL);
    append_json(entries, object);
  }
  print_json(json_pack("{si ss sI sI sI sI sI so}", "n", records->plan.problem.n, "plan",
                       records->plan.rules->name, "recorded", (json_int_t)audit->recorded, "seed",
                       (json_int_t)audit->seed, "checked", (json_int_t)audit->checked, "wrong",
                       (json_int_t)audit->wrong.count, "damaged", (json_int_t)audit->damaged,
                       "wrong_entries", entries));
}

static void print_as_text(const Audit *audit) {
  print("%" PRIu64 " of %" PRIu64 " recorded units recounted", audit->checked, audit->recorded);
  if (!audit->unit_count) print(" (seed %" PRIu64 ")", audit->seed);
  print(": %zu wrong, %zu damaged\n", audit->wrong.count, audit->damaged);
}

// If a share S of the units is wrong, a sample of K misses them all with a chance of at most
// (1 - S)^K. This gives the share at which that is 5%.
static void note_what_the_sample_shows(const Audit *audit) {
  if (audit->unit_count || audit->shard.count > 1 || audit->checked >= audit->recorded ||
      audit->wrong.count || audit->outvoted)
    return;
  double share = -expm1(log(0.05) / (double)audit->sample);
  uint64_t most_wrong = (uint64_t)(share * (double)audit->recorded);
  note("with 95%% confidence, at most %" PRIu64 " of the %" PRIu64 " units are wrong (%.2g%%)",
       most_wrong, audit->recorded, 100 * share);
}

static void note_next_step(const Settings *settings, const Audit *audit, nq_status status) {
  if (audit->wrong.count && !settings->repair && audit->unit_count)
    note("add --repair to withdraw what is wrong, then resume");
  else if (audit->wrong.count && !settings->repair)
    note("add --repair --seed %" PRIu64 " to withdraw what is wrong, then resume", audit->seed);
  if (status == NQ_STOPPED && settings->record)
    note("%" PRIu64 " of %zu units are saved in %s; run the same command again to resume",
         audit->checked, audit->kept.count + audit->to_do.count, settings->record);
  else if (status == NQ_STOPPED)
    note("with --record FILE an audit can be resumed");
}

static ExitCode audit(Arguments *arguments) {
  Settings settings = {.seed = fresh_seed(), .shard = WHOLE_PLAN};
  parse_arguments(arguments, &settings);
  options_exclude(arguments, "unit", "sample");
  Audit findings = {.units = settings.units.at,
                    .unit_count = settings.units.count,
                    .sample = (uint64_t)settings.sample,
                    .seed = (uint64_t)settings.seed,
                    .seed_is_free = !option_given(arguments, "seed"),
                    .shard = settings.shard,
                    .repairs = settings.repair};
  Session session;
  session_start(&session, &settings.session, arguments);
  Records records;
  nq_status status =
      ask_audit(&session.context, operand_paths(arguments), settings.record, &records, &findings);
  session_check(&session, findings.has_findings ? NQ_OK : status);
  if (settings.json)
    print_as_json(&findings, &records);
  else
    print_as_text(&findings);
  print_flush();
  if (status == NQ_OK) note_what_the_sample_shows(&findings);
  note_next_step(&settings, &findings, status);
  bool faulty =
      findings.outvoted || (!settings.repair && (findings.wrong.count || findings.damaged));
  audit_release(&findings);
  records_release(&records);
  free(settings.units.at);
  if (!faulty || status != NQ_STOPPED) session_check(&session, status);
  return faulty ? EXIT_CHECK_FAILED : EXIT_DONE;
}

const Command audit_command = {
    .name = "audit",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "Recompute recorded units by other code, and compare",
    .details =
        "Every line's checksum is checked, and units on which the records disagree are "
        "added to the sample. The expected core time is said first. A damaged or wrong "
        "entry is exit status 1, unless --repair "
        "withdraws it. That withdraws both sides of a disagreement, unless a third run agrees with "
        "one. A run that has a value withdrawn becomes suspect, and all its units must be counted "
        "again, unless a later audit with --record agrees with that value. A repair only appends, "
        "so "
        "the history stays. A folder stands for its *.rec.",
    .examples = "nq-count audit q18.rec\n"
                "nq-count audit q18-*.rec --sample all --repair\n"
                "nq-count audit q26.rec --sample 1000 --seed 7 --shard 1/4 --record audit-1.rec\n",
    .groups = {{options, 0},
               {kernel_options, offsetof(Settings, session)},
               {session_options, offsetof(Settings, session)}},
    .run = audit,
};
