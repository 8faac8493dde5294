// The parts of the benchmarks, on made-up machines and results.
#include "count/score.h"
#include "count/stress/pairing.h"
#include "support/check.h"

TEST(all_cores_and_all_threads_are_tried) {
  static const struct {
    int cores, usable, counts[MAX_THREAD_COUNTS];
  } cases[] = {{1, 1, {1}},
               {2, 2, {1, 2}},
               {6, 12, {1, 3, 6, 12}},
               {96, 192, {1, 12, 24, 48, 96, 192}},
               {64, 4, {1, 2, 4}}, // under a quota
               {0, 2, {1, 2}}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    int counts[MAX_THREAD_COUNTS] = {0};
    int count =
        default_thread_counts((TopologySummary){.cores = cases[i].cores}, cases[i].usable, counts);
    assert_memory_equal(counts, cases[i].counts, sizeof counts);
    assert_int_equal(counts[count - 1], cases[i].usable);
  }
}

TEST(a_summary_has_the_median_and_the_range) {
  Summary odd = summarise((double[]){9, 1, 2}, 3), even = summarise((double[]){9, 1, 5, 3}, 4);
  assert_true(odd.median == 2 && odd.spread == 4);
  assert_true(even.median == 4 && even.spread == 2);
}

TEST(more_time_gets_a_larger_board_whose_units_still_fit) {
  static const double limits[] = {0.1, 10, 1e6};
  int n = 0;
  for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
    Workload workload;
    assert_int_equal(workload_init(&workload, limits[i]), NQ_OK);
    const Plan *plan = &workload.plan;
    assert_true(plan->problem.n > n);
    n = plan->problem.n;
    for (int draw = 0; draw < 1000; draw++) {
      double seconds = predicted_seconds(plan, plan_unit_cost(plan, workload_draw(&workload)));
      assert_true(seconds > 0 && seconds <= limits[i]);
    }
    plan_release(&workload.plan);
  }
  assert_int_equal(n, LARGEST_STRESSED_SIZE);
}

// Two cores. CPUs 10 and 11 are the hardware threads of the first.
static TestedCpus three_cpus(TestedCpu cpus[3]) {
  cpus[0] = (TestedCpu){10, .witness = 0};
  cpus[1] = (TestedCpu){20, .witness = 1};
  cpus[2] = (TestedCpu){11, .witness = 0};
  return (TestedCpus){.at = cpus, .count = 3, .loaded = 3};
}

TEST(a_unit_goes_to_two_cores_and_a_core_that_is_far_ahead_repeats_itself) {
  TestedCpus cpus = three_cpus((TestedCpu[3]){0});
  Workload workload;
  assert_int_equal(workload_init(&workload, 10), NQ_OK);
  DealtUnit room[3];
  Dealer dealer = {&cpus, &workload, room, .capacity = 3};
  uint64_t first = deal_unit(&dealer, 0), second = deal_unit(&dealer, 2);
  uint64_t third = deal_unit(&dealer, 0);
  assert_true(first != second && second != third);
  assert_int_equal(deal_unit(&dealer, 0), third);
  assert_int_equal(deal_unit(&dealer, 1), first);
  assert_int_equal(deal_unit(&dealer, 1), second);
  assert_int_equal(deal_unit(&dealer, 1), third);
  uint64_t fourth = deal_unit(&dealer, 1);
  assert_int_not_equal(fourth, third);
  assert_int_equal(deal_unit(&dealer, 2), fourth);
  plan_release(&workload.plan);
}

TEST(only_another_core_confirms_a_value_but_any_cpu_disputes_it) {
  TestedCpus cpus = three_cpus((TestedCpu[3]){0});
  Findings findings = {0};
  Matcher matcher = {.cpus = &cpus, .findings = &findings};
  static const struct {
    UnitResult result;
    uint64_t checked, wrong;
  } steps[] = {{{.value = 5, .unit = 1, .cpu = 10}, 0, 0},
               {{.value = 5, .unit = 1, .cpu = 11}, 0, 0},
               {{.value = 7, .unit = 2, .cpu = 10}, 0, 0},
               {{.value = 5, .unit = 1, .cpu = 20}, 2, 0},
               {{.value = 8, .unit = 2, .cpu = 11}, 4, 1}};
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
    assert_true(match_result(&matcher, &steps[i].result));
    assert_int_equal(findings.checked, steps[i].checked);
    assert_int_equal(findings.wrong, steps[i].wrong);
  }
  assert_true(matcher.dispute[0].cpu == 10 && matcher.dispute[1].cpu == 11);
  free(matcher.unmatched.at);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_cores_and_all_threads_are_tried),
      cmocka_unit_test(a_summary_has_the_median_and_the_range),
      cmocka_unit_test(more_time_gets_a_larger_board_whose_units_still_fit),
      cmocka_unit_test(a_unit_goes_to_two_cores_and_a_core_that_is_far_ahead_repeats_itself),
      cmocka_unit_test(only_another_core_confirms_a_value_but_any_cpu_disputes_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
