// nq-bench: the list of cases. It takes Google Benchmark's options, after an optional --long.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cases.h"
#include "cli/common/options.h"
#include "count/score.h"
#include "machine/cpus.h"

#ifndef NQ_COMMIT
#define NQ_COMMIT "unknown"
#endif

enum { MAX_CASES = 128 };

__attribute__((format(printf, 4, 5))) static void add(BenchCase *run, Setting setting, bool once,
                                                      const char *format, ...) {
  static Setting settings[MAX_CASES];
  static int count;
  char name[80];
  va_list values;
  va_start(values, format);
  vsnprintf(name, sizeof name, format, values);
  va_end(values);
  settings[count] = setting;
  bench_add(name, run, &settings[count++], once);
}

static void add_kernels(void) {
  for (int i = 0; i < KERNEL_COUNT; i++) {
    MachineSettings machine = {.kernel = kernel_at(i), .threads = 1};
    if (!kernel_runs_here(machine.kernel)) continue;
    const char *name = machine.kernel->name;
    add(time_frontier, (Setting){.n = 13, .machine = machine}, false, "kernel/frontier/%s", name);
    add(time_forward_search, (Setting){.n = 13, .machine = machine}, false, "kernel/forward/%s",
        name);
    add(time_sliced_tally, (Setting){.n = 19, .machine = machine}, false, "kernel/sliced/%s", name);
    add(time_count, (Setting){18, &split_engine, .machine = machine}, false, "kernel/split-18/%s",
        name);
  }
}

static void add_engines(void) {
  static const struct {
    const Engine *engine;
    int from, to;
  } ranges[] = {{&split_engine, 12, 20},
                {&backtrack_engine, 12, 16},
                {&constrained_engine, 12, 14},
                {&reference_engine, 10, 12}};
  for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
    for (int n = ranges[i].from; n <= ranges[i].to; n++)
      add(time_count, (Setting){n, ranges[i].engine, .machine = {.threads = 1}}, false,
          "engine/%s/%d", ranges[i].engine->name, n);
  for (int n = 12; n <= 16; n++)
    add(time_textbook, (Setting){n, .mirrored = true}, false, "engine/textbook/%d", n);
  add(time_textbook, (Setting){.n = 15}, false, "textbook-no-mirror/15");
}

// The size is in the name, so a name means one workload.
static void add_threads(TopologySummary machine, int cpus, int n) {
  static const char *const binds[] = {
      [NQ_BIND_NONE] = "none", [NQ_BIND_CORES] = "cores", [NQ_BIND_THREADS] = "threads"};
  int counts[MAX_THREAD_COUNTS], count = default_thread_counts(machine, cpus, counts);
  for (nq_bind bind = NQ_BIND_NONE; bind <= NQ_BIND_THREADS; bind++)
    for (int i = 0; i < count; i++)
      add(time_count, (Setting){n, &split_engine, .machine = {.threads = counts[i], .bind = bind}},
          n > 20, "threads/%d/%s/%d", n, binds[bind], counts[i]);
}

static void add_jobs(void) {
  add(time_by_square, (Setting){.n = 17}, false, "job/by-square/17");
  add(time_count, (Setting){17, &split_engine, .machine.threads = 1, .recount = true}, false,
      "job/recount/17");
  add(time_approximation, (Setting){27, .amount = 64}, false, "job/approximate/27");
  add(time_solve, (Setting){.n = 1000000}, false, "job/solve/1000000");
  add(time_sample, (Setting){24, .amount = 200}, false, "job/sample/24");
  add(time_listing, (Setting){.n = 13}, false, "job/list/13");
  add(time_completion, (Setting){1000, .amount = 20}, false, "job/complete/1000");
  add(time_small_call, (Setting){.n = 8}, false, "call/count/8");
  add(time_small_call, (Setting){12, .amount = 3}, false, "call/complete/12");
}

static void add_usual_cases(TopologySummary machine, int cpus) {
  add_kernels();
  add_engines();
  add_jobs();
  add_threads(machine, cpus, 19);
  add(time_sampled_units, (Setting){24, .amount = 3}, true, "sampled/24");
  add(time_sampled_units, (Setting){28, .amount = 1}, true, "sampled/28");
}

static void describe(TopologySummary machine, int cpus) {
  char threads[16];
  snprintf(threads, sizeof threads, "%d", cpus);
  bench_describe("version", NQ_VERSION);
  bench_describe("commit", NQ_COMMIT);
  bench_describe("compiler", __VERSION__);
  bench_describe("cpu", machine.model ? machine.model : "unknown");
  bench_describe("kernel", kernel_fastest()->name);
  bench_describe("threads", threads);
  bench_describe("note", "A warning that the library was built as DEBUG is about Debian's build of "
                         "Google Benchmark, which only reads the clock, and not about this code");
}

static ExitCode show_help(Arguments *arguments) {
  parse_arguments(arguments, NULL);
  return EXIT_DONE;
}

// For the help alone: Google Benchmark reads its options itself.
static const Option options[] = {
    {"long", NULL, "Run the long cases instead, which time threads at N = 22. It must come first",
     .take = take_flag},
    {0},
};

static const Command command = {
    .summary = "Time the kernels, engines and jobs of nq-count on Google Benchmark",
    .details =
        "It takes Google Benchmark's options, such as --benchmark_list_tests, "
        "--benchmark_filter=REGEX, --benchmark_repetitions=K, --benchmark_format=json or csv, "
        "and --benchmark_out=FILE. Every result is checked, and a wrong one is exit status 1.\n"
        "To score a machine, use 'nq-count bench'.",
    .examples = "nq-bench --benchmark_filter=kernel\n"
                "nq-bench --long --benchmark_filter=threads/22/none\n",
    .groups = {{options, 0}},
    .run = show_help,
};

static bool is_word(const char *argument, const char *word) {
  return argument && strcmp(argument, word) == 0;
}

int main(int argc, char **argv) {
  if (is_word(argv[1], "--help") || is_word(argv[1], "-h") || is_word(argv[1], "--version"))
    return run_program(&(Program){"nq-bench", &command, NULL}, 2, (char *[]){*argv, argv[1], NULL});
  CpuLimits limits = cpu_limits();
  int cpus = cpus_usable(&limits);
  Topology *topology = topology_load();
  TopologySummary machine = topology ? topology_summary(topology) : (TopologySummary){0};
  describe(machine, cpus);
  topology_free(topology);
  bool is_long = is_word(argv[1], "--long");
  if (is_long)
    add_threads(machine, cpus, 22);
  else
    add_usual_cases(machine, cpus);
  if (is_long) argv[1] = argv[0];
  return bench_main(argc - is_long, argv + is_long);
}
