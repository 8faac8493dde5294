// Which solutions list and draw take: all, or one of each symmetry class, up to a limit.
#ifndef NQ_CLI_BOARD_SELECTION_H
#define NQ_CLI_BOARD_SELECTION_H

#include "board/position.h"
#include "cli/common/options.h"

typedef struct {
  bool unique;
  long long limit; // 0 for none
} Selection;

// --unique. Each command words its own --limit.
extern const Option selection_options[];

// Constraints break the symmetry that --unique divides out.
void exclude_unique_with_constraints(const Arguments *arguments);

// Returns how many solutions it visited. `poll` is optional, and is called between them every few
// milliseconds. Both get `data`.
long long visit_selection(const Position *board, Selection selection, nq_solution_fn *visit,
                          nq_progress_fn *poll, void *data);

#endif
