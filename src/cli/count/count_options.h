// What is to be counted, and by which engine: the options that counting and `estimate` share.
#ifndef NQ_CLI_COUNT_COUNT_OPTIONS_H
#define NQ_CLI_COUNT_COUNT_OPTIONS_H

#include "cli/common/problem_options.h"
#include "cli/common/session.h"

// Starts zeroed.
typedef struct {
  ProblemOptions problem; // first, where SIZE_OPTION looks for it
  Choice choice;
  const char *light_rows; // as typed
  uint64_t light_row_set;
  SessionOptions session;
  bool json;
} CountOptions;

extern const Option count_options[];
// Puts the names of the plans into the help of --plan. Call it before run_program().
void list_plans_in_help(void);

// For a command whose settings start with a CountOptions.
#define COUNT_GROUPS                                                                               \
  {count_options, 0}, {constraint_options, offsetof(CountOptions, problem)},                       \
      {kernel_options, offsetof(CountOptions, session)}, {                                         \
    session_options, offsetof(CountOptions, session)                                               \
  }

// Both end the program on a mistake. A range is checked whole, before any of it is counted.
SizeRange count_sizes(CountOptions *counting, const Arguments *arguments, int max_constrained);
// The question points into the board and the options.
CountQuestion count_question(CountOptions *counting, const Position *board);

#define ENGINE_CHOICES "auto|split|backtrack|reference|constrained"
TakeValue take_engine; // const Engine *, which stays null for auto

#endif
