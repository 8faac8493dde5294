#include "count/job.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

// Where many threads each have only a moment's work, more memory than this would not repay the
// time to touch it, and would make the pieces too large to share out evenly.
enum { MANY_THREADS = 16, MOMENT_BYTES = 76 << 20 };
static const double MOMENT_SECONDS = 0.15;

typedef struct {
  const Job *job;
  Outcome *outcome;
  bool overflowed;
} Counting;

typedef struct {
  UnitResult unit;
  double cost;
  uint128 sums[];
} Counted;

static size_t sum_count(const Job *job) {
  return job->sums ? square_sum_count(&job->plan->problem) : 0;
}

// Predicts the job's time on one thread, or gives 0 if threads cannot share its units.
static double divisible_seconds(const Job *job) {
  const Plan *plan = job->plan;
  if (job->recount || job->unshared) return 0;
  double share = (double)job->source.size / (double)plan->units;
  double slowdown = kernel_of(&job->machine)->slowdown * (job->sums ? SQUARES_SLOWDOWN : 1);
  return plan->divisible_seconds * share * slowdown;
}

// ---- The workers, each with a Counter as its state ----

static void begin_counter(void *data, Worker *worker, const atomic_bool *stop) {
  const Counting *counting = data;
  Counter *counter = worker->state;
  *counter = counter_for(counting->job->plan, kernel_of(&counting->job->machine), stop);
  Budget budget = counting->outcome->budget;
  counter->budget = only_helps(worker) ? budget.helper_bytes : budget.thread_bytes;
  counter->worker = counting->job->unshared ? NULL : worker;
}

static void end_counter(void *counter) { counter_release(counter); }

static nq_status count_by_square(const Plan *plan, uint64_t unit, Counter *counter, uint128 *value,
                                 uint128 *sums) {
  const Problem *problem = &plan->problem;
  counter->squares = calloc((size_t)problem->n * (size_t)problem->n, sizeof *counter->squares);
  if (!counter->squares) return NQ_ERROR_MEMORY;
  nq_status status = plan_count(plan, unit, plan->engine->count, counter, value);
  square_sums_of(problem, counter->squares, sums);
  free(counter->squares);
  counter->squares = NULL;
  return status == NQ_OK && !square_sums_fit(problem, sums, *value) ? NQ_ERROR_CHECK : status;
}

// The second method gives no squares, so a recount gets those by the first.
static nq_status count_unit(void *data, Worker *worker, uint64_t unit, void *result,
                            const atomic_bool *stop) {
  (void)stop;
  const Job *job = ((const Counting *)data)->job;
  const Plan *plan = job->plan;
  Counted *counted = result;
  Counter *counter = worker->state;
  uint128 value = 0;
  TimeSpent start = worker_clock(worker);
  nq_status status = NQ_OK;
  if (job->sums)
    status = count_by_square(plan, unit, counter, &value, counted->sums);
  else if (!job->recount)
    status = plan_count(plan, unit, plan->engine->count, counter, &value);
  if (status == NQ_OK && job->recount)
    status = plan_count(plan, unit, plan->engine->recount, counter, &value);
  TimeSpent spent = time_between(start, worker_clock(worker));
  counted->unit = (UnitResult){
      value,         unit, spent.seconds, spent.cpu_seconds, job->sums ? counted->sums : NULL,
      sched_getcpu()};
  counted->cost = plan_unit_cost(plan, unit);
  return status;
}

// ---- The calling thread ----

bool job_collect(const Job *job, Outcome *outcome, const UnitResult *result, double cost) {
  outcome->done.units++;
  outcome->done.cost += cost;
  if (job->observer.collect) job->observer.collect(job->observer.data, result);
  return wide_add(&outcome->sum, result->value) &&
         square_sums_add(job->sums, result->sums, sum_count(job));
}

static void collect_unit(void *data, const void *result) {
  Counting *counting = data;
  const Counted *counted = result;
  if (!job_collect(counting->job, counting->outcome, &counted->unit, counted->cost))
    counting->overflowed = true;
}

static bool watch_job(void *data) {
  const Counting *counting = data;
  return !counting->overflowed &&
         observer_allows(&counting->job->observer, counting->outcome->done);
}

Budget job_budget(const Job *job) {
  const Plan *plan = job->plan;
  double seconds = divisible_seconds(job);
  MemoryNeed need = {0, plan->least_bytes, plan->most_bytes, seconds > 0 ? plan->helper_bytes : 0};
  Budget budget =
      budget_for(&job->machine, (Demand){job->source.size, seconds, need, job->is_brief});
  if (budget.threads >= MANY_THREADS && plan->divisible_seconds > 0 &&
      plan->divisible_seconds < MOMENT_SECONDS * budget.threads)
    budget.thread_bytes = MIN(budget.thread_bytes, MAX(need.least, MOMENT_BYTES));
  return budget;
}

nq_status run_job(const Job *job, Outcome *outcome) {
  *outcome = (Outcome){0};
  if (job->source.size == 0) return NQ_OK;
  Counting counting = {job, outcome, false};
  if (!watch_job(&counting)) return NQ_STOPPED;
  outcome->budget = job_budget(job);
  Tasks tasks = {.source = job->source,
                 .state_bytes = sizeof(Counter),
                 .result_bytes = sizeof(Counted) + sum_count(job) * sizeof(uint128),
                 .data = &counting,
                 .begin = begin_counter,
                 .work = count_unit,
                 .end = end_counter,
                 .collect = collect_unit,
                 .watch = watch_job,
                 .tick_seconds = job->tick_seconds > 0 ? job->tick_seconds : PROGRESS_SECONDS};
  nq_status status = run_tasks(&tasks, &job->machine, outcome->budget, &outcome->threads);
  return counting.overflowed ? NQ_ERROR_CHECK : status;
}

nq_status count_job(Context *context, Job job, Outcome *outcome) {
  job.is_brief = job.plan->is_brief && !context->distribute;
  job.machine = job.is_brief ? context->machine : *context_machine(context);
  nq_status status = (context->distribute ? context->distribute : run_job)(&job, outcome);
  context_note_threads(context, outcome->budget, outcome->threads);
  return status;
}

void report_engine(Context *context, const Engine *engine) {
  snprintf(context->report.engine, NQ_NAME_SIZE, "%s", engine->name);
  snprintf(context->report.kernel, NQ_NAME_SIZE, "%s", kernel_name_for(engine, &context->machine));
}
