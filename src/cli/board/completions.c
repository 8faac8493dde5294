#include "cli/board/completions.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "api/questions.h"

static atomic_bool interrupted;

static void note_interrupt(int number) {
  (void)number;
  interrupted = true;
}

static bool goes_on(double fraction, void *data) {
  (void)fraction, (void)data;
  return !interrupted;
}

static bool keep_first(const int *columns, int n, void *data) {
  Completion *completion = data;
  memcpy(completion->columns, columns, (size_t)n * sizeof *columns);
  completion->exists = true;
  return false;
}

// Ctrl-C stops a question on this context, until the caller puts back the handler in `before`.
static Context interruptible_context(sighandler_t *before) {
  interrupted = false;
  *before = signal(SIGINT, note_interrupt);
  return (Context){.progress.hook = goes_on};
}

nq_status count_completions(const Position *position, uint128 *count) {
  Setup board = position_setup(position);
  if (board.n > (setup_has_squares(&board) ? PROBLEM_MAX_SIZE : NQ_MAX_SIZE)) return NQ_ERROR_SIZE;
  sighandler_t before;
  Context context = interruptible_context(&before);
  CountAnswer answer;
  nq_status status = ask_count(&context, &(CountQuestion){.board = board}, &answer);
  signal(SIGINT, before);
  *count = answer.total;
  return status;
}

nq_status find_completion(const Position *position, Completion *completion) {
  Setup board = position_setup(position);
  completion->exists = false;
  if (board.n > PROBLEM_MAX_SIZE) return NQ_ERROR_SIZE;
  sighandler_t before;
  Context context = interruptible_context(&before);
  nq_status status = ask_list(&context, &board, false, keep_first, completion);
  signal(SIGINT, before);
  return completion->exists ? NQ_OK : status;
}
