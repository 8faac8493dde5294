// Every engine against the reference, the published sequences, and its own second method.
#include "count/published.h"
#include "engine/choice.h"
#include "support/check.h"
#include "support/random.h"

static const Engine *const fast_engines[] = {&split_engine, &backtrack_engine, &constrained_engine};
enum { FAST_ENGINES = sizeof fast_engines / sizeof(const Engine *) };

// With `audited`, each unit is also counted by the engine's other method.
static uint64_t total_by(const Kernel *kernel, Choice choice, const Problem *problem,
                         bool audited) {
  const Engine *engine = choice.engine;
  Plan plan;
  assert_int_equal(plan_init(&plan, choice, problem), NQ_OK);
  atomic_bool stop = false;
  Counter counter = counter_for(&plan, kernel, &stop);
  uint128 sum = 0, total = 0;
  for (uint64_t unit = 0; unit < plan.units; unit++) {
    uint128 value = 0, again = 0;
    assert_int_equal(plan_count(&plan, unit, engine->count, &counter, &value), NQ_OK);
    if (audited)
      assert_true(plan_count(&plan, unit, engine->recount, &counter, &again) == NQ_OK &&
                  again == value);
    sum += value;
  }
  assert_int_equal(plan_total(&plan, sum, &total), NQ_OK);
  counter_release(&counter);
  plan_release(&plan);
  return (uint64_t)total;
}

// The total on which all the engine's plans must agree.
static uint64_t total_on(const Kernel *kernel, const Engine *engine, const Problem *problem,
                         bool audited) {
  uint64_t total = total_by(kernel, (Choice){.engine = engine}, problem, audited);
  for (int i = 0; plan_at(i).rules; i++)
    if (plan_at(i).engine == engine && plan_at(i).rules != default_rules(engine, problem, false))
      assert_int_equal(total_by(kernel, plan_at(i), problem, audited), total);
  return total;
}

static uint64_t total_of(const Engine *engine, const Problem *problem) {
  return total_on(kernel_fastest(), engine, problem, false);
}

static uint64_t published(nq_sequence sequence, int n) {
  uint128 count = 0;
  assert_true(published_count(sequence, n, &count));
  return (uint64_t)count;
}

static uint64_t assert_all_match_the_reference(const Problem *problem) {
  uint64_t expected = total_of(&reference_engine, problem);
  for (int i = 0; i < FAST_ENGINES; i++)
    assert_int_equal(total_on(kernel_fastest(), fast_engines[i], problem, true), expected);
  assert_int_equal(total_of(choice_for((Choice){0}, problem).engine, problem), expected);
  return expected;
}

TEST(open_boards_match_the_reference_in_total_and_by_column) {
  for (int n = 1; n <= 10; n++) {
    Problem open = problem_open_board(n);
    assert_int_equal(assert_all_match_the_reference(&open), published(NQ_SEQUENCE_TOTAL, n));
    for (int column = 0; column < n; column++) {
      Problem problem = open;
      problem_place(&problem, 0, column);
      assert_all_match_the_reference(&problem);
    }
  }
}

TEST(every_kernel_gives_the_published_totals) {
  for (int k = 0; k < KERNEL_COUNT; k++)
    for (int n = 1; n <= 17 && kernel_runs_here(kernel_at(k)); n++) {
      Problem open = problem_open_board(n);
      uint64_t expected = published(NQ_SEQUENCE_TOTAL, n);
      assert_int_equal(total_on(kernel_at(k), &split_engine, &open, n <= 13), expected);
      if (n <= 13)
        assert_int_equal(total_on(kernel_at(k), &backtrack_engine, &open, false), expected);
    }
}

TEST(symmetric_solutions_match_the_published_counts) {
  for (int n = 1; n <= 17; n++) {
    Problem open = problem_open_board(n);
    assert_int_equal(total_on(NULL, &half_turn_engine, &open, false),
                     published(NQ_SEQUENCE_HALF_TURN, n));
    assert_int_equal(total_on(NULL, &quarter_turn_engine, &open, false),
                     published(NQ_SEQUENCE_QUARTER_TURN, n));
  }
}

TEST(every_choice_of_light_rows_matches_the_reference) {
  for (int n = 7; n <= 10; n++) {
    uint64_t sum = 0;
    for (uint64_t rows = 0; rows < UINT64_C(1) << n; rows++) {
      Problem problem = problem_open_board(n);
      problem_set_light_rows(&problem, rows);
      sum += assert_all_match_the_reference(&problem);
    }
    assert_int_equal(sum, published(NQ_SEQUENCE_TOTAL, n));
  }
}

static void block_at_random(Problem *problem, int percent, uint64_t *random) {
  for (int row = 0; row < problem->n; row++)
    for (int column = 0; column < problem->n; column++)
      if (random_below(random, 100) < percent) problem_block(problem, row, column);
}

TEST(random_constraints_match_the_reference) {
  uint64_t random = 4;
  int solvable = 0;
  for (int round = 0; round < 400; round++) {
    int n = 1 + random_below(&random, 11);
    Problem problem = problem_open_board(n);
    block_at_random(&problem, random_below(&random, 30), &random);
    for (int left = random_below(&random, 3); left; left--) {
      int row = random_below(&random, n);
      problem_place(&problem, row, random_below(&random, n));
    }
    solvable += assert_all_match_the_reference(&problem) != 0;
  }
  assert_in_range(solvable, 100, 300);
}

// Queens that do not attack each other, and leave the edges open.
static Problem random_completion(int n, int queens, uint64_t *random) {
  Problem problem = problem_open_board(n), safe = problem;
  while (queens) {
    int row = 1 + random_below(random, n - 2), column = 1 + random_below(random, n - 2);
    if (problem.allowed[row] != low_bits(n) || !problem_allows(&safe, row, column)) continue;
    problem_place(&problem, row, column);
    problem_block_attacked(&safe, row, column);
    queens--;
  }
  return problem;
}

TEST(the_widest_boards_agree_between_engines_and_kernels) {
  uint64_t random = 5;
  for (int n = 29; n <= 32; n++) {
    Problem problem = random_completion(n, n - 15, &random);
    uint64_t expected = total_on(NULL, &constrained_engine, &problem, true);
    assert_true(expected > 0);
    for (int k = 0; k < KERNEL_COUNT; k++) {
      if (!kernel_runs_here(kernel_at(k))) continue;
      assert_int_equal(total_on(kernel_at(k), &split_engine, &problem, false), expected);
      assert_int_equal(total_on(kernel_at(k), &backtrack_engine, &problem, false), expected);
    }
  }
}

// Columns 1, 3, ..., n - 1, 0, 2, ... solve a board of 64. Every eighth row is left open.
TEST(the_constrained_engine_reaches_64) {
  Problem problem = problem_open_board(64);
  for (int row = 0; row < 64; row++)
    if (row % 8) problem_place(&problem, row, row < 32 ? 2 * row + 1 : 2 * (row - 32));
  Problem tight = problem_tightened(&problem);
  uint64_t total = total_on(NULL, &constrained_engine, &problem, true);
  assert_true(total > 0);
  assert_int_equal(total, total_of(&reference_engine, &tight));
  assert_ptr_equal(choice_for((Choice){0}, &problem).engine, &constrained_engine);
}

TEST(auto_suits_the_engine_to_the_board) {
  uint64_t random = 6;
  Problem open = problem_open_board(24), blocked = open, lit = open, small = problem_open_board(12);
  block_at_random(&blocked, 65, &random);
  problem_set_light_rows(&lit, 0xFFF);
  problem_place(&small, 0, 0);
  assert_ptr_equal(choice_for((Choice){0}, &open).engine, &split_engine);
  assert_ptr_equal(choice_for((Choice){0}, &lit).engine, &split_engine);
  assert_ptr_equal(choice_for((Choice){0}, &blocked).engine, &constrained_engine);
  assert_ptr_equal(choice_for((Choice){0}, &small).engine, &backtrack_engine);
}

static const char *default_plan(Problem problem) {
  return choice_for((Choice){.engine = &split_engine}, &problem).rules->name;
}

TEST(split_3_is_the_default_only_where_it_gains) {
  assert_string_equal(default_plan(problem_open_board(21)), "split-2");
  assert_string_equal(default_plan(problem_open_board(22)), "split-3");
  Problem placed = problem_open_board(23), lit = problem_open_board(24);
  problem_place(&placed, 0, 3);
  assert_string_equal(default_plan(placed), "split-3");
  problem_place(&placed, 1, 7);
  assert_string_equal(default_plan(placed), "split-2");
  problem_set_light_rows(&lit, 0xFFF);
  assert_string_equal(default_plan(lit), "split-2");
  Problem blocked = problem_open_board(24);
  assert_string_equal(choice_for_count((Choice){0}, &blocked, true).rules->name, "split-2");
  block_at_random(&blocked, 35, &(uint64_t){6});
  assert_string_equal(default_plan(blocked), "split-2");
}

TEST(a_stopped_unit_has_no_value) {
  Problem open = problem_open_board(24);
  atomic_bool stop = true;
  for (int i = 0; plan_at(i).rules; i++) {
    Plan plan;
    assert_int_equal(plan_init(&plan, plan_at(i), &open), NQ_OK);
    Counter counter = counter_for(&plan, kernel_fastest(), &stop);
    uint128 value;
    assert_int_equal(plan_count(&plan, 0, plan.engine->count, &counter, &value), NQ_STOPPED);
    if (engine_is_offered(plan.engine))
      assert_int_equal(plan_count(&plan, 0, plan.engine->recount, &counter, &value), NQ_STOPPED);
    counter_release(&counter);
    plan_release(&plan);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_boards_match_the_reference_in_total_and_by_column),
      cmocka_unit_test(every_kernel_gives_the_published_totals),
      cmocka_unit_test(symmetric_solutions_match_the_published_counts),
      cmocka_unit_test(every_choice_of_light_rows_matches_the_reference),
      cmocka_unit_test(random_constraints_match_the_reference),
      cmocka_unit_test(the_widest_boards_agree_between_engines_and_kernels),
      cmocka_unit_test(the_constrained_engine_reaches_64),
      cmocka_unit_test(auto_suits_the_engine_to_the_board),
      cmocka_unit_test(split_3_is_the_default_only_where_it_gains),
      cmocka_unit_test(a_stopped_unit_has_no_value),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
