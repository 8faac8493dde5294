// One short local search solves nearly every board. If it fails, and so do two that start from the
// placed queens' pattern, the forced queens are placed. On what is left, rounds of the exact
// search, which can prove that there is no solution, take turns with longer local ones.
#include "search/solve.h"

#include <stdlib.h>
#include <string.h>

#include "run/ordered.h"
#include "search/forced.h"
#include "search/local.h"
#include "search/sweep.h"

enum {
  // For the first attempts. An open board needs about 4, and a large one must not fail slowly.
  PROBES_PER_ROW = 32,
  SPARE_PROBES_PER_ROW = 256,
  MOST_SPARE_PROBES = 1 << 24,
  FIRST_ATTEMPTS = START_PATTERN_UP + 1, // one from each kind of start
  FEW_ROWS = 32, // to which the exact search is left alone after the first attempts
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
  bool is_filled;
} Solver;

typedef struct {
  bool is_filled;
  int filling[];
} Attempted;

// The first attempt runs alone, and where it is long enough to watch it nearly always succeeds.
static bool shows_progress(const Solver *solver) {
  return !solver->attempts && solver->subboard->count >= LONG_ATTEMPT_ROWS;
}

static nq_status attempt(void *data, const Task *task) {
  Solver *solver = data;
  Attempted *attempted = task->result;
  uint64_t number = solver->attempts + task->number;
  LocalAttempt how = {number < FIRST_ATTEMPTS ? (LocalStart)number : START_EMPTY,
                      generator_for(solver->seed, number), solver->probes, task->stop,
                      shows_progress(solver) ? &solver->standing : NULL};
  attempted->is_filled = search_locally(solver->subboard, how, task->scratch, attempted->filling);
  return NQ_OK;
}

static bool keep_if_filled(void *data, uint64_t number, const void *result) {
  (void)number;
  Solver *solver = data;
  const Attempted *attempted = result;
  solver->is_filled = attempted->is_filled;
  if (solver->is_filled)
    memcpy(solver->filling, attempted->filling, (size_t)solver->subboard->count * sizeof(int));
  return !solver->is_filled;
}

static double fraction_standing(void *data) {
  const Solver *solver = data;
  return share_done(solver->standing, solver->subboard->count);
}

static nq_status make_attempts(Solver *solver, Context *context, uint64_t count) {
  const Subboard *subboard = solver->subboard;
  OrderedTasks tasks = {.count = count,
                        .scratch_bytes = local_scratch_bytes(subboard),
                        .result_bytes = sizeof(Attempted) + (size_t)subboard->count * sizeof(int),
                        .shared_bytes = subboard->bytes,
                        .is_brief = count == 1 && subboard->count <= FEW_ROWS,
                        .data = solver,
                        .work = attempt,
                        .collect = keep_if_filled,
                        .fraction_done = fraction_standing};
  nq_status status = run_in_order(context, &tasks);
  solver->attempts += count;
  return status;
}

// For a subboard too large to search exactly.
static nq_status go_on_locally(Solver *solver, Context *context) {
  nq_status status = NQ_OK;
  while (status == NQ_OK && !solver->is_filled) {
    status = make_attempts(solver, context, ATTEMPTS_PER_ROUND);
    solver->probes += solver->probes / 2;
  }
  return status;
}

static nq_status take_turns(Solver *solver, Context *context, Sweep *sweep) {
  nq_status status = NQ_OK;
  while (status == NQ_OK && sweep->branch_count && !solver->is_filled) {
    int64_t probes = sweep->branch_count * sweep->steps * PROBES_PER_STEP / ATTEMPTS_PER_ROUND;
    if (probes > solver->probes) solver->probes = probes;
    status = sweep_round(sweep, context, solver->filling);
    solver->is_filled = sweep->solutions;
    if (status == NQ_OK && sweep->branch_count && solver->subboard->count > FEW_ROWS)
      status = make_attempts(solver, context, ATTEMPTS_PER_ROUND);
  }
  return status == NQ_OK && !solver->is_filled ? NQ_NO_SOLUTION : status;
}

static nq_status search_on(Solver *solver, Context *context) {
  Sweep sweep;
  nq_status status = sweep_init(&sweep, context, solver->subboard);
  if (status == NQ_ERROR_SIZE)
    status = go_on_locally(solver, context);
  else if (status == NQ_OK)
    status = take_turns(solver, context, &sweep);
  sweep_release(&sweep);
  return status;
}

static int64_t first_probes(const Subboard *subboard) {
  int64_t rows = subboard->count, spare = SPARE_PROBES_PER_ROW * (rows + SPARE_PROBES_PER_ROW);
  return PROBES_PER_ROW * rows + (spare < MOST_SPARE_PROBES ? spare : MOST_SPARE_PROBES);
}

// Fills the rows of the filling that have NO_COLUMN.
static nq_status fill_the_rest(Context *context, const Subboard *subboard, uint64_t seed,
                               int *filling) {
  Subboard rest;
  nq_status status = subboard_init_rest(&rest, subboard, filling);
  Solver solver = {.subboard = &rest,
                   .seed = seed,
                   .attempts = FIRST_ATTEMPTS,
                   .probes = first_probes(&rest),
                   .filling = malloc(((size_t)rest.count + 1) * sizeof(int))};
  if (!solver.filling) status = NQ_ERROR_MEMORY;
  if (status == NQ_OK && rest.count) status = search_on(&solver, context);
  for (int row = 0, next = 0; status == NQ_OK && next < rest.count; row++)
    if (filling[row] == NO_COLUMN) filling[row] = solver.filling[next++];
  free(solver.filling);
  subboard_release(&rest);
  return status;
}

nq_status fill_subboard(Context *context, const Subboard *subboard, uint64_t seed, int *filling) {
  if (subboard->has_clash) return NQ_NO_SOLUTION;
  Solver solver = {
      .subboard = subboard, .seed = seed, .probes = first_probes(subboard), .filling = filling};
  nq_status status = make_attempts(&solver, context, 1);
  if (status == NQ_OK && !solver.is_filled)
    status = make_attempts(&solver, context, FIRST_ATTEMPTS - 1);
  if (status != NQ_OK || solver.is_filled) return status;
  status = find_forced_queens(context, subboard, filling);
  return status == NQ_OK ? fill_the_rest(context, subboard, seed, filling) : status;
}

nq_status solve_setup(Context *context, const Setup *setup, uint64_t seed, int *columns) {
  Subboard subboard;
  nq_status status = subboard_init(&subboard, setup);
  int *filling = malloc(((size_t)subboard.count + 1) * sizeof *filling);
  if (!filling) status = NQ_ERROR_MEMORY;
  if (status == NQ_OK) status = fill_subboard(context, &subboard, seed, filling);
  if (status == NQ_OK) status = subboard_complete(&subboard, filling, columns);
  free(filling);
  subboard_release(&subboard);
  return status;
}
