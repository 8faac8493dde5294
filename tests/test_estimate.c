// Estimates: the sample and its margin on made-up times, and the whole on a fake engine.
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/random.h"
#include "count/cost_sample.h"
#include "count/estimate.h"
#include "support/fake_engine.h"

// From 0 to 1, and the same for the same number.
static double uniform(uint64_t number) { return ldexp((double)mix(number + 1), -64); }

// Over three orders of magnitude, so that a few units hold most of it.
static double uneven_cost(const Plan *plan, uint64_t unit) {
  (void)plan;
  return pow(1000, pow(uniform(unit), 3));
}

// The prediction is off by up to `factor` either way, and worse for dear units.
static double true_seconds(uint64_t unit, double factor, int seed) {
  return pow(uneven_cost(NULL, unit), 1.05) *
         pow(factor, 2 * uniform(unit + ((uint64_t)seed << 32)) - 1);
}

static Engine engine;
static PlanRules rules;

static Plan uneven_plan(uint64_t units) {
  Plan plan = fake_plan(&engine, NULL, units);
  rules = *plan.rules;
  rules.cost = uneven_cost;
  plan.rules = &rules;
  plan.total_cost = 0;
  for (uint64_t unit = 0; unit < units; unit++) plan.total_cost += uneven_cost(&plan, unit);
  return plan;
}

typedef struct {
  double held, margin, ratio; // means over the seeds; the last is to the truth
} Trial;

static Trial try_samples(uint64_t units, size_t size, double factor, int seeds) {
  Plan plan = uneven_plan(units);
  Trial trial = {0};
  for (int seed = 1; seed <= seeds; seed++) {
    double truth = 0;
    for (uint64_t unit = 0; unit < units; unit++) truth += true_seconds(unit, factor, seed);
    Sample sample;
    assert_true(sample_init(&sample, &plan, (uint64_t)seed));
    for (size_t i = 0; i < size; i++)
      sample.draws[i].seconds = true_seconds(sample.draws[i].unit, factor, seed);
    Projection whole = sample_projection(&sample);
    double margin = expm1(projection_log_margin(whole));
    trial.held += fabs(truth / whole.seconds - 1) <= margin + 1e-9 ? 1.0 / seeds : 0;
    trial.margin += margin / seeds;
    trial.ratio += whole.seconds / truth / seeds;
    free(sample.draws);
  }
  return trial;
}

TEST(the_margin_is_a_95_percent_interval_however_small_the_sample) {
  static const size_t sizes[] = {1, 2, 4, 8, 30, 100, 290};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    Trial trial = try_samples(300, sizes[i], 2.5, 400);
    assert_true(trial.held >= 0.93);
    assert_true(fabs(trial.ratio - 1) < 0.06);
  }
}

TEST(so_it_does_however_poor_the_prediction) {
  static const double factors[] = {1.01, 1.5, 5};
  for (size_t i = 0; i < sizeof factors / sizeof *factors; i++)
    assert_true(try_samples(300, 25, factors[i], 400).held >= 0.93);
}

TEST(one_unit_sets_no_bound) { assert_true(isinf(try_samples(300, 1, 1.01, 10).margin)); }

TEST(a_good_prediction_makes_it_narrow_however_uneven_the_units) {
  Trial trial = try_samples(3000, 30, 1.2, 20);
  assert_true(trial.margin < 0.1 && trial.held >= 0.9);
}

TEST(a_huge_plan_is_sampled_from_a_part_of_its_units) {
  Trial trial = try_samples(400000, 500, 2, 2);
  assert_true(trial.margin < 0.05 && fabs(trial.ratio - 1) < 0.05);
}

TEST(a_sample_of_every_unit_is_exact) {
  Trial trial = try_samples(50, 50, 2, 1);
  assert_true(trial.margin == 0 && fabs(trial.ratio - 1) < 1e-9);
}

static nq_status burn_a_millisecond(Counter *counter, const void *unit, uint128 *value) {
  for (double end = thread_seconds() + 0.001; thread_seconds() < end;) continue;
  return count_huge(counter, unit, value);
}

TEST(an_estimate_scales_its_sample_up_to_the_plan) {
  Plan plan = fake_plan(&engine, burn_a_millisecond, 1000000);
  Context context = {.machine = {.threads = 2}};
  nq_cost estimate;
  assert_int_equal(estimate_plan(&context, &plan, (Sampling){.seconds = 0.1}, &estimate), NQ_OK);
  assert_in_range(estimate.sampled, 1, 202);
  assert_true(estimate.core_seconds >= 999);
  assert_true(estimate.seconds >= estimate.core_seconds / 2.1);
  assert_true(estimate.margin > 0);
}

static atomic_int units_by_square;

static nq_status note_squares(Counter *counter, const void *unit, uint128 *value) {
  units_by_square += counter->squares != NULL;
  return reference_engine.count(counter, unit, value);
}

TEST(an_estimate_by_square_counts_the_squares_of_its_units) {
  engine = reference_engine;
  engine.count = note_squares;
  Choice choice = {&engine, plan_named("reference-1").rules};
  Problem problem = problem_open_board(6);
  Context context = {.machine.threads = 1};
  Sampling sampling = {0};
  nq_cost cost;
  assert_int_equal(estimate_count(&context, choice, &problem, COUNT_TOTAL, sampling, &cost), NQ_OK);
  assert_int_equal(units_by_square, 0);
  assert_int_equal(estimate_count(&context, choice, &problem, COUNT_BY_SQUARE, sampling, &cost),
                   NQ_OK);
  assert_true(cost.sampled > 0 && units_by_square == (int)cost.sampled);
}

static atomic_int units_begun;

static nq_status hang_on_the_third(Counter *counter, const void *unit, uint128 *value) {
  if (++units_begun < 3) return burn_a_millisecond(counter, unit, value);
  while (!counter_stopped(counter)) sleep_seconds(0.001);
  return NQ_STOPPED;
}

static bool until_the_third(double fraction, void *context) {
  (void)fraction, (void)context;
  return units_begun < 3;
}

TEST(one_that_is_stopped_uses_the_units_that_were_finished) {
  Plan plan = fake_plan(&engine, hang_on_the_third, 1000);
  Context context = {.machine.threads = 1, .progress.hook = until_the_third};
  nq_cost estimate;
  assert_int_equal(estimate_plan(&context, &plan, (Sampling){.seconds = 1e6}, &estimate),
                   NQ_STOPPED);
  assert_int_equal(estimate.sampled, 2);
  assert_true(estimate.core_seconds >= 0.999 && estimate.margin > 0 &&
              context.progress.fraction < 0.01);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_margin_is_a_95_percent_interval_however_small_the_sample),
      cmocka_unit_test(so_it_does_however_poor_the_prediction),
      cmocka_unit_test(one_unit_sets_no_bound),
      cmocka_unit_test(a_good_prediction_makes_it_narrow_however_uneven_the_units),
      cmocka_unit_test(a_huge_plan_is_sampled_from_a_part_of_its_units),
      cmocka_unit_test(a_sample_of_every_unit_is_exact),
      cmocka_unit_test(an_estimate_scales_its_sample_up_to_the_plan),
      cmocka_unit_test(an_estimate_by_square_counts_the_squares_of_its_units),
      cmocka_unit_test(one_that_is_stopped_uses_the_units_that_were_finished),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
