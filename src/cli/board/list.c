#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/board/commands.h"
#include "cli/board/printer.h"
#include "cli/board/selection.h"
#include "cli/common/problem_options.h"

#define LONG_WAIT_SECONDS 1.0

typedef struct {
  ProblemOptions problem;
  Selection selection;
  Format format;
} Settings;

typedef struct {
  Printer printer;
  double hint_due; // never, once a solution or the hint is out
} Output;

static bool print_listed(const int *columns, int n, void *data) {
  (void)n;
  Output *output = data;
  output->hint_due = INFINITY;
  print_solution(&output->printer, columns);
  return true;
}

// The next solution may be far off: neither the last one nor a closed pipe should wait for it.
static bool keep_reader_current(double fraction, void *data) {
  if (fraction == 1) return true; // the listing is over
  Output *output = data;
  if (wall_seconds() >= output->hint_due) {
    note("the first solution in order may take very long; 'nq-board solve' finds one far sooner");
    output->hint_due = INFINITY;
  }
  print_flush();
  struct pollfd reader = {.fd = STDOUT_FILENO};
  if (poll(&reader, 1, 0) <= 0 || !(reader.revents & (POLLERR | POLLHUP))) return true;
  raise(SIGPIPE);
  fail(EXIT_SYSTEM, "cannot write to standard output: the reader has gone");
}

static ExitCode run_list(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  exclude_unique_with_constraints(arguments);
  int n = requested_size(&settings.problem, arguments, PROBLEM_MAX_SIZE);
  Position board = requested_position(&settings.problem, n);
  note_clash(&board);
  Output output = {printer_new(settings.format, &board), wall_seconds() + LONG_WAIT_SECONDS};
  long long found =
      visit_selection(&board, settings.selection, print_listed, keep_reader_current, &output);
  print_flush();
  fprintf(stderr, "%lld solution%s\n", found, plural(found));
  printer_free(&output.printer);
  position_free(&board);
  problem_options_free(&settings.problem);
  return EXIT_DONE;
}

static const Option size_options[] = {SIZE_OPTION("Board size, 1 to 64. Default 8"), {0}};

static const Option list_options[] = {
    {"limit", "K", "Stop after K solutions", take_long, offsetof(Settings, selection.limit),
     .min = 1, .max = LLONG_MAX},
    {0},
};

const Command list_command = {
    .name = "list",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Print every solution, in lexicographic order",
    .details =
        "Solutions go to standard output as they are found. Their number ends standard "
        "error. The order makes even the first one slow past size 30; solve finds one at any size.",
    .examples = "nq-board list -n 6\n"
                "nq-board list -n 8 --unique --format grid\n"
                "nq-board list -n 20 --place 0,9 --limit 3 --format json\n",
    .groups = {{size_options, offsetof(Settings, problem)},
               {constraint_options, offsetof(Settings, problem)},
               {selection_options, offsetof(Settings, selection)},
               {format_options, offsetof(Settings, format)},
               {list_options, 0}},
    .run = run_list,
};
