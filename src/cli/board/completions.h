// The searches behind `play`. Ctrl-C ends one with NQ_STOPPED, and not the game. A board past
// PROBLEM_MAX_SIZE is NQ_ERROR_SIZE.
#ifndef NQ_CLI_BOARD_COMPLETIONS_H
#define NQ_CLI_BOARD_COMPLETIONS_H

#include "base/wide.h"
#include "board/position.h"

nq_status count_completions(const Position *position, uint128 *count);

typedef struct {
  bool exists;
  int columns[PROBLEM_MAX_SIZE];
} Completion;

nq_status find_completion(const Position *position, Completion *completion);

#endif
