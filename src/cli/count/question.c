#include "cli/count/question.h"

#include <stdio.h>
#include <string.h>

#include "engine/registry.h"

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

const Option question_options[] = {
    SIZE_OPTION("The board size: 1 to 32, or to 64 with constraints. A plain count takes any size "
                "with at most 64 rows left to fill. A..B is a range. Default: 8"),
    {"engine", ENGINE_CHOICES,
     "The way to count. split and backtrack reach size 32. Default: the fastest for the request",
     take_engine, .offset = offsetof(Question, choice.engine)},
    {"plan", plan_names,
     "The way to cut the work into units, and so the engine. Shards to be merged must share one. "
     "Default: a record's own, or else the engine's newest",
     take_plan, .offset = offsetof(Question, choice.rules)},
    {"json", NULL, "Print a JSON object on one line for each size", take_flag,
     .offset = offsetof(Question, json)},
    {"light-rows", "R,R,...",
     "Count only solutions whose queens on light squares stand in exactly these rows", take_rows,
     .offset = offsetof(Question, light_rows)},
    {0},
};

// A plan brings its engine with it.
static void follow_plan(Choice *choice, int size) {
  const Engine *engine = plan_named(choice->rules->name).engine;
  if (choice->engine && choice->engine != engine)
    fail(EXIT_USAGE, "--plan %s belongs to the %s engine; drop --engine %s", choice->rules->name,
         engine->name, choice->engine->name);
  if (size > engine->max_size)
    fail(EXIT_USAGE, "--plan %s reaches size %d, not %d; drop it", choice->rules->name,
         engine->max_size, size);
  choice->engine = engine;
}

SizeRange question_sizes(Question *question, const Arguments *arguments, int max_constrained) {
  bool constrained = constraints_given(&question->problem) || question->light_rows;
  question->problem.limits = &question->session;
  SizeRange sizes =
      requested_sizes(&question->problem, arguments, constrained ? max_constrained : NQ_MAX_SIZE);
  if (question->choice.rules) follow_plan(&question->choice, sizes.last);
  const Engine *engine = question->choice.engine;
  if (engine && sizes.last > engine->max_size)
    fail(EXIT_USAGE, "--engine %s reaches size %d, not %d; use --engine auto", engine->name,
         engine->max_size, sizes.last);
  if (engine && !engine->uses_kernel && question->session.crew.kernel)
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

Problem question_problem(const Question *question, int n) {
  Problem problem = requested_problem(&question->problem, n);
  if (question->light_rows) problem_set_light_rows(&problem, parse_rows(question->light_rows, n));
  return problem;
}
