// The main command: count each size asked for.
#include <inttypes.h>

#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/count_options.h"
#include "cli/count/record_options.h"

typedef struct {
  CountOptions counting;
  bool by_column, by_square, unique, time;
  Rotation symmetry;
  const char *record;
  Shard shard; // zero if not given
  PathList skip;
} Settings;

static void take_rotation(const Option *option, const char *text, void *field) {
  int place;
  take_choice(option, text, &place);
  *(Rotation *)field = place ? QUARTER_TURN : HALF_TURN;
}

static const Option options[] = {
    {"by-column", NULL, "Print 'column count' for each column that row 0's queen can stand in",
     take_flag, .offset = offsetof(Settings, by_column)},
    {"by-square", NULL,
     "Print N lines, row 0 first, of N counts: the solutions with a queen on each square",
     take_flag, .offset = offsetof(Settings, by_square)},
    {"unique", NULL, "Count solutions up to rotation and reflection", take_flag,
     .offset = offsetof(Settings, unique)},
    {"symmetry", "half-turn|quarter-turn",
     "Count the solutions that this rotation leaves unchanged", take_rotation,
     .offset = offsetof(Settings, symmetry)},
    {"time", NULL, "Report the seconds, engine, kernel and threads on standard error", take_flag,
     .offset = offsetof(Settings, time)},
    {"record", "FILE",
     "Keep finished work in FILE. The same command again resumes, and so does this option alone",
     take_text, .offset = offsetof(Settings, record)},
    {"shard", "I/K", "Do part I, from 1 to K, of the work, and print no total. Needs --record",
     take_shard, .offset = offsetof(Settings, shard)},
    {"skip", "FILE",
     "Leave out the units that this other record holds, and print no total. Needs --record. "
     "Repeatable",
     take_path, offsetof(Settings, skip), .repeatable = true},
    {0},
};

static void check_combinations(const Arguments *arguments) {
  static const char *const not_with_unique[] = {"by-column", "by-square", "light-rows", "place",
                                                "block",     "board",     "shard",      "skip"};
  static const char *const not_with_symmetry[] = {"unique", "record", "engine", "plan"};
  for (size_t i = 0; i < sizeof not_with_unique / sizeof *not_with_unique; i++) {
    options_exclude(arguments, "unique", not_with_unique[i]);
    options_exclude(arguments, "symmetry", not_with_unique[i]);
  }
  for (size_t i = 0; i < sizeof not_with_symmetry / sizeof *not_with_symmetry; i++)
    options_exclude(arguments, "symmetry", not_with_symmetry[i]);
  options_exclude(arguments, "by-column", "by-square");
  option_needs(arguments, "shard", "record");
  option_needs(arguments, "skip", "record");
}

static _Noreturn void tell_of_stop(const Session *session, const CountQuestion *question,
                                   const Resumed *resumed) {
  bool can_be_recorded = question->board.n <= PROBLEM_MAX_SIZE && !question->unchanged_by;
  if (!question->record)
    fail(EXIT_INCOMPLETE, "stopped by %s at %.1f%% of size %d, with nothing kept%s",
         stop_cause(session), session_percent(session), question->board.n,
         can_be_recorded ? "; with --record FILE a count can be resumed" : "");
  if (!resumed->coverage.size)
    fail(EXIT_INCOMPLETE, "stopped by %s while reading the records", stop_cause(session));
  fail(EXIT_INCOMPLETE,
       "stopped by %s at %.1f%%, with %" PRIu64 " of %" PRIu64 " units saved in %s; %s",
       stop_cause(session), session_percent(session), resumed->coverage.done - resumed->skipped,
       resumed->coverage.size - resumed->skipped, question->record,
       resumed->fresh ? "run the same command again to resume"
                      : "this run was too short to finish one, so allow longer when you resume");
}

static void tell_of_part(const CountQuestion *question, const Resumed *resumed) {
  Shard shard = resumed->shard;
  if (!question->skip.count)
    note("shard %" PRIu32 "/%" PRIu32 " is done, in %s; 'nq-count merge' adds the shards up",
         shard.index, shard.count, question->record);
  else
    note("shard %" PRIu32 "/%" PRIu32 " is done, with %" PRIu64 " units in %s and %" PRIu64
         " skipped; 'nq-count merge' adds up all the records",
         shard.index, shard.count, resumed->coverage.done - resumed->skipped, question->record,
         resumed->skipped);
}

static CountQuestion question_of(Settings *settings, const Position *board) {
  CountQuestion question = count_question(&settings->counting, board);
  if (settings->unique) question.kind = COUNT_UNIQUE;
  if (settings->by_column) question.kind = COUNT_BY_COLUMN;
  if (settings->by_square) question.kind = COUNT_BY_SQUARE;
  question.unchanged_by = settings->symmetry;
  question.record = settings->record;
  question.skip = (Paths){settings->skip.at, settings->skip.count};
  question.shard = settings->shard;
  question.is_part = settings->skip.count;
  const ProblemOptions *problem = &settings->counting.problem;
  question.follows_record = question.tells_assignment =
      settings->record && !problem->size && !constraints_given(problem) && !question.light_rows;
  return question;
}

static ExitCode count_size(Settings *settings, Session *session, int n, AnswerForm form) {
  Context *context = &session->context;
  Position board = requested_position(&settings->counting.problem, n);
  CountQuestion question = question_of(settings, &board);
  if (n > PROBLEM_MAX_SIZE) context->machine.memory.held = setup_bytes(&question.board);

  CountAnswer answer;
  nq_status status = ask_count(context, &question, &answer);

  session_clear(session);
  if (status == NQ_STOPPED && !answer.has_total) tell_of_stop(session, &question, &answer.resumed);
  if (status == NQ_ERROR_SIZE)
    fail(EXIT_USAGE, "%s; try 'nq-count approximate' or 'nq-board solve'", context->cause.text);
  check_count(session, &answer, status);
  if (!answer.total) note_clash(&board);
  if (!answer.has_total) tell_of_part(&question, &answer.resumed);
  const nq_report *report = &context->report;
  if (settings->time)
    note("size %d: %.3f seconds, engine %s, kernel %s, %d thread%s", answer.n, report->seconds,
         report->engine, report->kernel, report->threads, plural(report->threads));
  ExitCode code = answer.has_total ? print_answer(&question, &answer, report, 0, form) : EXIT_DONE;
  free(answer.counts);
  position_free(&board);
  return code;
}

static void check_large_size(const Arguments *arguments, int n) {
  static const char *const not_for_large[] = {"by-column", "by-square", "light-rows", "record"};
  for (size_t i = 0; i < sizeof not_for_large / sizeof *not_for_large; i++)
    if (n > PROBLEM_MAX_SIZE && option_given(arguments, not_for_large[i]))
      fail(EXIT_USAGE, "--%s reaches size %d, not %d; drop it", not_for_large[i], PROBLEM_MAX_SIZE,
           n);
}

ExitCode count_with(Arguments *arguments, RunJob *distribute) {
  Settings settings = {0};
  CountOptions *counting = &settings.counting;
  parse_arguments(arguments, &settings);
  check_combinations(arguments);
  SizeRange sizes = count_sizes(counting, arguments, NQ_MAX_SOLVE_SIZE);
  check_large_size(arguments, sizes.last);
  if (settings.record && sizes.first != sizes.last)
    fail(EXIT_USAGE, "--record holds one size, not the range '%s'", counting->problem.size);
  AnswerForm form = sizes.is_range ? PRINT_SIZE_AND_COUNT : PRINT_COUNT;
  if (counting->json) form = PRINT_JSON;

  Session session;
  session_start(&session, &counting->session, arguments);
  session.context.distribute = distribute;
  ExitCode code = EXIT_DONE;
  for (int n = sizes.first; n <= sizes.last; n++)
    if (count_size(&settings, &session, n, form) != EXIT_DONE) code = EXIT_CHECK_FAILED;
  problem_options_free(&counting->problem);
  free((void *)settings.skip.at);
  return code;
}

static ExitCode count(Arguments *arguments) { return count_with(arguments, NULL); }

const Command count_command = {
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Count the solutions of the N-Queens problem exactly",
    .details = "Rows and columns count from 0, and a square is light when row + column is even. "
               "Standard output carries results only. A total that contradicts a published value "
               "is printed and flagged.\n"
               "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 stopped before the "
               "end, 4 the system failed.",
    .examples = "nq-count -n 15 -t 16     # count, on 16 threads\n"
                "nq-count verify          # check against the known sequence, OEIS A000170\n"
                "nq-count bench           # benchmark this machine\n"
                "nq-count 4..12 --unique\n"
                "nq-count -n 8 --place 3,3 --block 0,1\n"
                "nq-count -n 18 --record q18.rec --time-limit 3600\n",
    .groups = {COUNT_GROUPS, {options, 0}},
    .run = count,
};
