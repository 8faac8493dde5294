#include "cli/mpi/leader.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/wide.h"
#include "cli/common/report.h"
#include "cli/mpi/wire.h"
#include "cli/mpi/world.h"
#include "engine/signature.h"

typedef struct {
  const Job *job;
  size_t sum_count;
  Outcome outcome; // of all the ranks
  nq_status status;
  atomic_bool stop;
  int followers; // that have not sent their last report
  double watch_due;
  Report report;
  Grant grant;
} Leader;

static void order_all(const Order *order) {
  for (int rank = 1; rank < world()->ranks; rank++) send_order(order, rank);
}

void dismiss_followers(void) { order_all(&(Order){.version = NQ_VERSION, .dismissed = true}); }

static void order_job(const Job *job, uint64_t signature) {
  Order order = {.version = NQ_VERSION,
                 .plan = header_of_plan(job->plan, job->sums ? COUNT_BY_SQUARE : COUNT_TOTAL),
                 .threads = job->machine.threads,
                 .bind = job->machine.bind,
                 .signature = signature,
                 .memory = job->machine.memory.requested};
  if (job->machine.kernel)
    snprintf(order.kernel, sizeof order.kernel, "%s", job->machine.kernel->name);
  order_all(&order);
}

static void note_status(Leader *leader, nq_status status) {
  leader->status = status_worse(leader->status, status);
  leader->stop = leader->status != NQ_OK;
}

static void collect(void *data, const UnitResult *result) {
  Leader *leader = data;
  double cost = plan_unit_cost(leader->job->plan, result->unit);
  if (!job_collect(leader->job, &leader->outcome, result, cost))
    note_status(leader, NQ_ERROR_CHECK);
}

// Of the ranks that are short of memory, the one that needs most is the one to tell of.
static void add_rank(Leader *leader, int threads, Budget budget) {
  leader->outcome.threads += threads;
  if (budget_is_short(&budget) && budget.needed > leader->outcome.budget.needed)
    leader->outcome.budget = budget;
}

static void grant_units(Leader *leader, int rank, uint32_t wanted) {
  const TaskSource *source = &leader->job->source;
  Grant *grant = &leader->grant;
  grant->stop = grant->exhausted = leader->stop;
  grant->count = 0;
  while (grant->count < wanted && !grant->exhausted) {
    grant->exhausted = !source->take(source->state, &leader->stop, &grant->units[grant->count]);
    grant->count += !grant->exhausted;
  }
  send_grant(grant, rank);
}

// At most one round, so that eager followers cannot keep the leader from saving or stopping.
static void answer_reports(Leader *leader) {
  const Report *report = &leader->report;
  for (int round = leader->followers; round > 0; round--) {
    int rank = poll_report(&leader->report);
    if (rank == ANY_RANK) return;
    uint128 *sums = await_sums(&leader->report, rank, leader->sum_count);
    if (report->last) {
      leader->followers--;
      add_rank(leader, report->threads, report->budget);
      note_status(leader, report->status);
    } else {
      grant_units(leader, rank, report->wanted);
    }
    for (uint32_t i = 0; i < report->count; i++) collect(leader, &report->results[i]);
    free(sums);
  }
}

static bool watch(void *data, Finished done_here) {
  (void)done_here;
  Leader *leader = data;
  if (wall_seconds() >= leader->watch_due) {
    leader->watch_due = wall_seconds() + PROGRESS_SECONDS;
    if (!observer_allows(&leader->job->observer, leader->outcome.done))
      note_status(leader, NQ_STOPPED);
  }
  answer_reports(leader);
  return !leader->stop;
}

static void count_own_part(Leader *leader) {
  Job own = *leader->job;
  own.machine.peers = world()->peers;
  own.machine.memory.neighbours = world()->neighbours;
  own.observer = (Observer){collect, watch, leader};
  if (own.sums) own.sums = allocated(calloc(leader->sum_count + 1, sizeof *own.sums));
  own.tick_seconds = leader->followers ? RANK_TICK_SECONDS : PROGRESS_SECONDS;
  Outcome outcome;
  note_status(leader, run_job(&own, &outcome));
  add_rank(leader, outcome.threads, outcome.budget);
  free(own.sums);
}

nq_status lead_job(const Job *job, Outcome *outcome) {
  *outcome = (Outcome){0};
  if (job->source.size == 0) return NQ_OK;
  uint64_t signature;
  if (plan_signature(job->plan, &signature) != NQ_OK) return NQ_ERROR_MEMORY;
  Leader *leader = allocated(calloc(1, sizeof *leader));
  leader->job = job;
  leader->sum_count = job->sums ? square_sum_count(&job->plan->problem) : 0;
  leader->followers = world()->ranks - 1;
  order_job(job, signature);
  count_own_part(leader);
  while (watch(leader, (Finished){0}), leader->followers) sleep_briefly();
  *outcome = leader->outcome;
  bool too_late = leader->status == NQ_STOPPED && outcome->done.units == job->source.size;
  nq_status status = too_late ? NQ_OK : leader->status;
  free(leader);
  return status;
}
