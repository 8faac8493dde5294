// nq-count estimate: the time and memory that a count would take here.
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "cli/common/signals.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/count_options.h"

typedef struct {
  CountOptions counting;
  bool by_column, by_square;
  double sample_seconds;
  long long seed;
} Settings;

static const Option options[] = {
    {"by-column", NULL, "Estimate the count that --by-column makes", take_flag,
     .offset = offsetof(Settings, by_column)},
    {"by-square", NULL, "Estimate the count that --by-square makes", take_flag,
     .offset = offsetof(Settings, by_square)},
    {"sample-time", "SECONDS",
     "Start sampled units for that long. Default: 10, or up to 60 while fewer than 30 have "
     "started, "
     "and in any case until 6 have",
     take_seconds, .offset = offsetof(Settings, sample_seconds)},
    {"seed", "S", "Pick the units by this seed. Default: 0", take_long, offsetof(Settings, seed), 0,
     .max = LLONG_MAX},
    {0},
};

static void print_as_json(int n, const nq_cost *cost, const nq_report *report) {
  json_t *margin = isfinite(cost->margin) ? json_real(cost->margin) : json_null();
  print_json(json_pack("{si sf sf so sI sI sI ss ss si}", "n", n, "seconds", cost->seconds,
                       "core_seconds", cost->core_seconds, "margin", margin, "memory_bytes",
                       (json_int_t)cost->memory, "units", (json_int_t)cost->units, "sampled",
                       (json_int_t)cost->sampled, "engine", report->engine, "kernel",
                       report->kernel, "threads", cost->threads));
}

static void print_as_text(int n, const nq_cost *cost, const nq_report *report) {
  print("size       %d, engine %s, kernel %s\n", n, report->engine, report->kernel);
  print("time       %s", duration(cost->seconds).text);
  if (cost->margin < 1) print(" +/- %.0f%%", cost->margin * 100);
  print(" on %d thread%s%s\n", cost->threads, plural(cost->threads),
        cost->margin < 1 ? "" : ", but the sample is too small to say how far off that is");
  print("core time  %s\n", duration(cost->core_seconds).text);
  print("memory     %zu MiB\n", (cost->memory + MEBIBYTE - 1) / MEBIBYTE);
  print("sample     %" PRIu64 " of %" PRIu64 " units\n", cost->sampled, cost->units);
}

static void estimate_size(Settings *settings, Session *session, int n) {
  Position board = requested_position(&settings->counting.problem, n);
  note_clash(&board);
  CountQuestion question = count_question(&settings->counting, &board);
  if (settings->by_column) question.kind = COUNT_BY_COLUMN;
  if (settings->by_square) question.kind = COUNT_BY_SQUARE;
  Sampling sampling = {settings->sample_seconds, fmax(session->deadline - wall_seconds(), 1e-3),
                       (uint64_t)settings->seed};
  nq_cost cost;
  nq_status status = ask_estimate(&session->context, &question, sampling, &cost);
  position_free(&board);
  session_check(session, status == NQ_STOPPED ? NQ_OK : status);
  if (status == NQ_STOPPED && cost.core_seconds == 0)
    fail(EXIT_INCOMPLETE, "stopped by %s before %s; an estimate needs longer", stop_cause(session),
         cost.sampled ? "every column was sampled" : "any unit was finished");
  if (status == NQ_STOPPED)
    note("stopped by %s; the units then in progress are left out, which may make this low",
         stop_cause(session));
  (settings->counting.json ? print_as_json : print_as_text)(n, &cost, &session->context.report);
  print_flush();
  if (stop_signal()) exit(EXIT_INCOMPLETE);
}

static ExitCode estimate(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  options_exclude(arguments, "by-column", "by-square");
  SizeRange sizes = count_sizes(&settings.counting, arguments, NQ_MAX_CONSTRAINED_SIZE);
  Session session;
  session_start(&session, &settings.counting.session, arguments);
  for (int n = sizes.first; n <= sizes.last; n++) estimate_size(&settings, &session, n);
  problem_options_free(&settings.counting.problem);
  return EXIT_DONE;
}

const Command estimate_command = {
    .name = "estimate",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Predict the time and memory that a count would take here",
    .details =
        "Counts a seeded random sample of the real units, picked in proportion to their predicted "
        "cost. The margin is a 95% confidence interval, and allows for a shared machine's changes "
        "of "
        "speed. If --time-limit ends the sample, the units finished by then give the estimate.\n"
        "This is about the cost of counting. For the number of solutions itself, where that cost "
        "is too high, use 'nq-count approximate'.",
    .examples = "nq-count estimate -n 24\n"
                "nq-count estimate -n 23 --by-square\n"
                "nq-count estimate -n 26 -t 2 --json\n",
    .groups = {COUNT_GROUPS, {options, 0}},
    .run = estimate,
};
