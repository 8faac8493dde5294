#include "cli/count/count_options.h"

#include <stdio.h>
#include <string.h>

#include "api/checks.h"

void take_engine(const Option *option, const char *text, void *field) {
  if (strcmp(text, "auto") == 0) return;
  const Engine *engine = engine_named(text);
  if (!engine) reject_value(option, text, option->value);
  *(const Engine **)field = engine;
}

static char plan_names[128];

void list_plans_in_help(void) {
  for (int i = 0; plan_at(i).rules; i++) {
    size_t used = strlen(plan_names);
    if (engine_is_offered(plan_at(i).engine))
      snprintf(plan_names + used, sizeof plan_names - used, "%s%s", used ? "|" : "",
               plan_at(i).rules->name);
  }
}

static void take_plan(const Option *option, const char *text, void *field) {
  Choice named = plan_named(text);
  if (!engine_is_offered(named.engine)) reject_value(option, text, option->value);
  *(const PlanRules **)field = named.rules;
}

// Unlike take_text, this allows the empty list.
static void take_rows(const Option *option, const char *text, void *field) {
  (void)option;
  *(const char **)field = text;
}

const Option count_options[] = {
    SIZE_OPTION("The board size: 1 to 32, or to 64 with constraints. A plain count takes any size "
                "with at most 64 rows left to fill. A..B is a range. Default: 8"),
    {"engine", ENGINE_CHOICES,
     "The way to count. split and backtrack reach size 32. Default: the fastest for the request",
     take_engine, .offset = offsetof(CountOptions, choice.engine)},
    {"plan", plan_names,
     "The way to cut the work into units, and so the engine. Shards to be merged must share one. "
     "Default: a record's own, or else the newest that suits the count",
     take_plan, .offset = offsetof(CountOptions, choice.rules)},
    {"json", NULL, "Print a JSON object on one line for each size", take_flag,
     .offset = offsetof(CountOptions, json)},
    {"light-rows", "R,R,...",
     "Count only solutions whose queens on light squares stand in exactly these rows", take_rows,
     .offset = offsetof(CountOptions, light_rows)},
    {0},
};

SizeRange count_sizes(CountOptions *counting, const Arguments *arguments, int max_constrained) {
  bool constrained = constraints_given(&counting->problem) || counting->light_rows;
  counting->problem.limits = &counting->session;
  SizeRange sizes =
      requested_sizes(&counting->problem, arguments, constrained ? max_constrained : NQ_MAX_SIZE);
  Context context = program_context(NULL, NULL);
  check_answer(&context, check_choice(&context, &counting->choice, sizes.last));
  const Engine *engine = counting->choice.engine;
  if (engine && !engine->uses_kernel && counting->session.machine.kernel)
    note("the %s engine uses no kernel, so --kernel has no effect on it", engine->name);
  return sizes;
}

static uint64_t parse_rows(const char *text, int n) {
  uint64_t rows = 0;
  for (const char *next = text; *next;) {
    long long row;
    if ((rows && *next++ != ',') || !scan_number(&next, &row))
      fail(EXIT_USAGE, "--light-rows '%s': expected rows with commas between, such as 0,3,4", text);
    if (row >= n)
      fail(EXIT_USAGE, "--light-rows: row %lld is off the board, whose rows run from 0 to %d", row,
           n - 1);
    if (rows >> row & 1) fail(EXIT_USAGE, "--light-rows: row %lld is given twice; keep one", row);
    rows |= UINT64_C(1) << row;
  }
  return rows;
}

CountQuestion count_question(CountOptions *counting, const Position *board) {
  CountQuestion question = {.board = position_setup(board), .choice = counting->choice};
  if (counting->light_rows) {
    counting->light_row_set = parse_rows(counting->light_rows, board->n);
    question.light_rows = &counting->light_row_set;
  }
  return question;
}
