// Parallel loops on the runner's threads, and the units of the split that use them.
#include "support/check.h"

#include <omp.h>
#include <stdlib.h>

#include "base/clock.h"
#include "count/units.h"
#include "engine/choice.h"
#include "support/fake_engine.h"

enum { OUTER = 3, INNER = 40 };

static const double PIECE_SECONDS = 0.0005;

typedef struct {
  atomic_int done[OUTER][INNER];
  atomic_int inside; // threads that have come to the meeting
  int meeting;       // the last outer piece goes on only once so many are in its inner loop
  bool failing;
} Nest;

static Nest nest;

static void spend_cpu(double seconds) {
  for (double end = thread_seconds() + seconds; thread_seconds() < end;) continue;
}

static nq_status inner_body(void *context, void *scratch, Pieces *pieces) {
  (void)scratch;
  size_t outer = *(const size_t *)context;
  if (outer == OUTER - 1) nest.inside++;
  for (size_t i; next_piece(pieces, &i);) {
    while (outer == OUTER - 1 && nest.inside < nest.meeting) sleep_seconds(0.001);
    spend_cpu(PIECE_SECONDS);
    nest.done[outer][i]++;
    if (nest.failing && i == INNER / 2) return NQ_ERROR_CHECK;
  }
  return NQ_OK;
}

static nq_status outer_body(void *context, void *scratch, Pieces *pieces) {
  (void)context;
  const Counter *counter = scratch;
  nq_status status = NQ_OK;
  for (size_t i; status == NQ_OK && next_piece(pieces, &i);)
    status = parallel_loop(counter->worker, INNER_LOOP, INNER, inner_body, &i);
  return status;
}

static nq_status count_nest(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = 1;
  return parallel_loop(counter->worker, OUTER_LOOP, OUTER, outer_body, NULL);
}

static void keep_result(void *results, const UnitResult *result) {
  ((UnitResult *)results)[result->unit] = *result;
}

static nq_status run_nest(int threads, bool failing, UnitResult *result) {
  nest = (Nest){.meeting = failing ? 0 : threads, .failing = failing};
  Engine engine;
  Plan plan = fake_plan(&engine, count_nest, 1);
  plan.divisible_seconds = 60;
  UnitQueue queue = {.units = 1, .shard = WHOLE_PLAN};
  Outcome outcome;
  return run_job(&(Job){.plan = &plan,
                        .machine.threads = threads,
                        .source = queue_source(&queue),
                        .observer = {.collect = keep_result, .data = result}},
                 &outcome);
}

// The meeting would never end if an owner slept while another thread's inner loop had pieces left.
TEST(all_threads_help_with_one_unit_and_its_time_is_theirs_together) {
  for (int threads = 1; threads <= 9; threads++) {
    UnitResult result = {0};
    double start = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    assert_int_equal(run_nest(threads, false, &result), NQ_OK);
    for (int i = 0; i < OUTER * INNER; i++) assert_int_equal(nest.done[i / INNER][i % INNER], 1);
    assert_true(result.cpu_seconds >= OUTER * INNER * PIECE_SECONDS);
    assert_true(result.cpu_seconds <= clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - start);
  }
}

TEST(a_failure_in_any_thread_fails_the_unit) {
  for (int threads = 1; threads <= 9; threads += 4) {
    UnitResult result = {0};
    assert_int_equal(run_nest(threads, true, &result), NQ_ERROR_CHECK);
    assert_true(result.value == 0);
  }
}

TEST(a_short_count_starts_few_threads_and_a_long_one_all) {
  MachineSettings machine = {.threads = 200};
  assert_int_equal(budget_for(&machine, (Demand){.tasks = 3, .divisible_seconds = 1e-5}).threads,
                   1);
  assert_int_equal(budget_for(&machine, (Demand){.tasks = 3, .divisible_seconds = 60}).threads,
                   200);
  assert_int_equal(budget_for(&machine, (Demand){.tasks = 3}).threads, 3);
}

static size_t thread_bytes_for(int n, int threads) {
  Problem problem = problem_open_board(n);
  Plan plan;
  assert_int_equal(plan_init(&plan, (Choice){.engine = &split_engine}, &problem), NQ_OK);
  UnitQueue queue = {.units = plan.units, .shard = WHOLE_PLAN};
  Job job = {.plan = &plan,
             .machine = {.threads = threads, .memory.limits.machine = SIZE_MAX / 128},
             .source = queue_source(&queue)};
  size_t bytes = job_budget(&job).thread_bytes;
  plan_release(&plan);
  return bytes;
}

TEST(many_threads_on_a_short_count_take_less_memory_each) {
  assert_true(thread_bytes_for(20, 64) < thread_bytes_for(20, 2));
  assert_int_equal(thread_bytes_for(24, 64), thread_bytes_for(24, 2));
}

TEST(a_slow_kernel_gets_more_threads) {
  Engine engine;
  Plan plan = fake_plan(&engine, NULL, 1);
  plan.divisible_seconds = 0.02 * omp_get_num_procs();
  Job job = {.plan = &plan, .machine.threads = NQ_MAX_THREADS, .source.size = 1};
  job.machine.kernel = kernel_named("avx2");
  int for_avx2 = job_budget(&job).threads;
  job.machine.kernel = kernel_named("portable");
  assert_true(job_budget(&job).threads > for_avx2 * 3 / 2);
}

// ---- Two units, whose owners wait in loops of one depth ----

static struct {
  LoopDepth depth;
  atomic_int units, arrived[2]; // the threads that have come to each unit's loop
} pair;

typedef struct {
  const Counter *owner;
  int number;
} PairedUnit;

static void await_count(const atomic_int *count, int least) {
  while (*count < least) sleep_seconds(0.001);
}

// The first unit's helper stays until the second unit has one, which can only be the first's owner.
static nq_status paired_body(void *data, void *counter, Pieces *pieces) {
  const PairedUnit *unit = data;
  for (size_t i; next_piece(pieces, &i);) {
    pair.arrived[unit->number]++;
    await_count(&pair.arrived[unit->number], 2);
    if (counter != unit->owner) await_count(&pair.arrived[1], 2);
  }
  return NQ_OK;
}

static nq_status count_paired(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = 1;
  PairedUnit paired = {counter, pair.units++};
  await_count(&pair.units, 2);
  if (paired.number) await_count(&pair.arrived[0], 2);
  return parallel_loop(counter->worker, pair.depth, 2, paired_body, &paired);
}

TEST(an_owner_that_waits_helps_with_a_loop_of_the_same_depth) {
  for (LoopDepth depth = OUTER_LOOP; depth < LOOP_DEPTHS; depth++) {
    pair = (__typeof__(pair)){.depth = depth};
    Engine engine;
    Plan plan = fake_plan(&engine, count_paired, 2);
    plan.divisible_seconds = 60;
    UnitQueue queue = {.units = 2, .shard = WHOLE_PLAN};
    Outcome outcome;
    Job job = {.plan = &plan, .machine.threads = 3, .source = queue_source(&queue)};
    assert_int_equal(run_job(&job, &outcome), NQ_OK);
    assert_true(pair.arrived[0] == 2 && pair.arrived[1] == 2);
  }
}

// ---- An owner that waits in an inner loop, while an outer one has pieces left ----

static struct { atomic_int units, in_inner, outer_is_open, outer_is_done, strayed; } stage;

// The helper keeps the owner waiting until the outer loop is over.
static nq_status hold_the_owner(void *owner, void *counter, Pieces *pieces) {
  for (size_t i; next_piece(pieces, &i);) {
    stage.in_inner++;
    await_count(&stage.in_inner, 2);
    await_count(counter == owner ? &stage.outer_is_open : &stage.outer_is_done, 1);
  }
  return NQ_OK;
}

static nq_status offer_pieces(void *owner, void *counter, Pieces *pieces) {
  stage.strayed += counter != owner;
  stage.outer_is_open = true;
  for (size_t i; next_piece(pieces, &i);) sleep_seconds(0.002);
  return NQ_OK;
}

static nq_status count_staged(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = 1;
  bool is_first = stage.units++ == 0;
  await_count(&stage.units, 2);
  if (is_first) return parallel_loop(counter->worker, INNER_LOOP, 2, hold_the_owner, counter);
  await_count(&stage.in_inner, 2);
  nq_status status = parallel_loop(counter->worker, OUTER_LOOP, 50, offer_pieces, counter);
  stage.outer_is_done = true;
  return status;
}

// If it joined, it would reuse the buffers that its own helper is still reading.
TEST(an_owner_that_waits_keeps_out_of_shallower_loops) {
  Engine engine;
  Plan plan = fake_plan(&engine, count_staged, 2);
  plan.divisible_seconds = 60;
  UnitQueue queue = {.units = 2, .shard = WHOLE_PLAN};
  Job job = {.plan = &plan, .machine.threads = 3, .source = queue_source(&queue)};
  assert_int_equal(run_job(&job, &(Outcome){0}), NQ_OK);
  assert_int_equal(stage.strayed, 0);
}

// ---- Threads that only help ----

enum { HELPED_THREADS = 8, HELPER_MEMORY = 1 << 20, OWNER_MEMORY = 5 << 20 };

static struct { atomic_int owners, helpers, strays; } crowd;

// No thread leaves until every helper has come, so each is counted once.
static nq_status gather_helpers(void *data, void *counter, Pieces *pieces) {
  (void)data;
  crowd.helpers += ((const Counter *)counter)->budget == HELPER_MEMORY;
  await_count(&crowd.owners, 2);
  await_count(&crowd.helpers, HELPED_THREADS - 2);
  for (size_t i; next_piece(pieces, &i);) continue;
  return NQ_OK;
}

static nq_status note_strays(void *data, void *counter, Pieces *pieces) {
  (void)data;
  crowd.strays += ((const Counter *)counter)->budget != OWNER_MEMORY;
  for (size_t i; next_piece(pieces, &i);) sleep_seconds(0.001);
  return NQ_OK;
}

static nq_status count_helped(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = counter->budget;
  crowd.owners++;
  parallel_loop(counter->worker, MIDDLE_LOOP, 10, note_strays, NULL);
  return parallel_loop(counter->worker, INNER_LOOP, 100, gather_helpers, NULL);
}

// A piece of a shallower loop would need tables or a pool, for which a helper has no memory.
TEST(a_helper_takes_no_unit_and_joins_only_inner_loops) {
  Engine engine;
  Plan plan = fake_plan(&engine, count_helped, 12);
  plan.divisible_seconds = 60;
  plan.least_bytes = plan.helper_bytes = HELPER_MEMORY;
  plan.most_bytes = OWNER_MEMORY;
  UnitQueue queue = {.units = plan.units, .shard = WHOLE_PLAN};
  Job job = {.plan = &plan, .machine.threads = HELPED_THREADS, .source = queue_source(&queue)};
  job.machine.memory.requested = PROGRAM_BYTES + 2 * OWNER_MEMORY + 6 * HELPER_MEMORY;
  Outcome outcome;
  assert_int_equal(run_job(&job, &outcome), NQ_OK);
  assert_true(outcome.sum == (uint128)plan.units * OWNER_MEMORY);
  assert_int_equal(crowd.strays, 0);
  job.unshared = true;
  assert_int_equal(job_budget(&job).helpers, 0);
}

// ---- A stop ----

static atomic_int in_endless_loop;

static nq_status work_until_stopped(void *data, void *counter, Pieces *pieces) {
  (void)data;
  in_endless_loop++;
  for (size_t i; !counter_stopped(counter) && next_piece(pieces, &i);) sleep_seconds(0.001);
  in_endless_loop--;
  return NQ_STOPPED;
}

static nq_status count_endlessly(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = 1;
  nq_status status =
      parallel_loop(counter->worker, INNER_LOOP, SIZE_MAX / 2, work_until_stopped, NULL);
  return in_endless_loop ? NQ_ERROR_CHECK : status;
}

static bool until_all_help(void *threads, Finished done) {
  (void)done;
  return in_endless_loop < *(int *)threads;
}

TEST(a_unit_that_is_stopped_waits_for_its_helpers_and_gives_no_value) {
  int threads = 7;
  Engine engine;
  Plan plan = fake_plan(&engine, count_endlessly, 1);
  plan.divisible_seconds = 60;
  UnitQueue queue = {.units = 1, .shard = WHOLE_PLAN};
  Outcome outcome;
  Job job = {.plan = &plan,
             .machine.threads = threads,
             .source = queue_source(&queue),
             .observer = {.watch = until_all_help, .data = &threads}};
  assert_int_equal(run_job(&job, &outcome), NQ_STOPPED);
  assert_int_equal(outcome.done.units, 0);
}

static bool for_some_ticks(void *ticks, Finished done) {
  (void)done;
  return --*(int *)ticks > 0;
}

// Whenever the stop comes, the unit has its right value or none.
TEST(so_does_a_real_one) {
  Plan plan;
  Problem problem = problem_open_board(18);
  assert_int_equal(plan_init(&plan, (Choice){.engine = &split_engine}, &problem), NQ_OK);
  plan.divisible_seconds = 1e12;
  uint128 whole = 0;
  int stops = 0;
  for (int most_ticks = INT_MAX, round = 0; round < 12; most_ticks = 2 + round++) {
    UnitQueue queue = {.units = 1, .shard = WHOLE_PLAN};
    int ticks = most_ticks;
    Outcome outcome;
    Job job = {.plan = &plan,
               .machine = {.threads = 6, .kernel = kernel_at(0)},
               .source = queue_source(&queue),
               .observer = {.watch = for_some_ticks, .data = &ticks},
               .tick_seconds = 0.0005};
    nq_status status = run_job(&job, &outcome);
    if (!round) whole = outcome.sum;
    stops += status == NQ_STOPPED;
    assert_int_equal(status, outcome.done.units ? NQ_OK : NQ_STOPPED);
    assert_true(outcome.sum == (status == NQ_OK ? whole : 0));
  }
  assert_true(stops > 0 && whole > 0);
  plan_release(&plan);
}

// ---- Real units ----

typedef struct {
  UnitResult *units;
  uint128 sums[NQ_MAX_SIZE * NQ_MAX_SIZE];
} Values;

static void count_values(const Plan *plan, Shard shard, int threads, bool by_square,
                         Values *values) {
  *values = (Values){.units = calloc(plan->units + 1, sizeof *values->units)};
  assert_non_null(values->units);
  UnitQueue queue = {.units = plan->units, .shard = shard};
  Outcome outcome;
  Job job = {.plan = plan,
             .sums = by_square ? values->sums : NULL,
             .machine = {.threads = threads, .memory.limits.machine = SIZE_MAX / 128},
             .source = queue_source(&queue),
             .observer = {.collect = keep_result, .data = values->units}};
  assert_int_equal(run_job(&job, &outcome), NQ_OK);
  assert_int_equal(outcome.threads, threads);
  assert_true(outcome.sum > 0);
}

static void assert_same_on_any_threads(Problem problem, Shard shard, bool by_square) {
  static const int thread_counts[] = {1, 2, 3, 16, 200};
  Plan plan;
  assert_int_equal(plan_init(&plan, plan_named("split-2"), &problem), NQ_OK);
  plan.divisible_seconds = 1e12; // so that every thread is started
  const size_t budgets[] = {plan.most_bytes, plan.least_bytes};
  Values expected, values;
  count_values(&plan, shard, 1, by_square, &expected);
  for (int i = 1; i < 10; i++) {
    plan.most_bytes = budgets[i / 5];
    count_values(&plan, shard, thread_counts[i % 5], by_square, &values);
    for (uint64_t unit = shard.index - 1; unit < plan.units; unit += shard.count)
      assert_true(values.units[unit].value == expected.units[unit].value);
    assert_memory_equal(values.sums, expected.sums, sizeof values.sums);
    free(values.units);
  }
  free(expected.units);
  plan_release(&plan);
}

TEST(no_unit_depends_on_the_threads_or_the_memory) {
  bool slow = slow_tests();
  for (int n = 15; n <= (slow ? 20 : 16); n++)
    assert_same_on_any_threads(problem_open_board(n), WHOLE_PLAN, false);
  assert_same_on_any_threads(problem_open_board(17), (Shard){2, 1000}, false);
  if (!slow) return;
  assert_same_on_any_threads(problem_open_board(24), (Shard){1811, 1000000}, false);
  assert_same_on_any_threads(problem_open_board(28), (Shard){7498, 1000000}, false);
  assert_same_on_any_threads(problem_open_board(28), (Shard){21589, 1000000}, false);
}

// With the most memory, this unit has a pool of six million placements, which the threads list and
// sort in parts. With the least, its pools are too small to be divided.
TEST(a_pool_that_threads_share_gives_the_same_value) {
#ifdef NQ_SANITIZED
  if (!slow_tests()) return;
#endif
  Problem problem = problem_open_board(24);
  Plan plan;
  assert_int_equal(plan_init(&plan, plan_named("split-2"), &problem), NQ_OK);
  plan.divisible_seconds = 1e12;
  Shard shard = {1811, 1000000};
  Values shared, alone;
  count_values(&plan, shard, 3, false, &shared);
  plan.most_bytes = plan.least_bytes;
  count_values(&plan, shard, 1, false, &alone);
  assert_true(shared.units[shard.index - 1].value == alone.units[shard.index - 1].value);
  free(shared.units);
  free(alone.units);
  plan_release(&plan);
}

TEST(constrained_boards_and_counts_by_square_agree_on_any_threads) {
  Problem placed = problem_open_board(13);
  problem_place(&placed, 0, 3);
  assert_same_on_any_threads(placed, WHOLE_PLAN, true);
  assert_same_on_any_threads(problem_open_board(14), WHOLE_PLAN, true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_threads_help_with_one_unit_and_its_time_is_theirs_together),
      cmocka_unit_test(an_owner_that_waits_helps_with_a_loop_of_the_same_depth),
      cmocka_unit_test(an_owner_that_waits_keeps_out_of_shallower_loops),
      cmocka_unit_test(a_helper_takes_no_unit_and_joins_only_inner_loops),
      cmocka_unit_test(a_unit_that_is_stopped_waits_for_its_helpers_and_gives_no_value),
      cmocka_unit_test(so_does_a_real_one),
      cmocka_unit_test(a_slow_kernel_gets_more_threads),
      cmocka_unit_test(many_threads_on_a_short_count_take_less_memory_each),
      cmocka_unit_test(a_failure_in_any_thread_fails_the_unit),
      cmocka_unit_test(a_short_count_starts_few_threads_and_a_long_one_all),
      cmocka_unit_test(no_unit_depends_on_the_threads_or_the_memory),
      cmocka_unit_test(a_pool_that_threads_share_gives_the_same_value),
      cmocka_unit_test(constrained_boards_and_counts_by_square_agree_on_any_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
