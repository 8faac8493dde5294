#include "count/job.h"

#include <stdio.h>

enum { SQUARES_SLOWDOWN = 6 }; // about how many totals a count by square costs

typedef struct {
  const Job *job;
  Outcome *outcome;
  bool overflowed;
} Counting;

typedef struct {
  UnitResult unit;
  double cost;
  uint128 squares[];
} Counted;

static size_t square_count(const Job *job) {
  return job->squares ? (size_t)job->plan->problem.n * (size_t)job->plan->problem.n : 0;
}

// ---- The workers, each with a Counter as its scratch ----

static void begin_counter(void *data, Worker *worker, const atomic_bool *stop) {
  const Counting *counting = data;
  Counter *counter = worker->scratch;
  *counter = counter_for(counting->job->plan, kernel_of(&counting->job->machine), stop);
  counter->budget = counting->outcome->budget.thread_bytes;
  counter->worker = worker;
}

static void end_counter(void *counter) { counter_release(counter); }

static nq_status count_unit(void *data, Worker *worker, uint64_t unit, void *result,
                            const atomic_bool *stop) {
  (void)stop;
  const Job *job = ((const Counting *)data)->job;
  const Engine *engine = job->plan->engine;
  Counted *counted = result;
  Counter *counter = worker->scratch;
  counter->squares = job->squares ? counted->squares : NULL;
  uint128 value = 0;
  TimeSpent start = worker_clock(worker);
  nq_status status =
      plan_count(job->plan, unit, job->recount ? engine->recount : engine->count, counter, &value);
  TimeSpent spent = time_between(start, worker_clock(worker));
  counted->unit = (UnitResult){value, unit, spent.seconds, spent.cpu_seconds};
  counted->cost = plan_unit_cost(job->plan, unit);
  return status;
}

// ---- The calling thread ----

static void collect_unit(void *data, const void *result) {
  Counting *counting = data;
  const Job *job = counting->job;
  const Counted *counted = result;
  Outcome *outcome = counting->outcome;
  counting->overflowed |= !wide_add(&outcome->sum, counted->unit.value);
  for (size_t i = 0; i < square_count(job); i++) job->squares[i] += counted->squares[i];
  outcome->done.units++;
  outcome->done.cost += counted->cost;
  if (job->observer.collect) job->observer.collect(job->observer.data, &counted->unit);
}

static bool watch_job(void *data) {
  const Counting *counting = data;
  return !counting->overflowed &&
         observer_allows(&counting->job->observer, counting->outcome->done);
}

Budget job_budget(const Job *job) {
  const Plan *plan = job->plan;
  double seconds = job->recount ? 0 : plan->divisible_seconds;
  seconds *= (double)job->source.size / (double)plan->units * (job->squares ? SQUARES_SLOWDOWN : 1);
  return budget_for(&job->machine,
                    (Demand){job->source.size, seconds, {0, plan->least_bytes, plan->most_bytes}});
}

nq_status run_job(const Job *job, Outcome *outcome) {
  *outcome = (Outcome){0};
  if (job->source.size == 0) return NQ_OK;
  Counting counting = {job, outcome, false};
  if (!watch_job(&counting)) return NQ_STOPPED;
  outcome->budget = job_budget(job);
  Tasks tasks = {.source = job->source,
                 .scratch_bytes = sizeof(Counter),
                 .result_bytes = sizeof(Counted) + square_count(job) * sizeof(uint128),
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
  job.machine = *context_machine(context);
  nq_status status = (context->distribute ? context->distribute : run_job)(&job, outcome);
  context_note_threads(context, outcome->budget, outcome->threads);
  return status;
}

void report_engine(Context *context, const Engine *engine) {
  snprintf(context->report.engine, NQ_NAME_SIZE, "%s", engine->name);
  snprintf(context->report.kernel, NQ_NAME_SIZE, "%s", kernel_name_for(engine, &context->machine));
}
