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

// Counts them, or else finds the first.
static nq_status ask(const Position *position, uint128 *count, Completion *first) {
  if (position->n > PROBLEM_MAX_SIZE) return NQ_ERROR_SIZE;
  nq_position lists = {0};
  Setup board;
  nq_status status = position_setup(position, &lists, &board);
  if (status == NQ_OK && count && !setup_has_squares(&board) && board.n > NQ_MAX_SIZE)
    status = NQ_ERROR_SIZE;
  interrupted = false;
  sighandler_t before = signal(SIGINT, note_interrupt);
  Context context = {.progress.hook = goes_on};
  CountAnswer answer = {0};
  if (status == NQ_OK && count)
    status = ask_count(&context, &(CountQuestion){.board = board}, &answer);
  if (status == NQ_OK && first) status = ask_list(&context, &board, false, keep_first, first);
  signal(SIGINT, before);
  if (count) *count = answer.total;
  nq_position_free(&lists);
  return status;
}

nq_status count_completions(const Position *position, uint128 *count) {
  return ask(position, count, NULL);
}

nq_status find_completion(const Position *position, Completion *completion) {
  completion->exists = false;
  nq_status status = ask(position, NULL, completion);
  return completion->exists ? NQ_OK : status;
}
