// nq-count bench: this machine's score, and how it scales with threads.
#include <stdlib.h>

#include "api/checks.h"
#include "cli/count/answer.h"
#include "cli/count/bench_report.h"
#include "cli/count/commands.h"
#include "cli/count/count_options.h"
#include "cli/count/topology_report.h"
#include "machine/cpus.h"
#include "record/run_note.h"

enum { MAX_RUNS = 64, DEFAULT_SECONDS = 60 };

typedef struct {
  int at[MAX_RUNS], count;
} ThreadCounts;

typedef struct {
  ThreadCounts threads;
  double seconds;
  int n; // 0 for the score
  const Engine *engine;
  bool json, csv, compare;
  SessionOptions session;
} Settings;

static void take_thread_counts(const Option *option, const char *text, void *field) {
  ThreadCounts *counts = field;
  const char *at = text;
  bool fine = true;
  do {
    long long threads = 0;
    while (*at == ' ') at++;
    fine = counts->count < MAX_RUNS && scan_number(&at, &threads) && threads >= 1 &&
           threads <= NQ_MAX_THREADS;
    if (fine) counts->at[counts->count++] = (int)threads;
  } while (fine && *at++ == ',');
  if (!fine || at[-1]) reject_value(option, text, "up to 64 numbers from 1 to 4096, as in 1,2,4");
}

static const Option options[] = {
    {"threads", "T,T,...",
     "The thread counts to try. Default: one, all cores, all hardware threads, and a few between",
     take_thread_counts, offsetof(Settings, threads), .letter = 't'},
    {"size", "N", "Time one whole count of this size at each thread count, in place of the score",
     take_int, offsetof(Settings, n), 1, NQ_MAX_SIZE, .letter = 'n'},
    {"engine", ENGINE_CHOICES, "With -n, the way to count. Default: the fastest", take_engine,
     .offset = offsetof(Settings, engine)},
    {"seconds", "SECONDS",
     "The time for each thread count, repeats included. It also shows the score as time goes on. "
     "Default: a minute in all",
     take_seconds, .offset = offsetof(Settings, seconds)},
    {"json", NULL, "Print one JSON object", take_flag, .offset = offsetof(Settings, json)},
    {"csv", NULL, "Print a heading, and a line for each thread count", take_flag,
     .offset = offsetof(Settings, csv)},
    {"compare", NULL, "Measure nothing, and compare two files that were saved with --json",
     take_flag, .offset = offsetof(Settings, compare)},
    {0},
};

static json_t *describe_machine(Topology *topology, int n, Choice choice,
                                const MachineSettings *settings, const char *measures) {
  const char *model = topology_summary(topology).model;
  RunNote now;
  (void)run_note_begin(&now); // only its random identifier can fail
  return allocated(json_pack(
      "{ss ss ss so ss ss ss so ss ss s[]}", "host", now.host, "date", time_stamp(now.time).text,
      "cpu", model ? model : "unknown", "topology", topology_json(topology), "kernel",
      kernel_name_for(choice.engine, settings), "compiler", COMPILER, "version", NQ_VERSION,
      "workload", json_sprintf("N = %d on %s", n, choice.rules->name), "measures", measures, "unit",
      "million solutions a second", "runs"));
}

// Takes the run over. Its speed-up and efficiency are against one thread of the first run.
static void add_run(const Settings *settings, json_t *report, json_t *run, double against_first) {
  json_t *runs = json_object_get(report, "runs");
  json_array_append_new(runs, allocated(run));
  double speed_up = against_first * number_of(json_array_get(runs, 0), "threads");
  json_object_set_new(run, "speed_up", json_real(speed_up));
  json_object_set_new(run, "efficiency", json_real(speed_up / number_of(run, "threads")));
  if (!settings->json && !settings->csv) print_bench_run(report, run);
}

// ---- The score ----

typedef struct {
  const Context *context;
  json_t *scores;
  bool is_shown;
} Intervals;

static void add_interval(void *data, double seconds, double rate) {
  const Intervals *intervals = data;
  int threads = intervals->context->machine.threads;
  append_json(intervals->scores, json_pack("{sf sf}", "seconds", seconds, "score", rate / 1e6));
  double first = number_of(json_array_get(intervals->scores, 0), "score");
  if (intervals->is_shown)
    context_note(intervals->context, "%d thread%s, after %.0f s: score %.0f, %.0f%% of the first",
                 threads, plural(threads), seconds, rate / 1e6, 100 * rate / 1e6 / first);
}

static nq_status measure_scores(const Settings *settings, Session *session, json_t *report) {
  Context *context = &session->context;
  Intervals intervals = {context, .is_shown = settings->seconds > 0};
  double seconds =
      settings->seconds > 0 ? settings->seconds : (double)DEFAULT_SECONDS / settings->threads.count;
  json_object_set_new(report, "seconds", json_real(seconds));
  context->machine.bind = openmp_places_threads() ? NQ_BIND_NONE : NQ_BIND_THREADS;
  nq_status status = NQ_OK;
  Score first = {0}, score;
  for (int i = 0; i < settings->threads.count && status == NQ_OK; i++) {
    context->machine.threads = settings->threads.at[i];
    intervals.scores = allocated(json_array());
    status = ask_score(context, (Scoring){seconds, add_interval, &intervals}, &score);
    session_check(session, status == NQ_ERROR_CHECK ? status : NQ_OK);
    if (status == NQ_OK && i == 0) first = score;
    if (status == NQ_OK)
      add_run(settings, report,
              json_pack("{si sf sf sI sO}", "threads", score.threads, "score", score.rate / 1e6,
                        "spread", score.spread, "units_checked", (json_int_t)score.checked,
                        "over_time", intervals.scores),
              score.rate / first.rate);
    json_decref(intervals.scores);
  }
  return status;
}

// ---- Whole counts ----

static nq_status time_counts(const Settings *settings, Session *session, json_t *report) {
  double first_seconds = 0;
  uint128 first_total = 0;
  CountQuestion question = {.board.n = settings->n, .choice.engine = settings->engine};
  for (int i = 0; i < settings->threads.count; i++) {
    int threads = session->context.machine.threads = settings->threads.at[i];
    CountAnswer answer;
    nq_status status = ask_count(&session->context, &question, &answer);
    uint128 total = answer.total;
    double seconds = session->context.report.seconds;
    session_clear(session);
    if (status != NQ_OK) return status;
    if (i == 0) first_seconds = seconds, first_total = total;
    if (answer.comparison == NOT_AS_PUBLISHED) exit(EXIT_CHECK_FAILED);
    if (total != first_total)
      fail(EXIT_CHECK_FAILED, "with %d thread%s the total is %s, but it was %s at first", threads,
           plural(threads), decimal(total).text, decimal(first_total).text);
    json_object_set_new(report, "count", json_string(decimal(total).text));
    add_run(settings, report,
            json_pack("{si si sf sf}", "threads", threads, "threads_used",
                      session->context.report.threads, "seconds", seconds, "score",
                      (double)total / seconds / 1e6),
            first_seconds / seconds);
  }
  return NQ_OK;
}

// A run that is stopped still reports the thread counts that it has finished.
static ExitCode run_bench(Settings *settings, const Arguments *arguments) {
  Topology *topology = required_topology();
  CpuLimits limits = cpu_limits();
  if (!settings->threads.count)
    settings->threads.count = default_thread_counts(topology_summary(topology),
                                                    cpus_usable(&limits), settings->threads.at);
  Session session;
  session_start(&session, &settings->session, arguments);
  Problem open = problem_open_board(settings->n ? settings->n : SCORED_SIZE);
  Choice choice = choice_for((Choice){.engine = settings->engine}, &open);
  session_check(&session, check_machine(&session.context));
  json_t *report = describe_machine(topology, open.n, choice, &session.context.machine,
                                    settings->n ? WHOLE_COUNTS : THROUGHPUT);
  if (!settings->json && !settings->csv) print_bench_heading(report);
  nq_status status = (settings->n ? time_counts : measure_scores)(settings, &session, report);
  if (settings->csv) print_bench_csv(report);
  if (settings->json) print_json(json_incref(report));
  json_decref(report);
  topology_free(topology);
  session_check(&session, status);
  return EXIT_DONE;
}

static ExitCode bench(Arguments *arguments) {
  static const char *const not_with_compare[] = {"threads", "seconds", "json",
                                                 "csv",     "kernel",  "size"};
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  options_exclude(arguments, "json", "csv");
  options_exclude(arguments, "size", "seconds");
  option_needs(arguments, "engine", "size");
  for (size_t i = 0; i < sizeof not_with_compare / sizeof *not_with_compare; i++)
    options_exclude(arguments, "compare", not_with_compare[i]);
  if (settings.compare && arguments->operand_count != 2)
    fail(EXIT_USAGE, "--compare takes two files, each saved from 'nq-count bench --json'");
  if (!settings.compare && arguments->operand_count)
    fail(EXIT_USAGE, "unexpected '%s': a size goes with -n, and files go with --compare",
         arguments->operands[0]);
  if (!settings.compare) return run_bench(&settings, arguments);
  compare_bench_files(arguments->operands[0], arguments->operands[1]);
  return EXIT_DONE;
}

const Command bench_command = {
    .name = "bench",
    .operands = "[FILE FILE]",
    .max_operands = 2,
    .summary = "Score this machine, and show how it scales with threads",
    .details =
        "The score measures throughput: millions of solutions a second, while the threads count "
        "the units of N = 18 over and over. It is the median of five repeats, and the spread is "
        "their range. Threads are pinned, each to a core of its own while any is left.\n"
        "With -n, each row is one whole count as a user would run it, so it shows how that size "
        "scales. Speed-up and efficiency are against one thread of the first row.\n"
        "Every result is checked, so a long run also tests the machine's stability. A wrong "
        "one is exit status 1, and names its CPU.",
    .examples = "nq-count bench\n"
                "nq-count bench -n 19\n"
                "nq-count bench -t 16 --seconds 3600\n"
                "nq-count bench -t 1,2 --seconds 5 --json\n"
                "nq-count bench --compare old.json new.json\n",
    .groups = {{options, 0}, {kernel_options, offsetof(Settings, session)}},
    .run = bench,
};
