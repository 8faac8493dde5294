// Fails each allocation and each thread start of a count in turn. The linker's --wrap, set in
// tests.mk, sends the project's own calls here.
#include "support/check.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "nqueens.h"

static atomic_long countdown; // the call that takes it to 0 fails

#define FAILING(type, name, failure, parameters, arguments)                                        \
  type real_##name parameters __asm__("__real_" #name);                                            \
  type wrap_##name parameters __asm__("__wrap_" #name);                                            \
  type wrap_##name parameters { return --countdown == 0 ? (failure) : real_##name arguments; }

FAILING(void *, malloc, NULL, (size_t size), (size))
FAILING(void *, calloc, NULL, (size_t count, size_t size), (count, size))
FAILING(void *, realloc, NULL, (void *old, size_t size), (old, size))
FAILING(void *, aligned_alloc, NULL, (size_t alignment, size_t size), (alignment, size))
FAILING(void *, mmap, MAP_FAILED,
        (void *at, size_t size, int mode, int flags, int file, off_t skip),
        (at, size, mode, flags, file, skip))
FAILING(int, pthread_create, EAGAIN,
        (pthread_t * thread, const pthread_attr_t *how, void *(*start)(void *), void *argument),
        (thread, how, start, argument))

typedef nq_status Count(int n, const nq_options *options, nq_uint128 *count);

static void fail_each_call(Count *count, const nq_options *options, int n, uint64_t expected) {
  long call = 0;
  for (bool reached = true; reached;) {
    nq_uint128 result = {0, 0};
    countdown = ++call;
    nq_status status = count(n, options, &result);
    reached = countdown <= 0;
    if (reached && status != NQ_OK)
      assert_in_range(status, NQ_ERROR_MEMORY, NQ_ERROR_SYSTEM);
    else
      assert_true(status == NQ_OK && result.low == expected);
  }
  countdown = 0;
  assert_true(call > 1);
}

TEST(every_engine_survives_any_one_failure) {
  static const char *const engines[] = {"split", "backtrack", "constrained", "reference"};
  for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
    nq_options options = {.threads = 2, .engine = engines[i]};
    fail_each_call(nq_count, &options, 5, 10);
  }
}

TEST(larger_and_symmetric_counts_survive_too) {
  nq_options options = {.threads = 3};
  fail_each_call(nq_count_unique, &options, 13, 9233);
}

static bool count_solution(const int *columns, int n, void *count) {
  (void)columns, (void)n;
  ((nq_uint128 *)count)->low++;
  return true;
}

static nq_status count_by_listing(int n, const nq_options *options, nq_uint128 *count) {
  return nq_each_solution(n, options, count_solution, count);
}

TEST(so_does_listing) { fail_each_call(count_by_listing, NULL, 10, 724); }

// Each of these stands for a count of 1 if it succeeds.
static nq_status solve_none(int n, const nq_options *options, nq_uint128 *count) {
  nq_status status = nq_solve(n, options, (int[3]){0});
  count->low = status == NQ_NO_SOLUTION;
  return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

static nq_status sample_one(int n, const nq_options *options, nq_uint128 *count) {
  return nq_sample(n, options, 1, count_solution, count);
}

static nq_status approximate_once(int n, const nq_options *options, nq_uint128 *count) {
  nq_approximation found = {0};
  nq_status status = nq_approximate(n, options, 0, 1, &found);
  count->low = found.rounds;
  return status;
}

TEST(so_do_the_searches) {
  nq_options options = {.threads = 1, .blocked = &(nq_square){0, 0}, .blocked_count = 1};
  fail_each_call(solve_none, &options, 3, 1);
  fail_each_call(approximate_once, &options, 20, 1);
  fail_each_call(sample_one, &options, 30, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_engine_survives_any_one_failure),
      cmocka_unit_test(larger_and_symmetric_counts_survive_too),
      cmocka_unit_test(so_does_listing),
      cmocka_unit_test(so_do_the_searches),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
