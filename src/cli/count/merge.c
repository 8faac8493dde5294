// nq-count merge: the total of a set of records, or what they lack.
#include <inttypes.h>

#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/record_options.h"

typedef struct {
  bool json, unique, check_symmetry;
  const char *output;
  SessionOptions session;
} Settings;

static const Option options[] = {
    {"output", "FILE", "Also write one record of all that they hold, finished or not", take_text,
     offsetof(Settings, output), .letter = 'o'},
    {"json", NULL, "Print a JSON object, with the seconds of all the runs added up", take_flag,
     .offset = offsetof(Settings, json)},
    {"unique", NULL, "Print the number of solutions up to rotation and reflection", take_flag,
     .offset = offsetof(Settings, unique)},
    {"check-symmetry", NULL,
     "Count the half-turn and quarter-turn symmetric solutions, and check that total + half + "
     "2 * quarter divides by 8",
     take_flag, .offset = offsetof(Settings, check_symmetry)},
    {0},
};

static void note_missing_shards(const MissingShards *missing) {
  enum { RANGE_NAME_SIZE = 36 };
  char names[MAX_RANGES_LISTED * RANGE_NAME_SIZE] = "", *end = names;
  for (size_t i = 0; i < missing->range_count && i < MAX_RANGES_LISTED; i++) {
    uint32_t first = missing->ranges[i].first, last = missing->ranges[i].last;
    end += sprintf(end, " %" PRIu32, first);
    if (last > first) end += sprintf(end, "-%" PRIu32, last);
    end += sprintf(end, "/%" PRIu32, missing->of);
  }
  note("%" PRIu32 " shard%s missing or unfinished:%s%s", missing->count,
       missing->count == 1 ? " is" : "s are", names,
       missing->range_count > MAX_RANGES_LISTED ? " ...; 'nq-count status' lists them all" : "");
}

// What holds whether or not there is a total.
static void note_coverage(const MergeAnswer *answer, const char *output) {
  const Coverage *coverage = &answer->coverage;
  if (answer->is_written)
    note("wrote %" PRIu64 " of %" PRIu64 " units to %s", coverage->done, coverage->size, output);
  if (answer->agreement.confirmed)
    note("%" PRIu64 " of %" PRIu64 " units are confirmed by two runs, %" PRIu64
         " of them by an audit and %" PRIu64 " on a second host",
         answer->agreement.confirmed, coverage->size, answer->agreement.audited,
         answer->agreement.elsewhere);
  if (answer->missing.of > 1) note_missing_shards(&answer->missing);
}

static ExitCode merge(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  Session session;
  session_start(&session, &settings.session, arguments);
  MergeQuestion question = {operand_paths(arguments), settings.output,
                            settings.unique ? COUNT_UNIQUE : COUNT_TOTAL, settings.check_symmetry};
  MergeAnswer answer;
  nq_status status = ask_merge(&session.context, &question, &answer);
  session_clear(&session);
  note_coverage(&answer, settings.output);
  const CountAnswer *count = &answer.count;
  check_count(&session, count, status);
  if (settings.check_symmetry)
    note("the symmetry check holds: %s + %s + 2 * %s = 8 * %s", decimal(count->total).text,
         decimal(count->symmetry.half_turn).text, decimal(count->symmetry.quarter_turn).text,
         decimal(count->symmetry.unique).text);
  else if (!settings.unique && answer.is_open && count->comparison == NOT_PUBLISHED)
    note("no total is published for size %d; --check-symmetry gives an independent check",
         count->n);
  ExitCode code = print_answer(NULL, count, &session.context.report, answer.agreement.confirmed,
                               settings.json ? PRINT_JSON : PRINT_COUNT);
  free(count->counts);
  return code;
}

const Command merge_command = {
    .name = "merge",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "Check records, and print their count if they cover all the work",
    .details = "A folder stands for its *.rec. Records may come in any order and may overlap: each "
               "unit counts once. Damage or a "
               "disagreement is exit status 1, a mix of problems 2, and a gap 3, with the missing "
               "shards named. A unit that only suspect runs have counted is missing. Units that "
               "two separate runs agree on are reported as confirmed. "
               "Threads only come into play for --unique and --check-symmetry.\n"
               "The file of -o keeps each run's units under its identifier, so it confirms what "
               "the records "
               "do, and no more. It replaces a record only if nothing is lost by that.",
    .examples = "nq-count merge q18-*.rec\n"
                "nq-count merge shards/*.rec -o q18.rec\n"
                "nq-count merge --check-symmetry --json q18.rec\n",
    .groups = {{options, 0}, {session_options, offsetof(Settings, session)}},
    .run = merge,
};
