// The plans that are made of slabs: the sizes of split-3's units, and whole counts on searched
// units. split-3 has those only on boards that take minutes, so here small boards are cut that way.
#include "support/check.h"

#include <math.h>

#include "engine/choice.h"
#include "engine/split/plan/slabs.h"

static const atomic_bool never = false;

static Cutting searching_all(const SplitBoard *board, int even_size) {
  bool is_light = 2 * (even_size + odd_size_for(board, even_size)) >= set_size(board->rows.all);
  return (Cutting){{is_light ? ALL : 4, {3, ALL}}, true, {is_light, !is_light}};
}

static nq_status init(Plan *plan) { return slabs_init(plan, searching_all); }

static const PlanRules searched = {.name = "searched", .init = init, SLAB_RULES};

enum { MOST_SQUARES = 14 * 14 };

// It also fills in the weighted squares, unless `squares` is null.
static uint128 total_by(Choice choice, const Problem *problem, const Kernel *kernel,
                        uint128 *squares) {
  Plan plan;
  assert_int_equal(plan_init(&plan, choice, problem), NQ_OK);
  Counter counter = counter_for(&plan, kernel, &never);
  counter.squares = squares;
  uint128 sum = 0, total = 0;
  for (uint64_t unit = 0; unit < plan.units; unit++) {
    uint128 value = 0;
    assert_int_equal(plan_count(&plan, unit, plan.engine->count, &counter, &value), NQ_OK);
    sum += value;
  }
  assert_int_equal(plan_total(&plan, sum, &total), NQ_OK);
  counter_release(&counter);
  plan_release(&plan);
  return total;
}

static const Choice by_search = {&split_engine, &searched};

TEST(searched_units_add_up_to_the_total_on_every_kernel) {
  for (int n = 1; n <= (slow_tests() ? 17 : 15); n++) {
    Problem problem = problem_open_board(n);
    uint128 expected = total_by(plan_named("split-1"), &problem, kernel_fastest(), NULL);
    for (int i = 0; i < KERNEL_COUNT; i++)
      if (kernel_runs_here(kernel_at(i)))
        assert_true(total_by(by_search, &problem, kernel_at(i), NULL) == expected);
  }
}

// A constrained board has no symmetry, so every plan of the split gives each square the same sum.
TEST(so_do_their_squares_on_a_constrained_board) {
  for (int n = 9; n <= 14; n++) {
    Problem problem = problem_open_board(n);
    problem_block(&problem, 2, 5);
    if (n % 3) problem_place(&problem, n / 2, n % 4);
    uint128 squares[MOST_SQUARES] = {0}, expected[MOST_SQUARES] = {0};
    uint128 total = total_by(by_search, &problem, kernel_fastest(), squares);
    assert_true(total > 0);
    assert_true(total == total_by(plan_named("split-1"), &problem, kernel_fastest(), expected));
    assert_memory_equal(squares, expected, sizeof squares);
  }
}

typedef struct {
  double units, total, dearest; // The last two are predicted seconds.
} Sizes;

static Sizes sizes_on(int n) {
  Problem problem = problem_open_board(n);
  Plan plan;
  assert_int_equal(plan_init(&plan, plan_named("split-3"), &problem), NQ_OK);
  Sizes sizes = {(double)plan.units, plan.total_cost * 1e-9, 0};
  for (uint64_t unit = 0; unit < plan.units; unit++)
    sizes.dearest = fmax(sizes.dearest, plan_unit_cost(&plan, unit) * 1e-9);
  plan_release(&plan);
  return sizes;
}

TEST(no_unit_of_24_to_26_is_over_a_thousandth_of_the_work) {
  for (int n = 24; n <= 26; n++) {
    Sizes sizes = sizes_on(n);
    assert_true(sizes.dearest <= sizes.total / 1000);
  }
}

// A unit's line in a record has under 44 bytes.
TEST(the_units_of_30_are_short_enough_and_few_enough) {
  Sizes sizes = sizes_on(30);
  assert_true(sizes.total / sizes.units < 120 && sizes.dearest < 600);
  assert_true(44 * sizes.units < 150e6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(searched_units_add_up_to_the_total_on_every_kernel),
      cmocka_unit_test(so_do_their_squares_on_a_constrained_board),
      cmocka_unit_test(no_unit_of_24_to_26_is_over_a_thousandth_of_the_work),
      cmocka_unit_test(the_units_of_30_are_short_enough_and_few_enough),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
