#include "cli/common/problem_options.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/reading_limits.h"

static void take_square(const Option *option, const char *text, void *field) {
  Square square;
  const char *end = scan_chess_square(text, &square);
  if (!end || *end) {
    long long row, column;
    if (!parse_pair(text, ",", &row, &column) || row >= NQ_MAX_SOLVE_SIZE ||
        column >= NQ_MAX_SOLVE_SIZE)
      reject_value(option, text, "a square of the board as ROW,COLUMN, such as 0,3, or as d1");
    square = (Square){(int)row, (int)column};
  }
  SquareList *list = field;
  list->at = allocated(reallocarray(list->at, list->count + 1, sizeof *list->at));
  list->at[list->count++] = (NamedSquare){square, text};
}

static void take_legend(const Option *option, const char *text, void *field) {
  const char *expected = legend_add(field, text);
  if (expected) reject_value(option, text, expected);
}

static void take_first_diagonals(const Option *option, const char *text, void *field) {
  BoardFileOptions *reading = field;
  take_int(option, text, &reading->first_diagonals);
  reading->cuts_diagonals = true;
}

const Option constraint_options[] = {
    {"place", "R,C",
     "A queen must stand in row R, column C, both from 0. Chess notation works too: c1 is 0,2. "
     "Repeatable",
     take_square, offsetof(ProblemOptions, placed), .repeatable = true},
    {"block", "R,C", "This square must stay empty. Repeatable", take_square,
     offsetof(ProblemOptions, blocked), .repeatable = true},
    {"board", "FILE", "Take the size and constraints from a board file; - is standard input",
     take_text, .offset = offsetof(ProblemOptions, board)},
    {"legend", "SYMBOL=MEANING",
     "What a symbol of the board file means: queen, empty or blocked, as in 'X=queen'. Repeatable",
     take_legend, offsetof(ProblemOptions, reading.legend), .repeatable = true},
    {"first-diagonals", "D",
     "Take only the first D of a CSPLib file's excluded diagonals, as CSPLib's instances do",
     take_first_diagonals, offsetof(ProblemOptions, reading), .max = INT_MAX},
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

static bool is_standard_input(const ProblemOptions *options) {
  return strcmp(options->board, "-") == 0;
}

static const char *file_name(const ProblemOptions *options) {
  return is_standard_input(options) ? "standard input" : options->board;
}

static FILE *open_board_file(ProblemOptions *options, int max_size) {
  if (options->size) options->reading.size = parse_sizes(options->size, max_size).first;
  options->reading.max_size = max_size;
  FILE *stream = is_standard_input(options) ? stdin : fopen(options->board, "rb");
  if (!stream && errno == EINTR && options->limits)
    reading_limits_end(options->limits, options->board, true);
  if (!stream) fail(EXIT_USAGE, "%s: %s", options->board, strerror(errno));
  return stream;
}

// Passes on the reader's note, or ends the program with its cause.
static void relay(const ProblemOptions *options, nq_status status, const BoardFileReport *report) {
  if (status == NQ_OK) {
    if (report->message[0]) note("%s: %s", file_name(options), report->message);
    return;
  }
  ExitCode code = status == NQ_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_SYSTEM;
  if (!report->line) fail(code, "%s: %s", file_name(options), report->message);
  fail(code, "%s: line %zu: %s", file_name(options), report->line, report->message);
}

static SizeRange agreed_size(const ProblemOptions *options, int n, int max_size) {
  const char *name = file_name(options);
  if (n > max_size) fail(EXIT_USAGE, "%s: size %d is past the limit of %d", name, n, max_size);
  SizeRange sizes = options->size ? parse_sizes(options->size, max_size) : (SizeRange){n, n, false};
  if (sizes.first != n || sizes.last != n)
    fail(EXIT_USAGE, "size '%s', but %s has size %d; drop the size", options->size, name, n);
  return sizes;
}

static SizeRange size_of_board_file(ProblemOptions *options, int max_size) {
  static const SessionOptions no_limits;
  if (!options->limits) options->limits = &no_limits;
  Effort effort = reading_limits_start(options->limits);
  FILE *stream = open_board_file(options, max_size);
  BoardFileOptions reading = options->reading;
  reading.effort = &effort;
  BoardFileReport report;
  nq_status status = board_file_read(stream, &reading, &options->file, &report);
  reading_limits_end(options->limits, file_name(options),
                     status == NQ_STOPPED || (ferror(stream) && errno == EINTR));
  if (stream != stdin) fclose(stream);
  relay(options, status, &report);
  return agreed_size(options, options->file.n, max_size);
}

SizeRange requested_sizes(ProblemOptions *options, const Arguments *arguments, int max_size) {
  if (arguments->operand_count && options->size)
    fail(EXIT_USAGE, "two sizes, '%s' and '%s'; keep one", options->size, arguments->operands[0]);
  if (arguments->operand_count) options->size = arguments->operands[0];
  if (options->board) return size_of_board_file(options, max_size);
  option_needs(arguments, "legend", "board");
  option_needs(arguments, "first-diagonals", "board");
  if (options->size) return parse_sizes(options->size, max_size);
  return (SizeRange){NQ_BOARD_DEFAULT_SIZE, NQ_BOARD_DEFAULT_SIZE, false};
}

static int one_size(const ProblemOptions *options, SizeRange sizes) {
  if (sizes.is_range) fail(EXIT_USAGE, "size '%s': expected one size, not a range", options->size);
  return sizes.first;
}

int requested_size(ProblemOptions *options, const Arguments *arguments, int max_size) {
  return one_size(options, requested_sizes(options, arguments, max_size));
}

bool constraints_given(const ProblemOptions *options) {
  return options->board || options->placed.count || options->blocked.count;
}

static void mark_squares(Position *position, SquareList list, Mark mark, const char *option) {
  for (size_t index = 0; index < list.count; index++) {
    NamedSquare named = list.at[index];
    if (position_contains(position, named.square))
      position_mark(position, named.square, mark);
    else if (strchr(named.text, ','))
      fail(EXIT_USAGE, "--%s %s is off the board: rows and columns run from 0 to %d", option,
           named.text, position->n - 1);
    else
      fail(EXIT_USAGE, "--%s %s is off the board, whose size is %d", option, named.text,
           position->n);
  }
}

static Position with_named_squares(const ProblemOptions *options, Position position) {
  mark_squares(&position, options->placed, MARK_QUEEN, "place");
  mark_squares(&position, options->blocked, MARK_BLOCKED, "block");
  if (!position_settle(&position)) fail(EXIT_SYSTEM, "out of memory");
  return position;
}

Position requested_position(const ProblemOptions *options, int n) {
  Position position = options->file.n ? position_copy(&options->file) : position_empty(n);
  if (!position.n) fail(EXIT_SYSTEM, "out of memory");
  return with_named_squares(options, position);
}

static bool note_conflict(Conflict conflict, void *has_noted) {
  *(bool *)has_noted = true;
  note("%s, so there is no solution", describe_conflict(conflict).text);
  return false;
}

Problem requested_problem(const ProblemOptions *options, int n) {
  Position position = requested_position(options, n);
  note_clash(&position);
  Problem problem = position_problem(&position);
  position_free(&position);
  return problem;
}

RequestedBoard requested_board(ProblemOptions *options, int n) {
  RequestedBoard board = {.position = options->file.n ? with_named_squares(options, options->file)
                                                      : requested_position(options, n)};
  options->file = (Position){0};
  if (position_setup(&board.position, &board.lists, &board.setup) != NQ_OK)
    fail(EXIT_SYSTEM, "out of memory");
  return board;
}

void requested_board_free(RequestedBoard *board) {
  position_free(&board->position);
  nq_position_free(&board->lists);
}

bool note_clash(const Position *position) {
  bool has_noted = false;
  position_conflicts(position, note_conflict, &has_noted);
  return has_noted;
}

void note_no_solution(const Position *position) {
  if (!note_clash(position)) note("there is no solution");
}

void problem_options_free(ProblemOptions *options) {
  free(options->placed.at);
  free(options->blocked.at);
  position_free(&options->file);
}

typedef struct {
  const ProblemOptions *options;
  VisitBoard *visit;
  void *context;
  bool has_noted;
} Series;

static const char *visit_in_series(Position board, const BoardFileReport *report, void *context) {
  Series *series = context;
  if (!series->has_noted) relay(series->options, NQ_OK, report);
  series->has_noted |= report->message[0] != 0;
  agreed_size(series->options, board.n, NQ_MAX_SOLVE_SIZE);
  return series->visit(with_named_squares(series->options, board), report, series->context);
}

void visit_requested_boards(ProblemOptions *options, VisitBoard *visit, void *context) {
  if (options->size) one_size(options, parse_sizes(options->size, NQ_MAX_SOLVE_SIZE));
  FILE *stream = open_board_file(options, NQ_MAX_SOLVE_SIZE);
  Series series = {options, visit, context, false};
  BoardFileReport report;
  nq_status status = board_file_each(stream, &options->reading, visit_in_series, &series, &report);
  if (stream != stdin) fclose(stream);
  print_flush(); // so that a cause follows the verdicts so far
  relay(options, status, &report);
}
