#include "cli/mpi/follower.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/list.h"
#include "cli/common/report.h"
#include "cli/common/signals.h"
#include "cli/mpi/wire.h"
#include "cli/mpi/world.h"
#include "engine/signature.h"

// The work to keep waiting. More hides slower answers; less leaves less to one rank at the end.
// Units longer than this are asked for only when a worker is free.
#define BACKLOG_SECONDS 0.05
// The longest between reports, and so the longest before a result is saved or a stop is noticed.
#define REPORT_SECONDS 0.2

typedef struct {
  pthread_mutex_t lock;
  uint64_t units[MAX_HELD];
  uint32_t count;
  bool exhausted;
} Backlog;

typedef struct {
  Backlog backlog;
  int in_hand; // The rank works on so many units at once.
  uint64_t granted, finished;
  double seconds; // that the finished units took
  double report_due;
  Report report;
  size_t sum_count;
  LIST_OF(uint128) sums; // of the results in the report
  Grant grant;
} Follower;

static bool take(void *state, const atomic_bool *stop, uint64_t *unit) {
  Backlog *backlog = state;
  for (;; sleep_briefly()) {
    pthread_mutex_lock(&backlog->lock);
    bool found = backlog->count > 0, exhausted = backlog->exhausted;
    if (found) *unit = backlog->units[--backlog->count];
    pthread_mutex_unlock(&backlog->lock);
    if (found || exhausted || atomic_load(stop)) return found;
  }
}

static void add_to_backlog(Backlog *backlog, const Grant *grant) {
  pthread_mutex_lock(&backlog->lock);
  memcpy(backlog->units + backlog->count, grant->units, grant->count * sizeof *grant->units);
  backlog->count += grant->count;
  backlog->exhausted |= grant->exhausted;
  pthread_mutex_unlock(&backlog->lock);
}

static void collect(void *data, const UnitResult *result) {
  Follower *follower = data;
  follower->report.results[follower->report.count++] = *result;
  for (size_t i = 0; i < follower->sum_count; i++) APPEND(&follower->sums, result->sums[i]);
  follower->finished++;
  follower->seconds += result->seconds;
}

// The rank wants the units in hand and a backlog, which is topped up once half of it has gone. That
// never exceeds the units finished, since the first few say little of how long the rest will take.
static uint32_t units_wanted(const Follower *follower) {
  if (follower->backlog.exhausted) return 0;
  double finished = (double)follower->finished, in_hand = follower->in_hand;
  double lasting = in_hand * BACKLOG_SECONDS * finished / fmax(follower->seconds, 1e-9);
  double backlog = floor(fmin(fmin(lasting, 4 * finished), (double)MAX_HELD - in_hand));
  double wanted = in_hand + backlog - (double)(follower->granted - follower->finished);
  return wanted >= backlog / 2 ? (uint32_t)wanted : 0;
}

static bool watch(void *data, Finished done) {
  (void)done;
  Follower *follower = data;
  if (stop_signal()) return false;
  follower->report.wanted = units_wanted(follower);
  if (!follower->report.wanted && wall_seconds() < follower->report_due) return true;
  send_report(&follower->report, follower->sums.at, follower->sum_count);
  follower->sums.count = follower->report.count = 0;
  await_grant(&follower->grant);
  add_to_backlog(&follower->backlog, &follower->grant);
  follower->granted += follower->grant.count;
  follower->report_due = wall_seconds() + REPORT_SECONDS;
  return !follower->grant.stop;
}

static nq_status count_grants(Follower *follower, const Order *order, const Plan *plan) {
  Job job = {.plan = plan,
             .machine = {.threads = order->threads,
                         .bind = order->bind,
                         .peers = world()->peers,
                         .kernel = kernel_named(order->kernel),
                         .memory = {.requested = order->memory, .neighbours = world()->neighbours}},
             .source = {take, &follower->backlog, plan->units},
             .observer = {collect, watch, follower},
             .tick_seconds = RANK_TICK_SECONDS};
  if (!kernel_runs_here(kernel_of(&job.machine))) return NQ_ERROR_KERNEL;
  job.machine.memory.limits = limits_for(&job.machine);
  follower->sum_count = order->plan.sum_count;
  if (kind_has_squares(order->plan.kind))
    job.sums = allocated(calloc(follower->sum_count + 1, sizeof *job.sums));
  Budget budget = job_budget(&job);
  follower->in_hand = tasks_in_hand(&budget);
  Outcome outcome;
  nq_status status = run_job(&job, &outcome);
  free(job.sums);
  follower->report.threads = outcome.threads;
  follower->report.budget = outcome.budget;
  return status_worse(status, stop_signal() ? NQ_STOPPED : NQ_OK);
}

static nq_status compare_plans(const Plan *plan, const Order *order) {
  uint64_t signature;
  nq_status status = plan_signature(plan, &signature);
  if (status != NQ_OK || signature == order->signature) return status;
  note("rank %d has other units for plan %s than rank 0 (signature %016" PRIx64 ", not %016" PRIx64
       "); use one build everywhere",
       world()->rank, plan->rules->name, signature, order->signature);
  return NQ_ERROR_CHECK;
}

static nq_status carry_out(Follower *follower, const Order *order) {
  Choice choice = plan_named(order->plan.plan_name);
  if (!choice.rules) {
    note("rank %d does not know plan %s; use one build everywhere", world()->rank,
         order->plan.plan_name);
    return NQ_ERROR_CHECK;
  }
  Plan plan;
  nq_status status = plan_init(&plan, choice, &order->plan.problem);
  if (status == NQ_OK) status = compare_plans(&plan, order);
  if (status == NQ_OK) status = count_grants(follower, order, &plan);
  plan_release(&plan);
  return status;
}

void follow_orders(void) {
  for (Order order; await_order(&order), !order.dismissed;) {
    if (strcmp(order.version, NQ_VERSION) != 0)
      fail(EXIT_USAGE, "rank %d runs version %s, but rank 0 runs %s; use one build everywhere",
           world()->rank, NQ_VERSION, order.version);
    Follower *follower = allocated(calloc(1, sizeof *follower));
    pthread_mutex_init(&follower->backlog.lock, NULL);
    nq_status status = carry_out(follower, &order);
    if (status > NQ_STOPPED && !budget_is_short(&follower->report.budget))
      note("rank %d: %s", world()->rank, nq_status_message(status));
    follower->report.status = status;
    follower->report.last = true;
    send_report(&follower->report, follower->sums.at, follower->sum_count);
    free(follower->sums.at);
    pthread_mutex_destroy(&follower->backlog.lock);
    free(follower);
  }
}
