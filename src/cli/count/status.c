// nq-count status: how a campaign stands.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/record_options.h"

// With more shards than this, the table has only those that are neither finished nor yet to begin.
enum { MAX_ROWS = 20, MAX_RANGES = 8 };

typedef struct {
  bool json;
  double stalled_after;
} Settings;

static const Option options[] = {
    {"json", NULL, "Print a JSON object, with every shard", take_flag,
     .offset = offsetof(Settings, json)},
    {"stalled-after", "SECONDS",
     "Call a shard stalled after that long a silence, as for copies that are fetched now and then. "
     "Default: ten times as long as its units take, or as it waits between notes if that is longer",
     take_seconds, .offset = offsetof(Settings, stalled_after)},
    {0},
};

static const char *const state_names[SHARD_STATES] = {"finished", "running", "stopped", "stalled",
                                                      "not begun"};

// ---- JSON ----

static json_t *shard_json(const Campaign *campaign, uint32_t index) {
  const ShardStanding *shard = &campaign->shards[index];
  const RunNote *run = shard->run;
  return json_pack("{so ss sI sI sf ss? ss?}", "shard",
                   json_sprintf("%" PRIu32 "/%" PRIu32, index + 1, campaign->shard_count), "state",
                   state_names[shard->state], "units", (json_int_t)shard->units, "done",
                   (json_int_t)shard->done, "share", shard->share, "host", run ? run->host : NULL,
                   "last_activity", run ? time_stamp(run->active).text : NULL);
}

static void print_as_json(const Records *records, const Campaign *campaign) {
  json_t *shards = allocated(json_array());
  for (uint32_t index = 0; index < campaign->shard_count; index++)
    append_json(shards, shard_json(campaign, index));
  const Agreement *agreement = &campaign->agreement;
  double left = core_seconds_left(&campaign->pace);
  print_json(
      json_pack("{si ss* ss sI sI sf sI sI sI sI sI sf so so}", "n", records->plan.problem.n, "by",
                kind_word(records->ledger.header.kind), "plan", records->plan.rules->name, "units",
                (json_int_t)records->plan.units, "done", (json_int_t)campaign->pace.done, "share",
                campaign->pace.share, "confirmed", (json_int_t)agreement->confirmed, "audited",
                (json_int_t)agreement->audited, "disputed", (json_int_t)agreement->disputed,
                "damaged", (json_int_t)records->ledger.damage.count, "runs",
                (json_int_t)records->ledger.runs.count, "core_seconds", campaign->core_seconds,
                "core_seconds_left", left < 0 ? json_null() : json_real(left), "shards", shards));
}

// ---- Text ----

static void print_summary(const Records *records, const Campaign *campaign) {
  const Agreement *agreement = &campaign->agreement;
  print("problem    %s\n", header_name(&records->ledger.header).text);
  print("done       %s by cost; %" PRIu64 " of %" PRIu64 " units\n",
        percentage(campaign->pace.share).text, campaign->pace.done, records->plan.units);
  print("confirmed  %" PRIu64 " units, %" PRIu64 " of them by an audit\n", agreement->confirmed,
        agreement->audited);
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

static void print_not_begun(const Campaign *campaign) {
  const ShardStanding *shards = campaign->shards;
  print("not begun ");
  int ranges = 0;
  for (uint32_t first = 0, end; first < campaign->shard_count; first = end + 1) {
    for (end = first; end < campaign->shard_count && shards[end].state == NQ_SHARD_NOT_BEGUN;)
      end++;
    if (end == first) continue;
    print("%s", ranges ? "," : " ");
    if (++ranges > MAX_RANGES) break;
    print("%" PRIu32, first + 1);
    if (end > first + 1) print("-%" PRIu32, end);
  }
  print("%s\n", ranges > MAX_RANGES ? "..." : "");
}

static void print_row(const Campaign *campaign, uint32_t index) {
  const ShardStanding *shard = &campaign->shards[index];
  char name[24];
  snprintf(name, sizeof name, "%" PRIu32 "/%" PRIu32, index + 1, campaign->shard_count);
  print("%-12s %-9s %6.1f%%", name, state_names[shard->state], percent(shard->share));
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
  print("\n%-12s %-9s %7s  %-14s %s\n", "shard", "state", "done", "last activity", "host");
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

static void print_as_text(const Records *records, const Campaign *campaign) {
  print_summary(records, campaign);
  if (campaign->shard_count <= MAX_ROWS) {
    print_heading();
    for (uint32_t index = 0; index < campaign->shard_count; index++) print_row(campaign, index);
    return;
  }
  if (campaign->in_state[NQ_SHARD_NOT_BEGUN]) print_not_begun(campaign);
  print_unsettled_shards(campaign);
}

static ExitCode status(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  Context context = program_context(NULL, NULL);
  Records records;
  Campaign campaign = {.stalled_after = settings.stalled_after};
  check_answer(&context, ask_status(&context, operand_paths(arguments), true, &records, &campaign));
  (settings.json ? print_as_json : print_as_text)(&records, &campaign);
  print_flush();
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
        "has the stalled ones first, and leaves out the finished ones.\n"
        "The exit status is 0 whether the count is finished or not, and 1 if a line is "
        "damaged or two disagree. A folder stands for its *.rec. A file that is no record is named "
        "and left out, and the exit status is then 2.",
    .examples = "nq-count status q26-*.rec\n"
                "nq-count status copies/*.rec --stalled-after 7200 --json\n",
    .groups = {{options, 0}},
    .run = status,
};
