// Whole counts and sampled units, through the same runner as the programs.
#include "base/random.h"
#include "cases.h"
#include "count/total.h"

static nq_status run_recount(const Job *job, Outcome *outcome) {
  Job recount = *job;
  recount.recount = true;
  return run_job(&recount, outcome);
}

void time_count(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  Problem open = problem_open_board(setting->n);
  int threads = 0;
  while (timing_continues(timing)) {
    Context context = {.distribute = setting->recount ? run_recount : NULL,
                       .machine = setting->machine};
    uint128 total = 0;
    nq_status status = count_total(&context, (Choice){.engine = setting->engine}, &open, &total);
    timing_check(timing, status == NQ_OK && is_published_total(setting->n, total));
    threads = context.report.threads;
  }
  timing_label(timing, "threads: %d", threads);
}

bool init_split(Timing *timing, Plan *plan, int n) {
  Problem open = problem_open_board(n);
  bool ready = plan_init(plan, (Choice){.engine = &split_engine}, &open) == NQ_OK;
  timing_check(timing, ready);
  return ready;
}

// ---- Sampled units ----

static bool sum_sample(const Plan *plan, const Kernel *kernel, int units, uint128 *sum) {
  const atomic_bool never = false;
  Counter counter = counter_for(plan, kernel, &never);
  bool counted = true;
  *sum = 0;
  for (int i = 0; counted && i < units; i++) {
    uint128 value = 0;
    counted = plan_count(plan, shuffled((uint64_t)i, plan->units, 1), plan->engine->count, &counter,
                         &value) == NQ_OK;
    *sum += value;
  }
  counter_release(&counter);
  return counted;
}

static const Kernel *second_fastest_kernel(void) {
  for (int i = KERNEL_COUNT - 1; i > 0; i--)
    if (kernel_runs_here(kernel_at(i)) && kernel_at(i) != kernel_fastest()) return kernel_at(i);
  return kernel_at(0);
}

// No unit's value is published, and a recount would take minutes, so another kernel checks it.
void time_sampled_units(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  Plan plan;
  if (!init_split(timing, &plan, setting->n)) return;
  uint128 expected = 0, sum = 0;
  bool right = sum_sample(&plan, second_fastest_kernel(), setting->amount, &expected);
  while (timing_continues(timing))
    timing_check(timing, right && sum_sample(&plan, kernel_fastest(), setting->amount, &sum) &&
                             sum == expected);
  timing_label(timing, "%d of %.0f units", setting->amount, (double)plan.units);
  plan_release(&plan);
}
