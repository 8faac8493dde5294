#include "search/lottery.h"

#include <math.h>

#include "run/tasks.h"
#include "search/moments.h"

enum { GROWTH = 4, REHEARSED_TICKETS = 16, MOST_POPULATION_BYTES = 128 * MEBIBYTE };

// As shares of the mean. Estimates have a long upper tail, so the ceiling stands well clear.
#define MOST_SCATTER 0.5
#define CEILING_BASE 2.0
#define CEILING_PER_SCATTER 8.0

size_t lottery_scratch_bytes(const Lottery *lottery) {
  return population_scratch_bytes(lottery->guide, lottery->members) +
         (size_t)lottery->guide->subboard->count * sizeof(int);
}

double lottery_ticket(const Lottery *lottery, Dice *dice, const atomic_bool *stop, void *scratch,
                      int *filling) {
  const Guide *guide = lottery->guide;
  int *offered = (int *)((char *)scratch + population_scratch_bytes(guide, lottery->members));
  Moments moments = {0};
  do {
    double estimate = grow_population(guide, lottery->members, dice, stop, scratch, offered);
    moments_add(&moments, estimate);
    if (!filling || estimate == -INFINITY) continue;
    if (dice_fraction(dice) * moments.sum < exp(estimate - moments.log_largest))
      for (int row = 0; row < guide->subboard->count; row++) filling[row] = offered[row];
  } while (moments.count < lottery->populations && !is_stopped(stop));
  return moments_log_mean(&moments);
}

bool lottery_wins(const Lottery *lottery, Dice *dice, const atomic_bool *stop, void *scratch,
                  int *filling) {
  double estimate = lottery_ticket(lottery, dice, stop, scratch, filling);
  return dice_fraction(dice) < exp(estimate - lottery->log_ceiling);
}

typedef struct {
  const Lottery *lottery;
  uint64_t seed;
  Moments moments;
} Rehearsal;

static nq_status try_ticket(void *context, const Task *task) {
  const Rehearsal *rehearsal = context;
  Dice dice = dice_for(rehearsal->seed, task->number);
  *(double *)task->result =
      lottery_ticket(rehearsal->lottery, &dice, task->stop, task->scratch, NULL);
  return NQ_OK;
}

static bool hear_ticket(void *context, uint64_t number, const void *result) {
  (void)number;
  moments_add(&((Rehearsal *)context)->moments, *(const double *)result);
  return true;
}

static double fraction_rehearsed(void *context) {
  return (double)((const Rehearsal *)context)->moments.count / REHEARSED_TICKETS;
}

// One large population is better than several, for as long as it fits.
static void enlarge_tickets(Lottery *lottery) {
  if (!lottery->members) {
    // Many placed queens make members cheaper, and give rare high estimates that a rehearsal
    // misses.
    const Subboard *subboard = lottery->guide->subboard;
    int more = (int)fmin(GROWTH, subboard->n / fmax(subboard->count, 1));
    lottery->members = GROWTH * more * population_size(lottery->guide);
    lottery->populations = 1;
  } else if (GROWTH * lottery_scratch_bytes(lottery) <= MOST_POPULATION_BYTES) {
    lottery->members *= GROWTH;
  } else {
    lottery->populations *= GROWTH;
  }
}

nq_status lottery_rehearse(Lottery *lottery, Driver *driver, uint64_t seed) {
  enlarge_tickets(lottery);
  // Another seed than the draws', and another for each size of ticket.
  Rehearsal rehearsal = {
      lottery, mix(~seed) + (uint64_t)lottery->members * lottery->populations, {0}};
  nq_status status = run_tasks(driver, &(Tasks){.count = REHEARSED_TICKETS,
                                                .scratch_bytes = lottery_scratch_bytes(lottery),
                                                .result_bytes = sizeof(double),
                                                .shared_bytes = lottery->guide->bytes,
                                                .context = &rehearsal,
                                                .work = try_ticket,
                                                .hear = hear_ticket,
                                                .fraction_done = fraction_rehearsed});
  if (status != NQ_OK) return status;
  double scatter = moments_scatter(&rehearsal.moments);
  lottery->is_fair = scatter <= MOST_SCATTER;
  lottery->log_ceiling =
      moments_log_mean(&rehearsal.moments) + log(CEILING_BASE + CEILING_PER_SCATTER * scatter);
  return NQ_OK;
}
