#include <limits.h>
#include <stdlib.h>

#include "cli/board/commands.h"
#include "cli/board/printer.h"
#include "cli/common/problem_options.h"
#include "cli/common/session.h"

typedef struct {
  ProblemOptions problem;
  SessionOptions session;
  Format format;
  long long seed;
} Settings;

static ExitCode run_solve(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  settings.problem.limits = &settings.session;
  int n = requested_size(&settings.problem, arguments, NQ_MAX_SOLVE_SIZE);
  Position board = requested_position(&settings.problem, n);
  Setup setup = position_setup(&board);
  problem_options_free(&settings.problem);
  Printer printer = printer_new(settings.format, &board);
  int *columns = allocated(calloc((size_t)n, sizeof *columns));

  Session session;
  session_start(&session, &settings.session, arguments);
  session.context.machine.memory.held = setup_bytes(&setup) + (size_t)n * sizeof *columns;
  nq_status status = ask_solve(&session.context, &setup, (uint64_t)settings.seed, columns);
  session_clear(&session);
  if (status == NQ_STOPPED)
    fail(EXIT_INCOMPLETE, "gave up, stopped by %s; there may still be a solution",
         stop_cause(&session));
  if (status == NQ_NO_SOLUTION)
    note_no_solution(&board);
  else
    session_check(&session, status);
  if (status == NQ_OK) print_solution(&printer, columns);
  free(columns);
  printer_free(&printer);
  position_free(&board);
  return status == NQ_OK ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static const Option size_options[] = {SIZE_OPTION("Board size, 1 to 10000000. Default 8"), {0}};

static const Option solve_options[] = {
    {"seed", "S",
     "Another seed finds another solution, and the same one on any number of threads. Default: 0",
     take_long, offsetof(Settings, seed), .max = LLONG_MAX},
    {0},
};

const Command solve_command = {
    .name = "solve",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Print any one solution, on a board of any size",
    .details =
        "The solution keeps the placed queens and avoids the blocked squares, and is checked "
        "before it is printed. It is not a fair random choice: for that, use sample.\n"
        "Exit status: 0 with a solution, 1 if it is proved that there is none, 3 if the "
        "search was stopped first. Without --time-limit it never gives up.",
    .examples = "nq-board solve -n 1000000\n"
                "nq-board solve -n 40 --place 0,0 --block 1,2 --format grid\n"
                "nq-board solve --board puzzle.param --time-limit 60\n",
    .groups = {{size_options, offsetof(Settings, problem)},
               {constraint_options, offsetof(Settings, problem)},
               {format_options, offsetof(Settings, format)},
               {solve_options, 0},
               {session_options, offsetof(Settings, session)}},
    .run = run_solve,
};
