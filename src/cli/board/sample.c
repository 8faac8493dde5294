#include <limits.h>
#include <math.h>

#include "base/clock.h"
#include "cli/board/commands.h"
#include "cli/board/printer.h"
#include "cli/common/problem_options.h"
#include "cli/common/seed.h"
#include "cli/common/session.h"

static const double HINT_SECONDS = 5;

typedef struct {
  ProblemOptions problem;
  SessionOptions session;
  Format format;
  long long seed, limit;
} Settings;

typedef struct {
  Session session;
  Printer printer;
  long long printed;
  double flush_due, hint_due;

} Output;

static bool follow_and_hint(double fraction, void *data) {
  Output *output = data;
  if (!output->printed && wall_seconds() >= output->hint_due) {
    bar_clear(&output->session.bar);
    note("no draw yet: few random placements end in a solution here, so an even draw is slow; "
         "'nq-board solve' looks for any one solution, which is far easier");
    output->hint_due = INFINITY;
  }
  return session_follow(fraction, &output->session);
}

// Solutions that come slowly are passed on one by one, and quick ones in blocks.
static bool print_sample(const int *columns, int n, void *data) {
  (void)n;
  Output *output = data;
  bar_clear(&output->session.bar);
  print_solution(&output->printer, columns);
  output->printed++;
  double now = wall_seconds();
  if (now < output->flush_due) return true;
  print_flush();
  output->flush_due = now + PROGRESS_SECONDS;
  return true;
}

static ExitCode run_sample(Arguments *arguments) {
  Settings settings = {.limit = 1};
  parse_arguments(arguments, &settings);
  if (!option_given(arguments, "seed")) settings.seed = fresh_seed();
  settings.problem.limits = &settings.session;
  int n = requested_size(&settings.problem, arguments, NQ_MAX_SAMPLE_SIZE);
  Position board = requested_position(&settings.problem, n);
  Setup setup = position_setup(&board);
  problem_options_free(&settings.problem);
  Output output = {.printer = printer_new(settings.format, &board)};

  Session *session = &output.session;
  session_start(session, &settings.session, arguments);
  output.hint_due = wall_seconds() + HINT_SECONDS;
  session->context.progress = (Progress){.hook = follow_and_hint, .data = &output};
  nq_status status = ask_sample(&session->context, &setup, (uint64_t)settings.seed,
                                (uint64_t)settings.limit, print_sample, &output);
  print_flush();
  session_clear(session);
  if (status == NQ_ERROR_SIZE)
    fail(EXIT_INCOMPLETE, "gave up: %s; 'nq-board solve' finds one of them",
         session->context.cause.text);
  if (status == NQ_STOPPED)
    fail(EXIT_INCOMPLETE, "stopped by %s after %lld of %lld solution%s", stop_cause(session),
         output.printed, settings.limit, plural(settings.limit));
  if (status == NQ_NO_SOLUTION)
    note_no_solution(&board);
  else
    session_check(session, status);
  printer_free(&output.printer);
  position_free(&board);
  return status == NQ_OK ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static const Option size_options[] = {SIZE_OPTION("Board size, 1 to 2000. Default 8"), {0}};

static const Option sample_options[] = {
    {"limit", "K", "Print K solutions. Default: 1", take_long, offsetof(Settings, limit), .min = 1,
     .max = LLONG_MAX},
    {0},
};

const Command sample_command = {
    .name = "sample",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Print random solutions, each as likely as any other",
    .details =
        "The draws are independent, so they may repeat. Where the solutions are few enough to "
        "list they are exactly uniform; elsewhere they are very nearly so, as the manual's "
        "page on large boards explains.\n"
        "Exit status: 0 done, 1 if it is proved that there is no solution, 3 if it is stopped or "
        "cannot draw evenly.",
    .examples = "nq-board sample -n 24 --limit 1000\n"
                "nq-board sample -n 100 --place 0,0 --seed 7 --format json\n",
    .groups = {{size_options, offsetof(Settings, problem)},
               {constraint_options, offsetof(Settings, problem)},
               {sample_options, 0},
               {format_options, offsetof(Settings, format)},
               {seed_options, offsetof(Settings, seed)},
               {session_options, offsetof(Settings, session)}},
    .run = run_sample,
};
