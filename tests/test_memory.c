// Sharing memory out, on made-up machines and a fake engine.
#include "support/check.h"

#include "count/units.h"
#include "machine/headroom.h"
#include "support/fake_engine.h"

#define MIB(count) ((size_t)(count)*MEBIBYTE)

enum { UNITS = 100 };

static nq_status count_budget(Counter *counter, const void *unit, uint128 *value) {
  (void)unit;
  *value = counter->budget;
  return NQ_OK;
}

// With the program's own 8 MiB, T threads need 100 + 50 T.
static const MemoryNeed need = {MIB(92), MIB(50), MIB(500), 0};

TEST(the_budget_follows_the_tightest_limit) {
  static const struct {
    size_t requested, machine, cgroup;
    int neighbours;
    size_t budget; // for each of four threads
  } cases[] = {
      {0, 8000, 0, 0, 500},    {0, 2000, 0, 0, 350},      {0, 8000, 2000, 0, 350},
      {0, 2000, 8000, 0, 350}, {300, 8000, 0, 0, 50},     {1900, 2000, 0, 0, 450},
      {9000, 900, 0, 0, 200},  {9000, 8000, 900, 0, 200}, {0, 4000, 0, 1, 350},
      {1500, 8000, 0, 2, 100},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    MemorySupply supply = {MIB(cases[i].requested),
                           cases[i].neighbours,
                           {MIB(cases[i].machine), MIB(cases[i].cgroup), 0, 0},
                           0};
    Budget budget = memory_budget(supply, need, 4, 4);
    assert_false(budget_is_short(&budget));
    assert_int_equal(budget.thread_bytes, MIB(cases[i].budget));
  }
}

TEST(threads_get_half_of_what_ulimit_leaves_which_neighbours_do_not_share) {
  size_t space = MIB(500) + stacks_bytes(4) + 4 * (size_t)SPARE_THREAD_BYTES;
  MemorySupply supply = {MIB(8000), 1, {MIB(8000), .address_space = space + arenas_bytes(4)}, 0};
  assert_int_equal(memory_budget(supply, need, 4, 4).thread_bytes, MIB(50));
  supply.limits.data = space - MIB(40);
  assert_int_equal(memory_budget(supply, need, 4, 4).thread_bytes, MIB(45));
}

TEST(too_little_means_fewer_threads_unless_they_are_fixed) {
  MemorySupply supply = {MIB(299), .limits.machine = MIB(8000)};
  Budget fixed = memory_budget(supply, need, 4, 4), loose = memory_budget(supply, need, 1, 4);
  assert_true(budget_is_short(&fixed) && fixed.needed == MIB(300));
  assert_true(!budget_is_short(&loose) && loose.threads == 3 && loose.thread_bytes >= MIB(66));
  supply.neighbours = 1;
  loose = memory_budget(supply, need, 1, 4);
  assert_true(budget_is_short(&loose) && loose.threads == 1 && loose.needed == MIB(300));
}

TEST(with_less_memory_fewer_tasks_are_in_hand) {
  static const struct {
    size_t each; // This is the memory for each of eight threads.
    int in_hand;
    size_t thread_bytes;
  } cases[] = {{900, 8, 500}, {480, 8, 480}, {300, 4, 500},
               {220, 3, 420}, {120, 2, 180}, {90, 8, 90}};
  MemoryNeed helped = need;
  helped.helper = MIB(100);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    MemorySupply supply = {MIB(100 + 8 * cases[i].each), .limits.machine = MIB(8000)};
    Budget budget = memory_budget(supply, helped, 8, 8);
    assert_int_equal(budget.threads, 8);
    assert_int_equal(tasks_in_hand(&budget), cases[i].in_hand);
    assert_int_equal(budget.thread_bytes, MIB(cases[i].thread_bytes));
    assert_int_equal((size_t)budget.helpers * budget.helper_bytes,
                     MIB(100) * (size_t)(8 - cases[i].in_hand));
  }
}

static nq_status run_with(size_t requested, Outcome *outcome) {
  Engine engine;
  Plan plan = fake_plan(&engine, count_budget, UNITS);
  plan.least_bytes = need.least;
  plan.most_bytes = need.most;
  UnitQueue queue = {.units = UNITS, .shard = WHOLE_PLAN};
  MachineSettings machine = {.threads = 2, .memory = {requested, .limits.machine = MIB(8000)}};
  return run_job(&(Job){.plan = &plan, .machine = machine, .source = queue_source(&queue)},
                 outcome);
}

TEST(every_counter_gets_its_budget_or_nothing_is_counted) {
  Outcome outcome;
  assert_int_equal(run_with(MIB(168), &outcome), NQ_OK);
  assert_true(outcome.sum == (uint128)UNITS * MIB(80));
  assert_int_equal(run_with(MIB(108) - 1, &outcome), NQ_ERROR_MEMORY);
  assert_true(outcome.done.units == 0 && outcome.budget.needed == MIB(108));
}

TEST(threads_that_could_only_help_give_way_to_memory) {
  MachineSettings machine = {.threads = 4, .memory = {MIB(200), .limits.machine = MIB(8000)}};
  Budget two_tasks = budget_for(&machine, (Demand){2, 60, .memory = need});
  Budget three_tasks = budget_for(&machine, (Demand){3, 60, .memory = need});
  assert_true(!budget_is_short(&two_tasks) && two_tasks.threads == 2);
  assert_true(budget_is_short(&three_tasks) && three_tasks.needed == MIB(250));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_budget_follows_the_tightest_limit),
      cmocka_unit_test(threads_get_half_of_what_ulimit_leaves_which_neighbours_do_not_share),
      cmocka_unit_test(too_little_means_fewer_threads_unless_they_are_fixed),
      cmocka_unit_test(with_less_memory_fewer_tasks_are_in_hand),
      cmocka_unit_test(every_counter_gets_its_budget_or_nothing_is_counted),
      cmocka_unit_test(threads_that_could_only_help_give_way_to_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
