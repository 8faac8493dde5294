#include "cli/board/commands.h"
#include "cli/common/problem_options.h"

static bool print_conflict(Conflict conflict, void *unused) {
  (void)unused;
  print("%s\n", describe_conflict(conflict).text);
  return true;
}

static ExitCode run_check(Arguments *arguments) {
  ProblemOptions options = {0};
  parse_arguments(arguments, &options);
  if (arguments->operand_count && options.board)
    fail(EXIT_USAGE, "two boards, '%s' and '%s'; keep one", options.board, arguments->operands[0]);
  if (arguments->operand_count) options.board = arguments->operands[--arguments->operand_count];
  if (!constraints_given(&options))
    fail(EXIT_USAGE, "nothing to check; name a board file, or - for standard input");

  Position position =
      requested_position(&options, requested_size(&options, arguments, NQ_BOARD_MAX_SIZE));
  Verdict verdict = position_verdict(&position);
  int queens = position_queens(&position);
  print("%s\n%d queen%s on a board of size %d\n", verdict_name(verdict), queens, plural(queens),
        position.n);
  position_conflicts(&position, print_conflict, NULL);
  position_free(&position);
  problem_options_free(&options);
  return verdict == VERDICT_INVALID ? EXIT_CHECK_FAILED : EXIT_DONE;
}

static const Option size_options[] = {
    SIZE_OPTION("Board size, 1 to 4096, where no file gives it. Default 8"), {0}};

const Command check_command = {
    .name = "check",
    .operands = "FILE",
    .max_operands = 1,
    .summary = "Say whether a board is solved, valid or invalid",
    .details =
        "The first line is the verdict. A board is invalid, and the exit status 1, if queens "
        "attack each other or one stands on a blocked square; the lines that follow name "
        "them. It is solved if it is valid and has a queen in every row.\n"
        "FILE is a board file, or - for standard input. --place can stand in for it.",
    .examples = "echo 1 3 0 2 | nq-board check -\n"
                "nq-board check -n 8 --place 0,0 --place 1,2\n",
    .groups = {{size_options, 0}, {constraint_options, 0}},
    .run = run_check,
};
