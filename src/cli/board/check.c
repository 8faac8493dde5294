#include "cli/board/commands.h"
#include "cli/board/solution_set.h"
#include "cli/common/problem_options.h"

typedef struct {
  ProblemOptions problem;
  bool all;
} Settings;

typedef struct {
  const Settings *settings;
  long long boards, with_verdict[VERDICT_SOLVED + 1];
  Position first; // kept until a second board, or the end, decides the form of the output
  size_t first_line;
  SolutionSet solutions; // for --all
} Check;

static bool print_conflict(Conflict conflict, void *unused) {
  (void)unused;
  print("%s\n", describe_conflict(conflict).text);
  return true;
}

static void describe_one(Position position, Verdict verdict) {
  int queens = position_queens(&position);
  print("%s\n%d queen%s on a board of size %d\n", verdict_name(verdict), queens, plural(queens),
        position.n);
  if (verdict == VERDICT_INVALID) position_conflicts(&position, print_conflict, NULL);
}

// A line of 0 stands for the only board.
static void judge(Check *check, Position position, long long number, size_t line) {
  Verdict verdict = position_verdict(&position);
  check->with_verdict[verdict]++;
  if (!line) {
    describe_one(position, verdict);
  } else if (verdict == VERDICT_INVALID) {
    Conflict conflict;
    position_first_conflict(&position, &conflict);
    print("%s (board %lld, line %zu): %s\n", verdict_name(verdict), number, line,
          describe_conflict(conflict).text);
  } else {
    print("%s\n", verdict_name(verdict));
  }
  if (check->settings->all && verdict == VERDICT_SOLVED)
    solution_set_add(&check->solutions, &position);
  position_free(&position);
}

static const char *fault_for_all(Check *check, const Position *position) {
  if (!check->solutions.n) check->solutions = solution_set_new(position->n);
  if (position->n != check->solutions.n) return "a board of another size; --all takes one size";
  return position->blocked.count ? "blocked squares; --all is for the open board" : NULL;
}

static const char *check_board(Position position, const BoardFileReport *report, void *data) {
  Check *check = data;
  const char *fault = check->settings->all ? fault_for_all(check, &position) : NULL;
  if (fault) {
    position_free(&position);
  } else if (++check->boards == 1) {
    check->first = position;
    check->first_line = report->line;
  } else {
    if (check->boards == 2) judge(check, check->first, 1, check->first_line);
    judge(check, position, check->boards, report->line);
  }
  return fault;
}

static ExitCode finish(Check *check) {
  const long long *count = check->with_verdict;
  if (check->boards == 1) judge(check, check->first, 1, 0);
  print_flush();
  if (check->boards != 1)
    fprintf(stderr, "%lld boards: %lld solved, %lld valid, %lld invalid\n", check->boards,
            count[VERDICT_SOLVED], count[VERDICT_VALID], count[VERDICT_INVALID]);
  bool has_all = !check->settings->all || solution_set_close(&check->solutions);
  if (check->settings->all && count[VERDICT_VALID])
    has_all = false; // a partial board is no solution
  return has_all && !count[VERDICT_INVALID] ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static ExitCode run_check(Arguments *arguments) {
  Settings settings = {0};
  ProblemOptions *options = &settings.problem;
  parse_arguments(arguments, &settings);
  options_exclude(arguments, "all", "place");
  options_exclude(arguments, "all", "block");
  if (arguments->operand_count && options->board)
    fail(EXIT_USAGE, "two boards, '%s' and '%s'; keep one", options->board, arguments->operands[0]);
  if (arguments->operand_count) options->board = arguments->operands[--arguments->operand_count];
  if (!constraints_given(options))
    fail(EXIT_USAGE, "nothing to check; name a board file, or - for standard input");

  Check check = {.settings = &settings};
  options->reading.may_lack_boards = settings.all && options->size;
  if (options->board) {
    visit_requested_boards(options, check_board, &check);
  } else {
    int n = requested_size(options, arguments, NQ_MAX_SOLVE_SIZE);
    check_board(requested_position(options, n), &(BoardFileReport){0}, &check);
  }
  if (!check.boards) check.solutions = solution_set_new(options->reading.size);
  problem_options_free(options);
  return finish(&check);
}

static const Option size_options[] = {
    SIZE_OPTION("Board size, 1 to 10000000, where no file gives it. Default 8"), {0}};

static const Option check_options[] = {
    {"all", NULL,
     "Also demand every solution of the open board exactly once, and say how many are repeated and "
     "how many are missing",
     take_flag, .offset = offsetof(Settings, all)},
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "FILE",
    .max_operands = 1,
    .summary = "Say whether a board is solved, valid or invalid",
    .details =
        "The first line is the verdict. A board is invalid, and the exit status 1, if queens "
        "attack each other or one stands on a blocked square; the lines that follow name "
        "them. It is solved if it is valid and has a queen in every row.\n"
        "FILE is a board file, or - for standard input. --place can stand in for it. A file of "
        "many boards gets a line for each, which starts with its verdict, and the exit status is 1 "
        "if any is invalid.",
    .examples = "echo 1 3 0 2 | nq-board check -\n"
                "nq-board list -n 8 | nq-board check -\n"
                "./my-solver 8 | nq-board check --all -\n"
                "nq-board check puzzle.txt --legend X=queen\n"
                "nq-board check -n 8 --place 0,0 --place 1,2\n",
    .groups = {{size_options, 0}, {constraint_options, 0}, {check_options, 0}},
    .run = run_check,
};
