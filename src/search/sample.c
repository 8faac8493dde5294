// Where the solutions are few they are all listed, and where they are many a lottery finds them.
// Not knowing which holds, it gives both ever more time until one is ready.
#include "search/sample.h"

#include <stdlib.h>

#include "run/tasks.h"
#include "search/catalogue.h"
#include "search/lottery.h"
#include "search/solve.h"

enum {
  FEW_ROWS = 24,       // for which the catalogue has the first turn
  PREPARING_DRAWS = 4, // that take about as long as getting ready does
};

typedef struct {
  Subboard subboard;
  Catalogue catalogue;
  Guide guide;
  Lottery lottery;
  uint64_t seed, count, visited;
  nq_solution_fn *visit;
  void *context;
  Driver *driver;
  bool is_dismissed; // by `visit`
} Sampler;

// Neither way to draw would ever be ready on a hard board without a solution.
static nq_status ensure_a_solution(const Sampler *sampler, Driver *driver) {
  int *filling = malloc(((size_t)sampler->subboard.count + 1) * sizeof *filling);
  if (!filling) return NQ_ERROR_MEMORY;
  nq_status status = fill_subboard(driver, &sampler->subboard, sampler->seed, filling);
  free(filling);
  return status;
}

static nq_status get_ready(Sampler *sampler, Driver *driver) {
  Catalogue *catalogue = &sampler->catalogue;
  nq_status status = ensure_a_solution(sampler, driver);
  if (status == NQ_OK && sampler->subboard.count <= FEW_ROWS)
    status = catalogue_extend(catalogue, driver);
  if (status == NQ_OK && !catalogue->is_whole)
    status = guide_init(&sampler->guide, driver, &sampler->subboard);
  while (status == NQ_OK && !catalogue->is_whole) {
    status = lottery_rehearse(&sampler->lottery, driver, sampler->seed);
    if (status != NQ_OK || sampler->lottery.is_fair) {
      catalogue_release(catalogue);
      return status;
    }
    status = catalogue_extend(catalogue, driver);
  }
  return status == NQ_OK && !catalogue->count ? NQ_ERROR_CHECK : status;
}

typedef struct {
  bool has_won;
  int columns[]; // of the board, and then room for the filling
} Ticket;

static nq_status take_ticket(void *context, const Task *task) {
  const Sampler *sampler = context;
  const Catalogue *catalogue = &sampler->catalogue;
  Dice dice = dice_for(sampler->seed, task->number);
  Ticket *ticket = task->result;
  int *filling = ticket->columns + sampler->subboard.n;
  if (catalogue->is_whole)
    filling = catalogue_filling(catalogue, dice_below(&dice, catalogue->count));
  ticket->has_won = catalogue->is_whole ||
                    lottery_wins(&sampler->lottery, &dice, task->stop, task->scratch, filling);
  return ticket->has_won ? subboard_complete(&sampler->subboard, filling, ticket->columns) : NQ_OK;
}

static bool hear_ticket(void *context, uint64_t number, const void *result) {
  (void)number;
  Sampler *sampler = context;
  const Ticket *ticket = result;
  if (!ticket->has_won) return true;
  sampler->is_dismissed = !sampler->visit(ticket->columns, sampler->subboard.n, sampler->context);
  return !sampler->is_dismissed && ++sampler->visited < sampler->count;
}

static double fraction_after(const Sampler *sampler, double draws) {
  return share_done(draws, PREPARING_DRAWS + (double)sampler->count);
}

static double fraction_done(void *context) {
  const Sampler *sampler = context;
  return fraction_after(sampler, PREPARING_DRAWS + (double)sampler->visited);
}

static nq_status draw_all(Sampler *sampler, Driver *driver) {
  const Catalogue *catalogue = &sampler->catalogue;
  Tasks tasks = {
      .count = sampler->count ? ENDLESS_TASKS : 0,
      .scratch_bytes = catalogue->is_whole ? 0 : lottery_scratch_bytes(&sampler->lottery),
      .result_bytes =
          sizeof(Ticket) + (size_t)(sampler->subboard.n + sampler->subboard.count) * sizeof(int),
      .shared_bytes = sampler->guide.bytes + catalogue->cover.bytes + catalogue->fillings.bytes,
      .context = sampler,
      .work = take_ticket,
      .hear = hear_ticket,
      .fraction_done = fraction_done};
  nq_status status = run_tasks(driver, &tasks);
  return sampler->is_dismissed ? NQ_STOPPED : status;
}

static bool report_preparing(double fraction, void *context) {
  const Sampler *sampler = context;
  return driver_report(sampler->driver, fraction_after(sampler, PREPARING_DRAWS * fraction));
}

nq_status sample_solutions(Driver *driver, const Setup *setup, uint64_t seed, uint64_t count,
                           nq_solution_fn *visit, void *context) {
  Sampler sampler = {
      .seed = seed, .count = count, .visit = visit, .context = context, .driver = driver};
  sampler.catalogue.subboard = &sampler.subboard;
  sampler.lottery.guide = &sampler.guide;
  Driver preparing = {.crew = driver->crew, .progress = report_preparing, .context = &sampler};
  nq_status status = subboard_init(&sampler.subboard, setup);
  if (status == NQ_OK) status = get_ready(&sampler, &preparing);
  driver->ration = preparing.ration;
  if (status == NQ_OK) status = draw_all(&sampler, driver);
  guide_release(&sampler.guide);
  catalogue_release(&sampler.catalogue);
  subboard_release(&sampler.subboard);
  return status;
}
