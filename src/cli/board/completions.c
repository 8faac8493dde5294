#include "cli/board/completions.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "search/enumerate.h"

static atomic_bool interrupted;

static void note_interrupt(int number) {
  (void)number;
  interrupted = true;
}

// Returns the handler to put back.
static sighandler_t catch_interrupt(void) {
  interrupted = false;
  return signal(SIGINT, note_interrupt);
}

static bool search_goes_on(void *context) {
  (void)context;
  return !interrupted;
}

static bool count_goes_on(double fraction, void *context) {
  (void)fraction;
  return search_goes_on(context);
}

static size_t list_marked(const Position *position, Mark mark, nq_square *squares) {
  size_t count = 0;
  for (Square at = {0, 0}; at.row < position->n; at.row++)
    for (at.column = 0; at.column < position->n; at.column++)
      if (position_has(position, at, mark)) squares[count++] = (nq_square){at.row, at.column};
  return count;
}

nq_status count_completions(const Position *position, nq_uint128 *count) {
  if (position->n > PROBLEM_MAX_SIZE) return NQ_ERROR_SIZE;
  nq_square placed[PROBLEM_MAX_SIZE * PROBLEM_MAX_SIZE], blocked[sizeof placed / sizeof *placed];
  nq_options options = nq_default_options();
  options.placed = placed;
  options.placed_count = list_marked(position, MARK_QUEEN, placed);
  options.blocked = blocked;
  options.blocked_count = list_marked(position, MARK_BLOCKED, blocked);
  options.progress = count_goes_on;
  sighandler_t before = catch_interrupt();
  nq_status status = nq_count(position->n, &options, count);
  signal(SIGINT, before);
  return status;
}

static bool keep_first(const int *columns, int n, void *context) {
  Completion *completion = context;
  memcpy(completion->columns, columns, (size_t)n * sizeof *columns);
  completion->exists = true;
  return false;
}

nq_status find_completion(const Position *position, Completion *completion) {
  completion->exists = false;
  if (position->n > PROBLEM_MAX_SIZE) return NQ_ERROR_SIZE;
  Problem problem = position_problem(position);
  sighandler_t before = catch_interrupt();
  nq_status status = enumerate_with_poll(&problem, keep_first, search_goes_on, completion);
  signal(SIGINT, before);
  return completion->exists ? NQ_OK : status;
}
