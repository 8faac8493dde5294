// Where the solutions are few they are all listed, and where they are many they are drawn by
// rejection. Not knowing which holds, it gives both ever more time until one is ready.
#include "search/sample.h"

#include <math.h>
#include <stdlib.h>

#include "run/ordered.h"
#include "search/catalogue.h"
#include "search/rejection.h"
#include "search/solve.h"

enum {
  FEW_ROWS = 24,       // for which the catalogue has the first turn
  PREPARING_DRAWS = 4, // that take about as long as getting ready does
};

typedef struct {
  Subboard subboard;
  Catalogue catalogue;
  Rejection rejection;
  uint64_t seed, count, visited;
  nq_solution_fn *visit;
  void *data;
  bool is_stopped; // by `visit`
} Sampler;

// Neither way to draw would ever be ready on a hard board without a solution.
static nq_status ensure_a_solution(const Sampler *sampler, Context *context) {
  int *filling = malloc(((size_t)sampler->subboard.count + 1) * sizeof *filling);
  if (!filling) return NQ_ERROR_MEMORY;
  nq_status status = fill_subboard(context, &sampler->subboard, sampler->seed, filling);
  free(filling);
  return status;
}

// By Markov's inequality, an unbiased estimate is seldom a thousand times the count.
static bool may_be_listed(const Sampler *sampler) {
  return !sampler->catalogue.is_too_large &&
         moments_log_mean(&sampler->rejection.trial.moments) <
             log(1000 * catalogue_capacity(&sampler->catalogue));
}

static nq_status get_ready(Sampler *sampler, Context *context) {
  Catalogue *catalogue = &sampler->catalogue;
  nq_status status = ensure_a_solution(sampler, context);
  if (status == NQ_OK && sampler->subboard.count <= FEW_ROWS)
    status = catalogue_extend(catalogue, context);
  if (status == NQ_OK && !catalogue->is_whole)
    status = rejection_init(&sampler->rejection, context, &sampler->subboard, sampler->seed);
  while (status == NQ_OK && !catalogue->is_whole) {
    status = rejection_prepare(&sampler->rejection, context);
    if (sampler->rejection.is_ready) {
      catalogue_release(catalogue);
      return status;
    }
    if ((status == NQ_OK || status == NQ_ERROR_SIZE) && may_be_listed(sampler))
      status = catalogue_extend(catalogue, context);
  }
  return status == NQ_OK && !catalogue->count ? NQ_ERROR_CHECK : status;
}

typedef struct {
  bool is_accepted;
  int columns[]; // of the board, and then room for the filling
} Proposal;

static nq_status propose(void *data, const Task *task) {
  const Sampler *sampler = data;
  const Catalogue *catalogue = &sampler->catalogue;
  Generator generator = generator_for(sampler->seed, task->number);
  Proposal *proposal = task->result;
  int *filling = proposal->columns + sampler->subboard.n;
  if (catalogue->is_whole)
    filling = catalogue_filling(catalogue, generate_below(&generator, catalogue->count));
  proposal->is_accepted = catalogue->is_whole || rejection_draw(&sampler->rejection, &generator,
                                                                task->stop, task->scratch, filling);
  if (!proposal->is_accepted) return NQ_OK;
  return subboard_complete(&sampler->subboard, filling, proposal->columns);
}

static bool pass_on(void *data, uint64_t number, const void *result) {
  (void)number;
  Sampler *sampler = data;
  const Proposal *proposal = result;
  if (!proposal->is_accepted) return true;
  sampler->is_stopped = !sampler->visit(proposal->columns, sampler->subboard.n, sampler->data);
  return !sampler->is_stopped && ++sampler->visited < sampler->count;
}

static double fraction_done(void *data) {
  const Sampler *sampler = data;
  return share_done((double)sampler->visited, (double)sampler->count);
}

static nq_status draw_all(Sampler *sampler, Context *context) {
  const Catalogue *catalogue = &sampler->catalogue;
  const Pilot *pilot = &sampler->rejection.pilot;
  OrderedTasks tasks = {
      .count = sampler->count ? ENDLESS_TASKS : 0,
      .scratch_bytes = catalogue->is_whole ? 0 : population_scratch_bytes(&pilot->filter),
      .result_bytes =
          sizeof(Proposal) + (size_t)(sampler->subboard.n + sampler->subboard.count) * sizeof(int),
      .shared_bytes = pilot->guide.bytes + catalogue->cover.bytes + catalogue->fillings.bytes,
      .data = sampler,
      .work = propose,
      .collect = pass_on,
      .fraction_done = fraction_done};
  nq_status status = run_in_order(context, &tasks);
  return sampler->is_stopped ? NQ_STOPPED : status;
}

nq_status sample_solutions(Context *context, const Setup *setup, uint64_t seed, uint64_t count,
                           nq_solution_fn *visit, void *data) {
  Sampler sampler = {.seed = seed, .count = count, .visit = visit, .data = data};
  sampler.catalogue.subboard = &sampler.subboard;
  double ready = share_done(PREPARING_DRAWS, (double)PREPARING_DRAWS + (double)count);
  progress_stage(&context->progress, 0, ready);
  nq_status status = subboard_init(&sampler.subboard, setup);
  if (status == NQ_OK) status = get_ready(&sampler, context);
  if (status == NQ_ERROR_SIZE)
    failure(
        context, status,
        "the solutions are too many to list, and too rare among random placements to draw evenly");
  progress_stage(&context->progress, ready, 1);
  if (status == NQ_OK) status = draw_all(&sampler, context);
  pilot_release(&sampler.rejection.pilot);
  catalogue_release(&sampler.catalogue);
  subboard_release(&sampler.subboard);
  return status;
}
