// nq-count bench: this machine's score, how it scales with threads, and whether it is sound.
#include "cli/count/bench.h"

#include "api/checks.h"
#include "cli/count/bench_compare.h"
#include "cli/count/bench_report.h"
#include "cli/count/commands.h"
#include "cli/count/count_options.h"
#include "cli/count/topology_report.h"
#include "machine/cpus.h"
#include "record/run_note.h"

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
     "The thread counts to try. Default: one, all cores, all hardware threads, and a few between. "
     "--stress takes one count, and by default has a thread for each CPU",
     take_thread_counts, offsetof(BenchSettings, threads), .letter = 't'},
    {"size", "N", "Time whole counts of this size at each thread count, in place of the score",
     take_int, offsetof(BenchSettings, n), 1, NQ_MAX_SIZE, .letter = 'n'},
    {"repeat", "K",
     "With -n, take the median of K counts. Default: 5, or fewer if a count takes over 2 s",
     take_int, offsetof(BenchSettings, repeats), 1, MAX_REPEATS, .letter = 0},
    {"engine", ENGINE_CHOICES, "With -n, the way to count. Default: the fastest", take_engine,
     .offset = offsetof(BenchSettings, engine)},
    {"stress", NULL,
     "In place of the score, load the machine as a long count does, and count each unit on two "
     "CPUs",
     take_flag, .offset = offsetof(BenchSettings, stress)},
    {"memory", "SIZE",
     "With --stress, the most memory to use, as in 512M or 8G. Default: as for a count", take_bytes,
     .offset = offsetof(BenchSettings, session.machine.memory.requested)},
    {"seconds", "SECONDS",
     "The time for each thread count, repeats included. It also shows the score as time goes on. "
     "Default: a minute in all, or an hour for --stress",
     take_seconds, .offset = offsetof(BenchSettings, seconds)},
    {"json", NULL, "Print one JSON object", take_flag, .offset = offsetof(BenchSettings, json)},
    {"csv", NULL, "Print a heading, and a line for each thread count", take_flag,
     .offset = offsetof(BenchSettings, csv)},
    {"compare", NULL, "Measure nothing, and compare two files that were saved with --json",
     take_flag, .offset = offsetof(BenchSettings, compare)},
    {0},
};

void begin_report(Bench *bench, const char *kind, int n, Choice choice) {
  const char *model = topology_summary(bench->topology).model;
  RunNote now;
  (void)run_note_begin(&now); // only its random identifier can fail
  bench->report = allocated(
      json_pack("{ss ss ss so ss ss ss so ss}", "host", now.host, "date", time_stamp(now.time).text,
                "cpu", model ? model : "unknown", "topology", topology_json(bench->topology),
                "kernel", kernel_name_for(choice.engine, &bench->session.context.machine),
                "compiler", COMPILER, "version", NQ_VERSION, "workload",
                json_sprintf("N = %d on %s", n, choice.rules->name), "measures", kind));
  if (prints_text(bench->settings)) print_bench_heading(bench->report);
}

// Only a run that came to its end, and checked something, can pass.
static void add_verdict(json_t *report, const Findings *findings, nq_status status) {
  const char *verdict = status == NQ_ERROR_CHECK ? FAILED : status == NQ_OK ? PASSED : INCOMPLETE;
  add_fields(report, json_pack("{ss sI sI so*}", "verdict", verdict, "checked",
                               (json_int_t)findings->checked, "wrong", (json_int_t)findings->wrong,
                               "wrong_cpu",
                               findings->has_culprit ? json_integer(findings->culprit) : NULL));
}

static void end_report(Bench *bench, nq_status status) {
  const BenchSettings *settings = bench->settings;
  add_verdict(bench->report, &bench->findings, status);
  if (settings->json)
    print_json(json_incref(bench->report));
  else if (settings->csv)
    print_bench_csv(bench->report);
  else
    print_bench_ending(bench->report);
  print_flush();
}

static void choose_thread_counts(BenchSettings *settings, Topology *topology) {
  ThreadCounts *threads = &settings->threads;
  CpuLimits limits = cpu_limits();
  int cpus = cpus_usable(&limits), most = 0;
  if (!threads->count) {
    threads->count = default_thread_counts(topology_summary(topology), cpus, threads->at);
    if (settings->stress) *threads = (ThreadCounts){{threads->at[threads->count - 1]}, 1};
  }
  for (int i = 0; i < threads->count; i++) most = threads->at[i] > most ? threads->at[i] : most;
  if (most > cpus)
    note("warning: %d threads are more than the %d CPU%s that this process may use, so they will "
         "take turns",
         most, cpus, plural(cpus));
}

// However a run ends, it reports what it has done.
static ExitCode run_bench(BenchSettings *settings, const Arguments *arguments) {
  Bench bench = {.settings = settings};
  Session *session = &bench.session;
  session_start(session, &settings->session, arguments);
  session_check(session, check_machine(&session->context));
  bench.topology = required_topology();
  choose_thread_counts(settings, bench.topology);
  nq_status status = settings->stress ? stress_machine(&bench)
                     : settings->n    ? time_counts(&bench)
                                      : measure_scores(&bench);
  session_clear(session);
  if (status == NQ_OK && !bench.findings.checked)
    status = failure(&session->context, NQ_INCOMPLETE, "there was nothing to check the count with");
  // A refusal at the start leaves nothing to report.
  bool was_refused = status > NQ_STOPPED && status != NQ_INCOMPLETE && status != NQ_ERROR_CHECK &&
                     !bench.findings.checked;
  if (bench.report && !was_refused) end_report(&bench, status);
  json_decref(bench.report);
  topology_free(bench.topology);
  session_check(session, status);
  return EXIT_DONE;
}

static void check_options(const BenchSettings *settings, const Arguments *arguments) {
  static const char *const not_with_compare[] = {"threads", "seconds", "json",  "csv",
                                                 "kernel",  "size",    "stress"};
  options_exclude(arguments, "json", "csv");
  options_exclude(arguments, "size", "seconds");
  options_exclude(arguments, "size", "stress");
  option_needs(arguments, "engine", "size");
  option_needs(arguments, "repeat", "size");
  option_needs(arguments, "memory", "stress");
  for (size_t i = 0; i < sizeof not_with_compare / sizeof *not_with_compare; i++)
    options_exclude(arguments, "compare", not_with_compare[i]);
  if (settings->stress && settings->threads.count > 1)
    fail(EXIT_USAGE, "--stress takes one number of threads, not a list");
  if (settings->compare && arguments->operand_count != 2)
    fail(EXIT_USAGE, "--compare takes two files, each saved from 'nq-count bench --json'");
  if (!settings->compare && arguments->operand_count)
    fail(EXIT_USAGE, "unexpected '%s': a size goes with -n, and files go with --compare",
         arguments->operands[0]);
}

static ExitCode bench(Arguments *arguments) {
  BenchSettings settings = {0};
  parse_arguments(arguments, &settings);
  check_options(&settings, arguments);
  if (!settings.compare) return run_bench(&settings, arguments);
  compare_bench_files(arguments->operands[0], arguments->operands[1]);
  return EXIT_DONE;
}

const Command bench_command = {
    .name = "bench",
    .operands = "[FILE FILE]",
    .max_operands = 2,
    .summary = "Score this machine, show how it scales with threads, or stress it",
    .details =
        "The score measures throughput: millions of solutions a second, while the threads count "
        "the units of N = 18 over and over. It is the median of five repeats, and the spread is "
        "their range. Threads are pinned, each to a core of its own while any is left, and the "
        "slowest and the fastest CPU are named.\n"
        "With -n, each row times whole counts as a user would run them, so it shows how that size "
        "scales. Speed-up and efficiency are against one thread of the first row.\n"
        "--stress qualifies a machine for long counts. It counts random units of a large board, in "
        "the memory that a count would take, each on two CPUs.\n"
        "Every run checks its results, and ends with a verdict. A wrong result is exit status 1, "
        "and its CPU is named. A run that is stopped reports what it has done, with exit status 3.",
    .examples = "nq-count bench\n"
                "nq-count bench -n 19\n"
                "nq-count bench --stress --seconds 12h\n"
                "nq-count bench -t 1,2 --seconds 5 --json\n"
                "nq-count bench --compare old.json new.json\n",
    .groups = {{options, 0}, {kernel_options, offsetof(BenchSettings, session)}},
    .run = bench,
};
