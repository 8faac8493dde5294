// The thread counts that a benchmark tries, on made-up machines.
#include "count/score.h"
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

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(all_cores_and_all_threads_are_tried)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
