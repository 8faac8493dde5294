#include "count/stress/stress.h"

#include <math.h>
#include <sched.h>

#include "base/clock.h"
#include "count/published.h"
#include "count/stress/dispute.h"
#include "count/stress/pairing.h"
#include "count/total.h"

// A unit is to take at most this share of the time, so that every CPU gets through several.
#define UNIT_SHARE (1.0 / 6)
// The warm-up takes this share of the time, up to a limit.
#define WARM_UP_SHARE 0.1
#define LONGEST_WARM_UP_SECONDS 1.0

// A test has two stages, the warm-up and the load. Each is one job on one board.
typedef struct {
  Context *context;
  const Stressing *stressing;
  Stress *stress;
  double end, next_update; // in seconds from the start of the test
  bool lacks_memory;
  atomic_bool left_its_cpu; // some thread is not where it was pinned
  Matcher matcher;

  pthread_mutex_t lock; // guards the rest, which the workers use
  Dealer dealer;
  int turns; // of a lone thread
} Stage;

// ---- The workers ----

static bool take_unit(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Stage *stage = state;
  const TestedCpus *cpus = &stage->stress->cpus;
  // A lone thread takes turns on two CPUs, so that each can check the other.
  bool is_pinned = stage->stress->threads > 1 ||
                   topology_pin(cpus->topology, NQ_BIND_THREADS, stage->turns++ % cpus->loaded);
  int place = is_pinned ? place_of_cpu(cpus, sched_getcpu()) : -1;
  if (place < 0) {
    stage->left_its_cpu = true;
    return false;
  }
  pthread_mutex_lock(&stage->lock);
  *unit = deal_unit(&stage->dealer, place);
  pthread_mutex_unlock(&stage->lock);
  return true;
}

// ---- The calling thread ----

static void compare_result(void *data, const UnitResult *result) {
  Stage *stage = data;
  if (place_of_cpu(&stage->stress->cpus, result->cpu) < 0)
    stage->left_its_cpu = true;
  else if (!match_result(&stage->matcher, result))
    stage->lacks_memory = true;
}

static bool goes_on(void *data, Finished done) {
  (void)done;
  Stage *stage = data;
  Stress *stress = stage->stress;
  const Stressing *stressing = stage->stressing;
  stress->seconds = wall_seconds() - stage->context->start;
  if (stress->findings.wrong || stage->lacks_memory || stage->left_its_cpu ||
      stress->seconds >= stage->end)
    return false;
  if (stress->seconds >= stage->next_update && stressing->follow) {
    stressing->follow(stressing->data, stress);
    stage->next_update = stress->seconds + seconds_between_updates(stressing->seconds);
  }
  return progress_report(&stage->context->progress, stress->seconds / stressing->seconds);
}

static Job job_for(const Plan *plan, Stage *stage) {
  return (Job){.plan = plan,
               .unshared = true,
               .source = {take_unit, stage, UINT64_MAX},
               .observer = {compare_result, goes_on, stage}};
}

// What an earlier stage checked is forgotten, since it says nothing of this board's load.
static void start_afresh(Stress *stress, const Plan *plan) {
  stress->n = plan->problem.n;
  stress->plan = plan->rules->name;
  stress->findings = (Findings){0};
  for (int place = 0; place < stress->cpus.count; place++) stress->cpus.at[place].units_checked = 0;
}

// Counts and compares until `end`. The units then in hand are dropped, so it ends on time.
static nq_status run_stage(Context *context, const Stressing *stressing, Stress *stress,
                           Workload *workload, double end, Outcome *outcome) {
  DealtUnit *room = calloc((size_t)stress->threads, sizeof *room);
  if (!room) return NQ_ERROR_MEMORY;
  Stage stage = {context,
                 stressing,
                 stress,
                 end,
                 .next_update = seconds_between_updates(stressing->seconds),
                 .matcher = {.cpus = &stress->cpus, .findings = &stress->findings},
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .dealer = {&stress->cpus, workload, room, .capacity = stress->threads}};
  nq_status status = count_job(context, job_for(&workload->plan, &stage), outcome);
  free(room);
  free(stage.matcher.unmatched.at);
  if (stage.left_its_cpu && !stress->findings.wrong)
    return failure(context, NQ_ERROR_SYSTEM,
                   "a thread did not stay on the CPU that it was pinned to, so the test cannot "
                   "tell what each CPU counted");
  if (stress->findings.wrong)
    return settle_dispute(context, &workload->plan, &stress->cpus, stage.matcher.dispute,
                          &stress->findings);
  if (stage.lacks_memory) return NQ_ERROR_MEMORY;
  return status == NQ_STOPPED && !context->progress.stopped ? NQ_OK : status;
}

// ---- The steps of a test ----

// Too little is refused whatever the length of the test, as a campaign on the largest board would
// be. This also finds how many threads OpenMP allows.
static nq_status check_memory(Context *context, Stress *stress) {
  Problem board = problem_open_board(LARGEST_STRESSED_SIZE);
  Plan plan;
  nq_status status = plan_init(&plan, (Choice){0}, &board);
  if (status != NQ_OK) return status;
  Job job = job_for(&plan, NULL);
  job.machine = *context_machine(context);
  context->budget = job_budget(&job);
  stress->threads = context->budget.threads;
  plan_release(&plan);
  return budget_is_short(&context->budget) ? NQ_ERROR_MEMORY : NQ_OK;
}

// The predicted costs are those of a fast core that a thread has to itself. A moment on the
// smallest board shows how many times as long the threads take here, as with a slow kernel or too
// few CPUs.
static nq_status warm_up(Context *context, const Stressing *stressing, Stress *stress,
                         double *slowdown) {
  Workload workload;
  nq_status status = workload_init(&workload, 0);
  if (status != NQ_OK) return status;
  start_afresh(stress, &workload.plan);
  double start = wall_seconds();
  double end =
      start - context->start + fmin(stressing->seconds * WARM_UP_SHARE, LONGEST_WARM_UP_SECONDS);
  Outcome outcome = {0};
  status = run_stage(context, &(Stressing){.seconds = stressing->seconds}, stress, &workload, end,
                     &outcome);
  double predicted = predicted_seconds(&workload.plan, outcome.done.cost) / stress->threads;
  *slowdown = predicted > 0 ? fmax((wall_seconds() - start) / predicted, 1) : INFINITY;
  plan_release(&workload.plan);
  return status;
}

// A lone CPU agrees with itself about a fault that always repeats. A published total may show one.
static nq_status check_lone_cpu(Context *context, Stress *stress) {
  Problem board = problem_open_board(SMALLEST_STRESSED_SIZE);
  uint128 total = 0, published = 0;
  published_count(NQ_SEQUENCE_TOTAL, board.n, &published);
  progress_stage(&context->progress, 0, 0);
  nq_status status = count_total(context, (Choice){0}, &board, &total);
  progress_stage(&context->progress, 0, 1);
  if (status == NQ_OK ? total == published : status != NQ_ERROR_CHECK) return status;
  int cpu = stress->cpus.at[0].number;
  stress->findings = (Findings){stress->findings.checked + 1, .wrong = 1, true, cpu};
  return failure(context, NQ_ERROR_CHECK,
                 "on CPU %d, the total for size %d is not the published one" UNSOUND, cpu, board.n);
}

static nq_status load_machine(Context *context, const Stressing *stressing, Stress *stress,
                              double slowdown) {
  Workload workload;
  nq_status status = workload_init(&workload, stressing->seconds * UNIT_SHARE / slowdown);
  if (status != NQ_OK) return status;
  start_afresh(stress, &workload.plan);
  if (stressing->begin) stressing->begin(stressing->data, stress);
  status = run_stage(context, stressing, stress, &workload, stressing->seconds, &(Outcome){0});
  plan_release(&workload.plan);
  return status;
}

static nq_status check_coverage(Context *context, const TestedCpus *cpus) {
  int unchecked = 0;
  for (int place = 0; place < cpus->loaded; place++) unchecked += !cpus->at[place].units_checked;
  if (!unchecked) return NQ_OK;
  return failure(context, NQ_INCOMPLETE,
                 "the time ran out with no unit checked on %d of %d CPU%s; give more %sseconds",
                 unchecked, cpus->loaded, plural(cpus->loaded), option_prefix(context));
}

nq_status run_stress(Context *context, Stressing stressing, Stress *stress) {
  double slowdown = 1;
  nq_status status = check_memory(context, stress);
  if (status == NQ_OK) status = tested_cpus_init(&stress->cpus, stress->threads);
  if (status == NQ_OK) status = warm_up(context, &stressing, stress, &slowdown);
  if (status == NQ_OK && stress->cpus.loaded == 1) status = check_lone_cpu(context, stress);
  if (status == NQ_OK) status = load_machine(context, &stressing, stress, slowdown);
  if (status == NQ_OK) status = check_coverage(context, &stress->cpus);
  stress->seconds = wall_seconds() - context->start;
  return status;
}
