#include "api/checks.h"

#include <math.h>

nq_status check_size(Context *context, int n, int max_size) {
  if (n >= 1 && n <= max_size) return NQ_OK;
  return failure(context, NQ_ERROR_SIZE, "size %d: expected 1 to %d", n, max_size);
}

static nq_status check_squares(Context *context, int n, const char *kind, const Square *squares,
                               size_t count) {
  if (count && !squares) return failure(context, NQ_ERROR_ARGUMENT, "%s is null", kind);
  for (size_t index = 0; index < count; index++) {
    Square at = squares[index];
    if (at.row < 0 || at.row >= n || at.column < 0 || at.column >= n)
      return failure(context, NQ_ERROR_ARGUMENT,
                     "the %s square %d,%d is off the board: rows and columns run from 0 to %d",
                     kind, at.row, at.column, n - 1);
  }
  return NQ_OK;
}

nq_status check_board(Context *context, const Setup *board, int max_size) {
  nq_status status = check_size(context, board->n, max_size);
  if (status == NQ_OK)
    status = check_squares(context, board->n, "placed", board->placed, board->placed_count);
  if (status == NQ_OK)
    status = check_squares(context, board->n, "blocked", board->blocked, board->blocked_count);
  return status;
}

nq_status check_machine(Context *context) {
  const MachineSettings *machine = &context->machine;
  if (machine->threads < 0 || machine->threads > NQ_MAX_THREADS)
    return failure(context, NQ_ERROR_ARGUMENT, "%d threads: expected 1 to %d, or 0 for the default",
                   machine->threads, NQ_MAX_THREADS);
  if ((unsigned)machine->bind > NQ_BIND_THREADS) return NQ_ERROR_ARGUMENT;
  if (!machine->kernel || kernel_runs_here(machine->kernel)) return NQ_OK;
  return failure(context, NQ_ERROR_KERNEL,
                 "%skernel %s: this CPU cannot run it; the fastest here is %s",
                 option_prefix(context), machine->kernel->name, kernel_fastest()->name);
}

nq_status check_choice(Context *context, Choice *choice, int n) {
  const char *prefix = option_prefix(context), *plan = choice->rules ? choice->rules->name : NULL;
  const Engine *engine = plan ? plan_named(plan).engine : choice->engine;
  if (choice->engine && choice->engine != engine)
    return failure(context, NQ_ERROR_ARGUMENT,
                   "%splan %s belongs to the %s engine; drop %sengine %s", prefix, plan,
                   engine->name, prefix, choice->engine->name);
  choice->engine = engine;
  if (!engine || n <= engine->max_size) return NQ_OK;
  if (plan)
    return failure(context, NQ_ERROR_SIZE, "%splan %s reaches size %d, not %d; drop it", prefix,
                   plan, engine->max_size, n);
  return failure(context, NQ_ERROR_SIZE, "%sengine %s reaches size %d, not %d; use %sengine auto",
                 prefix, engine->name, engine->max_size, n, prefix);
}

nq_status check_seconds(Context *context, double seconds) {
  if (isfinite(seconds) && seconds >= 0) return NQ_OK;
  return failure(context, NQ_ERROR_ARGUMENT, "%g seconds: expected 0 or more", seconds);
}
