// The main command: count each size asked for.
#include "base/clock.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/question.h"
#include "cli/count/recorded.h"
#include "count/squares.h"
#include "search/completions.h"

typedef struct {
  Question question;
  bool by_column, by_square, unique, time;
  const char *record;
  Shard shard;   // zero if not given
  Paths records; // those to skip, and after parsing the count's own
} Settings;

static const Option options[] = {
    {"by-column", NULL, "Print 'column count' for each column that row 0's queen can stand in",
     take_flag, .offset = offsetof(Settings, by_column)},
    {"by-square", NULL,
     "Print N lines, row 0 first, of N counts: the solutions with a queen on each square",
     take_flag, .offset = offsetof(Settings, by_square)},
    {"unique", NULL, "Count solutions up to rotation and reflection", take_flag,
     .offset = offsetof(Settings, unique)},
    {"time", NULL, "Report the seconds, engine, kernel and threads on standard error", take_flag,
     .offset = offsetof(Settings, time)},
    {"record", "FILE", "Keep finished work in FILE. The same command again resumes", take_text,
     .offset = offsetof(Settings, record)},
    {"shard", "I/K", "Do part I, from 1 to K, of the work, and print no total. Needs --record",
     take_shard, .offset = offsetof(Settings, shard)},
    {"skip", "FILE",
     "Leave out the units that this other record holds, and print no total. Needs --record. "
     "Repeatable",
     take_path, offsetof(Settings, records), .repeatable = true},
    {0},
};

static void check_combinations(const Arguments *arguments) {
  static const char *const not_with_unique[] = {"by-column", "by-square", "light-rows", "place",
                                                "block",     "board",     "shard",      "skip"};
  for (size_t i = 0; i < sizeof not_with_unique / sizeof *not_with_unique; i++)
    options_exclude(arguments, "unique", not_with_unique[i]);
  options_exclude(arguments, "record", "by-column");
  options_exclude(arguments, "record", "by-square");
  options_exclude(arguments, "by-column", "by-square");
  option_needs(arguments, "shard", "record");
  option_needs(arguments, "skip", "record");
}

static void count_unrecorded(Session *session, Choice choice, Answer *answer) {
  Driver *driver = &session->driver;
  const Problem *problem = &answer->problem;
  nq_status status;
  if (answer->squares)
    status = count_squares(driver, choice, problem, answer->squares, &answer->total);
  else if (answer->columns)
    status = count_columns(driver, choice, problem, answer->columns, &answer->total);
  else
    status = count_total(driver, choice, problem, &answer->total);
  if (status == NQ_STOPPED) {
    progress_clear(&session->progress);
    fail(EXIT_INCOMPLETE, "stopped by %s at %.1f%% of size %d, with nothing kept%s",
         stop_cause(session), percent(driver->fraction), problem->n,
         answer->squares || answer->columns ? "" : "; with --record FILE a count can be resumed");
  }
  session_check(session, status);
}

static void describe_run(Answer *answer, const Session *session, bool aloud) {
  answer->engine = session->driver.engine->name;
  answer->kernel = kernel_name_for(session->driver.engine, &session->driver.crew);
  answer->threads = session->driver.threads;
  answer->seconds = wall_seconds() - session->start;
  if (aloud)
    note("size %d: %.3f seconds, engine %s, kernel %s, %d thread%s", answer->problem.n,
         answer->seconds, answer->engine, answer->kernel, answer->threads, plural(answer->threads));
}

static ExitCode count_size(const Settings *settings, Session *session, int n, AnswerForm form) {
  Choice choice = settings->question.choice;
  uint128 counts[PROBLEM_MAX_SIZE * PROBLEM_MAX_SIZE];
  Answer answer = {.problem = question_problem(&settings->question, n),
                   .columns = settings->by_column ? counts : NULL,
                   .squares = settings->by_square ? counts : NULL};
  Symmetry symmetry;
  session_restart(session);
  Assignment assignment = {answer.problem, choice,
                           settings->shard.count ? settings->shard : WHOLE_PLAN};
  bool is_part = settings->shard.count || settings->records.count > 1;
  if (is_part)
    count_shard(session, &assignment, &settings->records);
  else if (settings->record)
    answer.total = count_recorded(session, &assignment, &settings->records);
  else
    count_unrecorded(session, choice, &answer);
  if (settings->unique) {
    symmetry = checked_symmetry(session, n, answer.total);
    answer.symmetry = &symmetry;
  }
  describe_run(&answer, session, settings->time);
  return is_part ? EXIT_DONE : print_answer(&answer, form);
}

static ExitCode count_large_size(Settings *settings, Session *session, int n, AnswerForm form) {
  RequestedBoard board = requested_board(&settings->question.problem, n);
  Answer answer = {.problem.n = n};
  session->driver.crew.memory.held = setup_bytes(&board.setup);
  session_restart(session);
  nq_status status = count_large_board(&session->driver, &board.setup, &answer.total);
  if (status == NQ_ERROR_SIZE)
    fail(EXIT_USAGE,
         "size %d with %zu rows left to fill, and a count takes at most %d; try 'nq-count "
         "approximate' or 'nq-board solve'",
         n, (size_t)n - board.setup.placed_count, PROBLEM_MAX_SIZE);
  session_check(session, status);
  if (!answer.total) note_clash(&board.position);
  requested_board_free(&board);
  describe_run(&answer, session, settings->time);
  return print_answer(&answer, form);
}

static void check_large_size(const Arguments *arguments, int n) {
  static const char *const not_for_large[] = {"by-column", "by-square", "light-rows", "record"};
  for (size_t i = 0; i < sizeof not_for_large / sizeof *not_for_large; i++)
    if (n > PROBLEM_MAX_SIZE && option_given(arguments, not_for_large[i]))
      fail(EXIT_USAGE, "--%s reaches size %d, not %d; drop it", not_for_large[i], PROBLEM_MAX_SIZE,
           n);
}

ExitCode count_with(Arguments *arguments, RunJob *run) {
  Settings settings = {0};
  Question *question = &settings.question;
  parse_arguments(arguments, &settings);
  check_combinations(arguments);
  if (settings.record) add_path(&settings.records, settings.record);
  SizeRange sizes = question_sizes(question, arguments, NQ_MAX_SOLVE_SIZE);
  check_large_size(arguments, sizes.last);
  if (settings.record && sizes.first != sizes.last)
    fail(EXIT_USAGE, "--record holds one size, not the range '%s'", question->problem.size);
  AnswerForm form = sizes.is_range ? PRINT_SIZE_AND_COUNT : PRINT_COUNT;
  if (question->json) form = PRINT_JSON;

  Session session;
  session_open(&session, &question->session, arguments, run);
  ExitCode code = EXIT_DONE;
  for (int n = sizes.first; n <= sizes.last; n++)
    if ((n > PROBLEM_MAX_SIZE ? count_large_size(&settings, &session, n, form)
                              : count_size(&settings, &session, n, form)) != EXIT_DONE)
      code = EXIT_CHECK_FAILED;
  problem_options_free(&question->problem);
  free(settings.records.at);
  return code;
}

static ExitCode count(Arguments *arguments) { return count_with(arguments, run_job); }

const Command count_command = {
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Count the solutions of the N-Queens problem exactly",
    .details = "Rows and columns count from 0, and a square is light when row + column is even. "
               "Standard output carries results only. A total that contradicts a published value "
               "is printed and flagged.\n"
               "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 stopped before the "
               "end, 4 the system failed.",
    .examples = "nq-count -n 15 -t 16\n"
                "nq-count 4..12 --unique\n"
                "nq-count -n 8 --by-square\n"
                "nq-count -n 8 --place 3,3 --block 0,1\n"
                "nq-count -n 18 --record q18.rec --time-limit 3600\n",
    .groups = {QUESTION_GROUPS, {options, 0}},
    .run = count,
};
