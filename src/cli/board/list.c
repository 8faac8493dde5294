#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "board/grid.h"
#include "cli/board/commands.h"
#include "cli/board/selection.h"
#include "cli/common/problem_options.h"

typedef enum { FORMAT_COLUMNS, FORMAT_GRID, FORMAT_JSON } Format;

typedef struct {
  ProblemOptions problem;
  Selection selection;
  Format format;
} Settings;

typedef struct {
  Position setup;
  const int *columns; // of the grid being printed; null before the first
} Grids;

// Digits are set by hand: printf would take longer than the search.
static char *put_columns(char *at, const int *columns, int n, char separator) {
  for (int row = 0; row < n; row++) {
    *at = (char)('0' + columns[row] / 10);
    at += columns[row] >= 10;
    *at++ = (char)('0' + columns[row] % 10);
    *at++ = separator;
  }
  return at - 1;
}

static bool print_columns(const int *columns, int n, void *unused) {
  (void)unused;
  char line[3 * PROBLEM_MAX_SIZE];
  char *end = put_columns(line, columns, n, ' ');
  *end++ = '\n';
  print_bytes(line, (size_t)(end - line));
  return true;
}

static bool print_json(const int *columns, int n, void *unused) {
  (void)unused;
  char line[3 * PROBLEM_MAX_SIZE + 2] = "[";
  char *end = put_columns(line + 1, columns, n, ',');
  *end++ = ']';
  *end++ = '\n';
  print_bytes(line, (size_t)(end - line));
  return true;
}

static char solution_symbol(const void *context, int row, int column) {
  const Grids *grids = context;
  if (grids->columns[row] == column) return GRID_QUEEN;
  return position_symbol(&grids->setup, row, column);
}

static bool print_grid(const int *columns, int n, void *context) {
  Grids *grids = context;
  char text[3 * (PROBLEM_MAX_SIZE + 2) * (PROBLEM_MAX_SIZE + 2)];
  if (grids->columns) print("\n");
  grids->columns = columns;
  print_bytes(text, format_grid(n, solution_symbol, grids, text, sizeof text));
  return true;
}

// The next solution may be far off: neither the last one nor a closed pipe should wait for it.
static bool keep_reader_current(void *unused) {
  (void)unused;
  print_flush();
  struct pollfd output = {.fd = STDOUT_FILENO};
  if (poll(&output, 1, 0) <= 0 || !(output.revents & (POLLERR | POLLHUP))) return true;
  raise(SIGPIPE);
  fail(EXIT_SYSTEM, "cannot write to standard output: the reader has gone");
}

static ExitCode run_list(Arguments *arguments) {
  static VisitSolution *const printers[] = {
      [FORMAT_COLUMNS] = print_columns, [FORMAT_GRID] = print_grid, [FORMAT_JSON] = print_json};
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  exclude_unique_with_constraints(arguments);
  int n = requested_size(&settings.problem, arguments, PROBLEM_MAX_SIZE);
  Grids grids = {.setup = requested_position(&settings.problem, n)};
  long long found = visit_selection(requested_problem(&settings.problem, n), settings.selection,
                                    printers[settings.format], keep_reader_current, &grids);
  print_flush();
  fprintf(stderr, "%lld solution%s\n", found, plural(found));
  position_free(&grids.setup);
  problem_options_free(&settings.problem);
  return EXIT_DONE;
}

static const Option size_options[] = {SIZE_OPTION("Board size, 1 to 64. Default 8"), {0}};

static const Option list_options[] = {
    {"format", "columns|grid|json",
     "columns, the default, is a line with the column of each row's queen; json is the same as an "
     "array; grid is a picture",
     take_choice, .offset = offsetof(Settings, format)},
    {"limit", "K", "Stop after K solutions", take_long, offsetof(Settings, selection.limit),
     .min = 1, .max = LLONG_MAX},
    {0},
};

const Command list_command = {
    .name = "list",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Print every solution, in lexicographic order",
    .details = "Solutions go to standard output as they are found. Their number ends standard "
               "error.",
    .examples = "nq-board list -n 6\n"
                "nq-board list -n 8 --unique --format grid\n"
                "nq-board list -n 20 --place 0,9 --limit 3 --format json\n",
    .groups = {{size_options, offsetof(Settings, problem)},
               {constraint_options, offsetof(Settings, problem)},
               {selection_options, offsetof(Settings, selection)},
               {list_options, 0}},
    .run = run_list,
};
