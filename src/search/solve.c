// One short local search solves nearly every board. If it fails, rounds of the exact search, which
// alone can prove that there is no solution, take turns with longer local ones.
#include "search/solve.h"

#include <stdlib.h>
#include <string.h>

#include "run/tasks.h"
#include "search/local.h"
#include "search/sweep.h"

enum {
  PROBES_PER_ROW = 256, // for the first attempt; an open board needs about 4
  FEW_ROWS = 32,        // to which the exact search is left alone after the first attempt
  ATTEMPTS_PER_ROUND = 8,
  PROBES_PER_STEP = 32, // that take about as long
  LONG_ATTEMPT_ROWS = 1 << 17,
};

typedef struct {
  const Subboard *subboard;
  uint64_t seed, attempts; // made so far
  int64_t probes;          // for each of the next
  atomic_int standing;
  int *filling;
  bool is_filled, has_empty_line;
} Solver;

typedef struct {
  bool is_filled;
  int filling[];
} Attempted;

// The first attempt runs alone, and where it is long enough to watch it is also sure to succeed.
static bool shows_progress(const Solver *solver) {
  return !solver->attempts && solver->subboard->count >= LONG_ATTEMPT_ROWS;
}

static nq_status attempt(void *context, const Task *task) {
  Solver *solver = context;
  Attempted *attempted = task->result;
  LocalAttempt how = {dice_for(solver->seed, solver->attempts + task->number), solver->probes,
                      task->stop, shows_progress(solver) ? &solver->standing : NULL};
  attempted->is_filled = search_locally(solver->subboard, how, task->scratch, attempted->filling);
  return NQ_OK;
}

static bool hear_attempt(void *context, uint64_t number, const void *result) {
  (void)number;
  Solver *solver = context;
  const Attempted *attempted = result;
  solver->is_filled = attempted->is_filled;
  if (solver->is_filled)
    memcpy(solver->filling, attempted->filling, (size_t)solver->subboard->count * sizeof(int));
  return !solver->is_filled;
}

static double fraction_standing(void *context) {
  const Solver *solver = context;
  return share_done(solver->standing, solver->subboard->count);
}

static nq_status make_attempts(Solver *solver, Driver *driver, uint64_t count) {
  const Subboard *subboard = solver->subboard;
  Tasks tasks = {.count = count,
                 .scratch_bytes = local_scratch_bytes(subboard),
                 .result_bytes = sizeof(Attempted) + (size_t)subboard->count * sizeof(int),
                 .shared_bytes = subboard->bytes,
                 .context = solver,
                 .work = attempt,
                 .hear = hear_attempt,
                 .fraction_done = fraction_standing};
  nq_status status = run_tasks(driver, &tasks);
  solver->attempts += count;
  return status;
}

// Each search starts at a random place, as the safe squares may all lie at one end.
static nq_status seek_empty_line(void *context, const Task *task) {
  Solver *solver = context;
  const Subboard *subboard = solver->subboard;
  int count = subboard->count;
  Dice dice = dice_for(0, 0);
  for (int line = 0; line < count && !solver->has_empty_line && !is_stopped(task->stop); line++) {
    bool row_has = false, column_has = false;
    int start = (int)dice_below(&dice, (uint64_t)count);
    for (int i = start; i < start + count && !(row_has && column_has); i++) {
      row_has |= subboard_is_safe(subboard, subboard->rows[line], subboard->columns[i % count]);
      column_has |= subboard_is_safe(subboard, subboard->rows[i % count], subboard->columns[line]);
    }
    solver->has_empty_line = !row_has || !column_has;
  }
  return NQ_OK;
}

// For a subboard too large to search exactly. The only proof left is a line with no safe square.
static nq_status go_on_locally(Solver *solver, Driver *driver) {
  nq_status status =
      run_tasks(driver, &(Tasks){.count = 1, .context = solver, .work = seek_empty_line});
  if (status == NQ_OK && solver->has_empty_line) return NQ_NO_SOLUTION;
  while (status == NQ_OK && !solver->is_filled) {
    status = make_attempts(solver, driver, ATTEMPTS_PER_ROUND);
    solver->probes += solver->probes / 2;
  }
  return status;
}

static nq_status take_turns(Solver *solver, Driver *driver, Sweep *sweep) {
  nq_status status = NQ_OK;
  while (status == NQ_OK && sweep->open && !solver->is_filled) {
    int64_t probes = sweep->open * sweep->steps * PROBES_PER_STEP / ATTEMPTS_PER_ROUND;
    if (probes > solver->probes) solver->probes = probes;
    status = sweep_round(sweep, driver, solver->filling);
    solver->is_filled = sweep->solutions;
    if (status == NQ_OK && sweep->open && solver->subboard->count > FEW_ROWS)
      status = make_attempts(solver, driver, ATTEMPTS_PER_ROUND);
  }
  return status == NQ_OK && !solver->is_filled ? NQ_NO_SOLUTION : status;
}

nq_status fill_subboard(Driver *driver, const Subboard *subboard, uint64_t seed, int *filling) {
  if (subboard->has_clash) return NQ_NO_SOLUTION;
  Solver solver = {.subboard = subboard, .seed = seed, .filling = filling};
  solver.probes = PROBES_PER_ROW * ((int64_t)subboard->count + PROBES_PER_ROW);
  nq_status status = make_attempts(&solver, driver, 1);
  if (status != NQ_OK || solver.is_filled) return status;
  Sweep sweep;
  status = sweep_init(&sweep, driver, subboard);
  if (status == NQ_ERROR_SIZE)
    status = go_on_locally(&solver, driver);
  else if (status == NQ_OK)
    status = take_turns(&solver, driver, &sweep);
  sweep_release(&sweep);
  return status;
}

nq_status solve_setup(Driver *driver, const Setup *setup, uint64_t seed, int *columns) {
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  int *filling = malloc(((size_t)subboard.count + 1) * sizeof *filling);
  if (!filling) status = NQ_ERROR_MEMORY;
  if (status == NQ_OK) status = fill_subboard(driver, &subboard, seed, filling);
  if (status == NQ_OK) status = subboard_complete(&subboard, filling, columns);
  free(filling);
  subboard_release(&subboard);
  return status;
}
