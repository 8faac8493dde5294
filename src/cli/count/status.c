// nq-count status: how a campaign stands.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/record_options.h"
#include "record/suspects.h"

// With more shards than this, the table has only those that are neither finished nor yet to begin.
enum { MAX_ROWS = 20 };

typedef struct {
  bool json;
  double stalled_after;
  int shards_per_task;
} Settings;

static const Option options[] = {
    {"json", NULL, "Print a JSON object, with every shard", take_flag,
     .offset = offsetof(Settings, json)},
    {"stalled-after", "SECONDS",
     "Call a shard stalled after that long a silence, as for copies that are fetched now and then. "
     "Default: ten times as long as its units take, or as it waits between notes if that is longer",
     take_seconds, .offset = offsetof(Settings, stalled_after)},
    {"shards-per-task", "K",
     "Give the ranges for sbatch --array as tasks of K shards each, as the Slurm script counts "
     "them "
     "with SHARDS_PER_TASK=K. Default: 1",
     take_int, offsetof(Settings, shards_per_task), 1, .max = CAMPAIGN_MAX_SHARDS},
    {0},
};

static const char *const state_names[SHARD_STATES] = {"finished", "running", "stopped", "stalled",
                                                      "not begun"};

// ---- Ranges for sbatch --array ----

typedef bool ShardTest(const ShardStanding *shard);

static bool is_unfinished(const ShardStanding *shard) { return shard->done < shard->units; }
static bool is_unconfirmed(const ShardStanding *shard) { return shard->confirmed < shard->units; }

// Tasks count from 1, and one past the last has no shards.
static bool task_has(const Campaign *campaign, uint32_t task, uint32_t per_task, ShardTest *test) {
  for (uint32_t index = (task - 1) * per_task;
       index < task * per_task && index < campaign->shard_count; index++)
    if (test(&campaign->shards[index])) return true;
  return false;
}

// Lists the tasks with a shard that passes the test, as "3,7-9". The caller frees the text.
static char *task_ranges(const Campaign *campaign, int shards_per_task, ShardTest *test) {
  uint32_t per_task = (uint32_t)shards_per_task;
  char *text;
  size_t length;
  FILE *stream = allocated(open_memstream(&text, &length));
  for (uint32_t task = 1; (task - 1) * per_task < campaign->shard_count; task++) {
    if (!task_has(campaign, task, per_task, test)) continue;
    uint32_t first = task;
    while (task_has(campaign, task + 1, per_task, test)) task++;
    fprintf(stream, "%s%" PRIu32, ftell(stream) ? "," : "", first);
    if (task > first) fprintf(stream, "-%" PRIu32, task);
  }
  return allocated(fclose(stream) == 0 ? text : NULL);
}

typedef struct {
  char *unfinished, *unconfirmed;
} Ranges;

// ---- JSON ----

static json_t *shard_json(const Campaign *campaign, uint32_t index) {
  const ShardStanding *shard = &campaign->shards[index];
  const RunNote *run = shard->run;
  return json_pack("{so ss sI sI sI sf ss? ss?}", "shard",
                   json_sprintf("%" PRIu32 "/%" PRIu32, index + 1, campaign->shard_count), "state",
                   state_names[shard->state], "units", (json_int_t)shard->units, "done",
                   (json_int_t)shard->done, "confirmed", (json_int_t)shard->confirmed, "share",
                   shard->share, "host", run ? run->host : NULL, "last_activity",
                   run ? time_stamp(run->active).text : NULL);
}

static void print_as_json(const Records *records, const Campaign *campaign, Ranges ranges) {
  json_t *shards = allocated(json_array());
  for (uint32_t index = 0; index < campaign->shard_count; index++)
    append_json(shards, shard_json(campaign, index));
  const Agreement *agreement = &campaign->agreement;
  double left = core_seconds_left(&campaign->pace);
  print_json(json_pack(
      "{si ss* ss sI sI sf sI sI sI sI sI sI sI sf so ss ss so}", "n", records->plan.problem.n,
      "by", kind_word(records->ledger.header.kind), "plan", records->plan.rules->name, "units",
      (json_int_t)records->plan.units, "done", (json_int_t)campaign->pace.done, "share",
      campaign->pace.share, "confirmed", (json_int_t)agreement->confirmed, "confirmed_elsewhere",
      (json_int_t)agreement->elsewhere, "audited", (json_int_t)agreement->audited, "suspect",
      (json_int_t)campaign->suspect, "disputed", (json_int_t)agreement->disputed, "damaged",
      (json_int_t)records->ledger.damage.count, "runs", (json_int_t)records->ledger.runs.count,
      "core_seconds", campaign->core_seconds, "core_seconds_left",
      left < 0 ? json_null() : json_real(left), "unfinished", ranges.unfinished, "unconfirmed",
      ranges.unconfirmed, "shards", shards));
}

// ---- Text ----

static void print_summary(const Records *records, const Campaign *campaign) {
  const Agreement *agreement = &campaign->agreement;
  print("problem    %s\n", header_name(&records->ledger.header).text);
  print("done       %s by cost; %" PRIu64 " of %" PRIu64 " units\n",
        percentage(campaign->pace.share).text, campaign->pace.done, records->plan.units);
  print("confirmed  %" PRIu64 " units, %" PRIu64 " of them by an audit and %" PRIu64
        " on a second host\n",
        agreement->confirmed, agreement->audited, agreement->elsewhere);
  if (campaign->suspect)
    print("suspect    %" PRIu64 " units, to be counted again\n", campaign->suspect);
  if (agreement->disputed || records->ledger.damage.count)
    print("faults     %" PRIu64 " units disputed, %zu lines damaged\n", agreement->disputed,
          records->ledger.damage.count);
  double left = core_seconds_left(&campaign->pace);
  print("core time  %s spent", duration(campaign->core_seconds).text);
  if (left > 0) print(", about %s left", duration(left).text);
  if (left > 0 && campaign->cores_at_work > 0)
    print(": %s on the %.1f cores at work", duration(left / campaign->cores_at_work).text,
          campaign->cores_at_work);
  print("\nshards     %" PRIu32, campaign->shard_count);
  const char *separator = ":";
  for (int state = 0; state < SHARD_STATES; state++) {
    if (!campaign->in_state[state]) continue;
    print("%s %" PRIu32 " %s", separator, campaign->in_state[state], state_names[state]);
    separator = ",";
  }
  print("\n");
}

static void print_row(const Campaign *campaign, uint32_t index) {
  const ShardStanding *shard = &campaign->shards[index];
  char name[24];
  snprintf(name, sizeof name, "%" PRIu32 "/%" PRIu32, index + 1, campaign->shard_count);
  double confirmed = shard->units ? (double)shard->confirmed / (double)shard->units : 1;
  print("%-12s %-9s %6.1f%% %9.1f%%", name, state_names[shard->state], percent(shard->share),
        percent(confirmed));
  if (shard->run) {
    char ago[48];
    double silence = fmax(difftime(campaign->now, shard->run->active), 0);
    if (silence < 120)
      snprintf(ago, sizeof ago, "%.0f s ago", silence);
    else
      snprintf(ago, sizeof ago, "%s ago", duration(silence).text);
    print("  %-14s %s", ago, shard->run->host);
  }
  print("\n");
}

static void print_heading(void) {
  print("\n%-12s %-9s %7s %10s  %-14s %s\n", "shard", "state", "done", "confirmed", "last activity",
        "host");
}

static void print_unsettled_shards(const Campaign *campaign) {
  uint32_t rows = 0;
  for (nq_shard_state state = NQ_SHARD_STALLED; state >= NQ_SHARD_RUNNING; state--)
    for (uint32_t index = 0; index < campaign->shard_count; index++) {
      if (campaign->shards[index].state != state) continue;
      if (!rows) print_heading();
      if (rows++ < MAX_ROWS) print_row(campaign, index);
    }
  if (rows > MAX_ROWS) print("and %" PRIu32 " more; --json has every shard\n", rows - MAX_ROWS);
}

static void print_as_text(const Records *records, const Campaign *campaign, Ranges ranges) {
  print_summary(records, campaign);
  if (*ranges.unfinished || *ranges.unconfirmed) print("\n");
  if (*ranges.unfinished) print("unfinished   %s\n", ranges.unfinished);
  if (*ranges.unconfirmed) print("unconfirmed  %s\n", ranges.unconfirmed);
  if (campaign->shard_count <= MAX_ROWS) {
    print_heading();
    for (uint32_t index = 0; index < campaign->shard_count; index++) print_row(campaign, index);
    return;
  }
  print_unsettled_shards(campaign);
}

static ExitCode status(Arguments *arguments) {
  Settings settings = {.shards_per_task = 1};
  parse_arguments(arguments, &settings);
  Context context = program_context(NULL, NULL);
  Records records;
  Campaign campaign = {.stalled_after = settings.stalled_after};
  check_answer(&context, ask_status(&context, operand_paths(arguments), true, &records, &campaign));
  Ranges ranges = {task_ranges(&campaign, settings.shards_per_task, is_unfinished),
                   task_ranges(&campaign, settings.shards_per_task, is_unconfirmed)};
  (settings.json ? print_as_json : print_as_text)(&records, &campaign, ranges);
  print_flush();
  free(ranges.unfinished);
  free(ranges.unconfirmed);
  if (note_costly_suspects(&records) != NQ_OK) fail(EXIT_SYSTEM, "out of memory");
  nq_status soundness = records_check_sound(&records);
  ExitCode code = records.passed_over ? EXIT_USAGE : EXIT_DONE;
  if (soundness != NQ_OK) fail(code ? code : EXIT_CHECK_FAILED, "%s", context.cause.text);
  free(campaign.shards);
  records_release(&records);
  return code;
}

const Command status_command = {
    .name = "status",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "Show how a count in records stands: its progress, core time and shards",
    .details =
        "A unit is confirmed when two separate runs computed it and agree. A shard is "
        "finished, running, stopped, stalled or not begun. Of more than 20 shards, the table "
        "has the stalled ones first, and leaves out the finished ones. The lines 'unfinished' and "
        "'unconfirmed' list the shards that lack a first or a second pass, as ranges that sbatch "
        "--array takes.\n"
        "The exit status is 0 whether the count is finished or not, and 1 if a line is "
        "damaged or two disagree. A folder stands for its *.rec. A file that is no record, or is "
        "of "
        "another count than most of them, is named and left out, and the exit status is then 2.",
    .examples = "nq-count status q26-*.rec\n"
                "nq-count status copies/*.rec --stalled-after 7200 --json\n",
    .groups = {{options, 0}},
    .run = status,
};
