#include "cli/board/selection.h"

#include "api/questions.h"
#include "cli/common/session.h"

const Option selection_options[] = {
    {"unique", NULL,
     "Only the first of each set of rotations and reflections. Not with constraints", take_flag,
     .offset = offsetof(Selection, unique)},
    {0},
};

void exclude_unique_with_constraints(const Arguments *arguments) {
  options_exclude(arguments, "unique", "place");
  options_exclude(arguments, "unique", "block");
  options_exclude(arguments, "unique", "board");
}

typedef struct {
  nq_solution_fn *visit;
  void *data;
  long long limit, visited;
} Limiter;

static bool visit_up_to_limit(const int *columns, int n, void *data) {
  Limiter *limiter = data;
  limiter->visited++;
  return limiter->visit(columns, n, limiter->data) && limiter->visited != limiter->limit;
}

long long visit_selection(const Position *board, Selection selection, nq_solution_fn *visit,
                          nq_progress_fn *poll, void *data) {
  Context context = program_context(poll, data);
  context.progress.ignores_clock = true;
  Limiter limiter = {visit, data, selection.limit, 0};
  Setup setup = position_setup(board);
  nq_status status = ask_list(&context, &setup, selection.unique, visit_up_to_limit, &limiter);
  if (status != NQ_STOPPED) check_answer(&context, status);
  return limiter.visited;
}
