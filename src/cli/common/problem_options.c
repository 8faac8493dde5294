#include "cli/common/problem_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "board/board_file.h"

static void take_square(const Option *option, const char *text, void *field) {
  long long row, column;
  if (!parse_pair(text, ",", &row, &column) || row >= NQ_BOARD_MAX_SIZE ||
      column >= NQ_BOARD_MAX_SIZE)
    reject_value(option, text, "a square of the board as ROW,COLUMN, such as 0,3");
  SquareList *list = field;
  list->at = allocated(reallocarray(list->at, list->count + 1, sizeof *list->at));
  list->at[list->count++] = (Square){(int)row, (int)column};
}

const Option constraint_options[] = {
    {"place", "R,C", "A queen must stand in row R, column C, both from 0. Repeatable", take_square,
     offsetof(ProblemOptions, placed), .repeatable = true},
    {"block", "R,C", "This square must stay empty. Repeatable", take_square,
     offsetof(ProblemOptions, blocked), .repeatable = true},
    {"board", "FILE", "Take the size and constraints from a board file; - is standard input",
     take_text, .offset = offsetof(ProblemOptions, board)},
    {0},
};

static SizeRange parse_sizes(const char *text, int max_size) {
  long long first, last;
  bool is_range = parse_pair(text, "..", &first, &last);
  if (!is_range && !(parse_number(text, &first) && parse_number(text, &last)))
    fail(EXIT_USAGE, "size '%s': expected a whole number, such as 8", text);
  if (first > last) fail(EXIT_USAGE, "size '%s': write the smaller size first", text);
  if (first < 1 || last > max_size) fail(EXIT_USAGE, "size '%s': expected 1 to %d", text, max_size);
  return (SizeRange){(int)first, (int)last, is_range};
}

const char *board_file_name(const char *path) {
  return strcmp(path, "-") == 0 ? "standard input" : path;
}

Position read_board_file(const char *path) {
  FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!stream) fail(EXIT_USAGE, "%s: %s", path, strerror(errno));
  Position position;
  BoardFileError error;
  nq_status status = board_file_read(stream, &position, &error);
  if (stream != stdin) fclose(stream);
  if (status == NQ_OK) return position;
  ExitCode code = status == NQ_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_SYSTEM;
  if (!error.line) fail(code, "%s: %s", board_file_name(path), error.cause);
  fail(code, "%s: line %zu: %s", board_file_name(path), error.line, error.cause);
}

static SizeRange size_of_board_file(ProblemOptions *options, int max_size) {
  options->file = read_board_file(options->board);
  const char *name = board_file_name(options->board);
  int n = options->file.n;
  if (n > max_size) fail(EXIT_USAGE, "%s: size %d is past the limit of %d", name, n, max_size);
  SizeRange sizes = options->size ? parse_sizes(options->size, max_size) : (SizeRange){n, n, false};
  if (sizes.first != n || sizes.last != n)
    fail(EXIT_USAGE, "size '%s', but %s has size %d; drop the size", options->size, name, n);
  return sizes;
}

SizeRange requested_sizes(ProblemOptions *options, const Arguments *arguments, int max_size) {
  if (arguments->operand_count && options->size)
    fail(EXIT_USAGE, "two sizes, '%s' and '%s'; keep one", options->size, arguments->operands[0]);
  if (arguments->operand_count) options->size = arguments->operands[0];
  if (options->board) return size_of_board_file(options, max_size);
  if (options->size) return parse_sizes(options->size, max_size);
  return (SizeRange){NQ_BOARD_DEFAULT_SIZE, NQ_BOARD_DEFAULT_SIZE, false};
}

int requested_size(ProblemOptions *options, const Arguments *arguments, int max_size) {
  SizeRange sizes = requested_sizes(options, arguments, max_size);
  if (sizes.is_range) fail(EXIT_USAGE, "size '%s': expected one size, not a range", options->size);
  return sizes.first;
}

bool constraints_given(const ProblemOptions *options) {
  return options->board || options->placed.count || options->blocked.count;
}

static void mark_squares(Position *position, SquareList list, Mark mark, const char *option) {
  for (size_t index = 0; index < list.count; index++) {
    Square square = list.at[index];
    if (!position_contains(position, square))
      fail(EXIT_USAGE, "--%s %d,%d is off the board: rows and columns run from 0 to %d", option,
           square.row, square.column, position->n - 1);
    position_mark(position, square, mark);
  }
}

Position requested_position(const ProblemOptions *options, int n) {
  Position position = options->file.n ? position_copy(&options->file) : position_empty(n);
  allocated(position.marks);
  mark_squares(&position, options->placed, MARK_QUEEN, "place");
  mark_squares(&position, options->blocked, MARK_BLOCKED, "block");
  return position;
}

static bool note_conflict(Conflict conflict, void *unused) {
  (void)unused;
  note("%s, so there is no solution", describe_conflict(conflict).text);
  return false;
}

Problem requested_problem(const ProblemOptions *options, int n) {
  Position position = requested_position(options, n);
  position_conflicts(&position, note_conflict, NULL);
  Problem problem = position_problem(&position);
  position_free(&position);
  return problem;
}

void problem_options_free(ProblemOptions *options) {
  free(options->placed.at);
  free(options->blocked.at);
  position_free(&options->file);
}
