// What is to be counted, and by which engine: the options that counting and `estimate` share.
#ifndef NQ_CLI_COUNT_QUESTION_H
#define NQ_CLI_COUNT_QUESTION_H

#include "cli/common/problem_options.h"
#include "cli/common/session.h"

// Starts zeroed.
typedef struct {
  ProblemOptions problem; // first, where SIZE_OPTION looks for it
  Choice choice;
  const char *light_rows; // as typed
  SessionOptions session;
  bool json;
} Question;

extern const Option question_options[];
// Puts the names of the plans into the help of --plan. Call it before run_program().
void list_plans_in_help(void);

// For a command whose settings start with a Question.
#define QUESTION_GROUPS                                                                            \
  {question_options, 0}, {constraint_options, offsetof(Question, problem)},                        \
      {kernel_options, offsetof(Question, session)}, {                                             \
    session_options, offsetof(Question, session)                                                   \
  }

// Both end the program on a mistake.
SizeRange question_sizes(Question *question, const Arguments *arguments, int max_constrained);
Problem question_problem(const Question *question, int n);

#define ENGINE_CHOICES "auto|split|backtrack|reference|constrained"
TakeValue take_engine; // const Engine *, which stays null for auto

#endif
