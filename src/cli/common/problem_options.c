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
  APPEND((SquareList *)field, ((NamedSquare){square, text}));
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

static int one_size(const ProblemOptions *options, SizeRange sizes) {
  if (sizes.is_range) fail(EXIT_USAGE, "size '%s': expected one size, not a range", options->size);
  return sizes.first;
}

static BoardSource board_source(ProblemOptions *options, int max_size) {
  if (options->size) options->reading.size = parse_sizes(options->size, max_size).first;
  options->reading.max_size = max_size;
  BoardSource source = {options->board, .options = options->reading};
  if (strcmp(options->board, "-") == 0) source.name = "standard input", source.stream = stdin;
  return source;
}

// A board file is input, so one that the user may not read is bad input too.
static void check_reading(const Context *context, nq_status status) {
  check_answer(context,
               status == NQ_ERROR_FILE && context->cause.error != EIO ? NQ_ERROR_CONTENT : status);
}

static SizeRange size_of_board_file(ProblemOptions *options, int max_size) {
  static const SessionOptions no_limits;
  const SessionOptions *limits = options->limits ? options->limits : &no_limits;
  BoardSource source = board_source(options, max_size);
  Context context = reading_limits_start(limits);
  nq_status status = ask_board(&context, source, &options->file);
  reading_limits_end(limits, source.name,
                     status == NQ_STOPPED ||
                         (status == NQ_ERROR_FILE && context.cause.error == EINTR));
  check_reading(&context, status);
  int n = options->file.n;
  SizeRange sizes = options->size ? parse_sizes(options->size, max_size) : (SizeRange){n, n, false};
  if (sizes.last != n) one_size(options, sizes);
  return sizes;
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

Position requested_position(ProblemOptions *options, int n) {
  Position position = options->file.n ? options->file : position_empty(n);
  if (!position.n) fail(EXIT_SYSTEM, "out of memory");
  options->file = (Position){0};
  return with_named_squares(options, position);
}

bool note_clash(const Position *position) {
  Conflict conflict;
  if (!position_first_conflict(position, &conflict)) return false;
  note("%s, so there is no solution", describe_conflict(conflict).text);
  return true;
}

void note_no_solution(const Position *position) {
  if (!note_clash(position)) note("%s", nq_status_message(NQ_NO_SOLUTION));
}

void problem_options_free(ProblemOptions *options) {
  free(options->placed.at);
  free(options->blocked.at);
  position_free(&options->file);
}

typedef struct {
  const ProblemOptions *options;
  VisitBoard *visit;
  void *data;
} Series;

static const char *visit_in_series(Position board, const BoardFileReport *report, void *data) {
  const Series *series = data;
  return series->visit(with_named_squares(series->options, board), report, series->data);
}

void visit_requested_boards(ProblemOptions *options, VisitBoard *visit, void *data) {
  if (options->size) one_size(options, parse_sizes(options->size, NQ_MAX_SOLVE_SIZE));
  Context context = program_context(NULL, NULL);
  nq_status status = ask_boards(&context, board_source(options, NQ_MAX_SOLVE_SIZE), visit_in_series,
                                &(Series){options, visit, data});
  print_flush(); // so that a cause follows the verdicts so far
  check_reading(&context, status);
}
