#include <stdio.h>
#include <string.h>

#include "support/check.h"
#include "support/kernel_checks.h"

TEST(every_kernel_that_runs_here_agrees_with_plain_loops) {
  int failed = 0;
  for (int i = 0; i < KERNEL_COUNT; i++)
    if (kernel_runs_here(kernel_at(i)))
      failed += failed_kernel_checks(kernel_at(i)->name, kernel_at(i)->ops);
  assert_int_equal(failed, 0);
}

// Slowest first, with the features that each needs, as Linux names them.
static const struct {
  const char *name;
  size_t vector_bytes;
  const char *features[8];
} kernels[] = {
    {"portable", 16, {NULL}},
    {"neon", 16, {"asimd"}},
    {"avx2", 32, {"avx2", "bmi1", "popcnt"}},
    {"avx512", 64, {"avx2", "bmi1", "popcnt", "avx512f", "avx512bw"}},
    {"avx512_vbmi2", 64, {"avx2", "bmi1", "popcnt", "avx512f", "avx512bw", "avx512_vbmi2"}},
};

_Static_assert(sizeof kernels / sizeof *kernels == KERNEL_COUNT, "every kernel is listed");

static bool linux_lists(const char *feature) {
  FILE *file = fopen("/proc/cpuinfo", "r");
  assert_non_null(file);
  bool found = false;
  for (char word[64]; !found && fscanf(file, "%63s", word) == 1;) found = !strcmp(word, feature);
  fclose(file);
  return found;
}

TEST(the_kernels_that_run_are_those_whose_features_linux_lists) {
  const Kernel *fastest = NULL;
  for (int i = 0; i < KERNEL_COUNT; i++) {
    const Kernel *kernel = kernel_named(kernels[i].name);
    assert_ptr_equal(kernel, kernel_at(i));
    bool runs = true;
    for (const char *const *feature = kernels[i].features; *feature; feature++)
      runs &= linux_lists(*feature);
    assert_int_equal(kernel_runs_here(kernel), runs);
    if (runs) fastest = kernel;
  }
  assert_ptr_equal(kernel_fastest(), fastest);
  assert_null(kernel_named("sse"));
}

// A name that led to another kernel's code would still count right, and hide its own from the
// tests.
TEST(each_kernel_has_its_own_code) {
  for (int i = 0; i < KERNEL_COUNT; i++) {
    const KernelOps *ops = kernel_at(i)->ops;
    if (!ops) continue;
    assert_int_equal(ops->vector_bytes, kernels[i].vector_bytes);
    for (int other = 0; other < i; other++) assert_ptr_not_equal(ops, kernel_at(other)->ops);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kernel_that_runs_here_agrees_with_plain_loops),
      cmocka_unit_test(the_kernels_that_run_are_those_whose_features_linux_lists),
      cmocka_unit_test(each_kernel_has_its_own_code),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
