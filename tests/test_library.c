// Counting through nqueens.h alone.
#include "support/check.h"

#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "nqueens.h"

static uint64_t count_or_zero(int n, int threads) {
  nq_options options = nq_default_options();
  options.threads = threads;
  nq_uint128 count;
  return nq_count(n, &options, &count) == NQ_OK && !count.high ? count.low : 0;
}

TEST(repeated_calls_leave_nothing_behind) {
  for (int round = 0; round < 3; round++) {
    assert_int_equal(count_or_zero(12, round), 14200);
    assert_int_equal(count_or_zero(1, round), 1);
    assert_int_equal(count_or_zero(9, round), 352);
  }
  nq_uint128 count;
  assert_int_equal(nq_count_unique(12, NULL, &count), NQ_OK);
  assert_int_equal(count.low, 1787);
}

static bool count_solution(const int *columns, int n, void *context) {
  assert_int_equal(n, 8);
  assert_int_equal(columns[0], 3);
  assert_int_not_equal(columns[1], 1);
  ++*(uint64_t *)context;
  return true;
}

static bool keep_first(const int *columns, int n, void *context) {
  memcpy(context, columns, (size_t)n * sizeof *columns);
  return false;
}

TEST(counts_and_solutions_agree_under_constraints) {
  nq_options options = nq_default_options();
  options.placed = &(nq_square){0, 3};
  options.blocked = &(nq_square){1, 1};
  options.placed_count = options.blocked_count = 1;
  nq_uint128 count;
  uint64_t visited = 0;
  assert_int_equal(nq_count(8, &options, &count), NQ_OK);
  assert_int_equal(nq_each_solution(8, &options, count_solution, &visited), NQ_OK);
  assert_int_equal(count.low, 12);
  assert_int_equal(visited, 12);
  assert_int_equal(nq_count_unique(8, &options, &count), NQ_ERROR_ARGUMENT);

  int first[4];
  assert_int_equal(nq_each_solution(4, NULL, keep_first, first), NQ_STOPPED);
  assert_memory_equal(first, ((int[]){1, 3, 0, 2}), sizeof first);
}

TEST(bad_arguments_are_refused_and_the_count_is_left_alone) {
  static const nq_square off[] = {{8, 0}, {0, -1}};
  static const nq_options cases[] = {
      {.threads = -1},
      {.threads = NQ_MAX_THREADS + 1},
      {.bind = (nq_bind)3},
      {.engine = "fast"},
      {.kernel = ""},
      {.placed_count = 1},
      {.placed = &off[0], .placed_count = 1},
      {.blocked = &off[1], .blocked_count = 1},
  };
  nq_uint128 count = {7, 7};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_int_equal(nq_count(8, &cases[i], &count), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count(8, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_each_solution(8, NULL, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count(0, NULL, &count), NQ_ERROR_SIZE);
  assert_int_equal(nq_count(NQ_MAX_SIZE + 1, NULL, &count), NQ_ERROR_SIZE);
  nq_options options = {.engine = "backtrack", .placed = off, .placed_count = 1};
  assert_int_equal(nq_count(40, &options, &count), NQ_ERROR_SIZE);
  assert_true(count.high == 7 && count.low == 7);
}

TEST(too_little_memory_is_refused) {
  nq_options options = nq_default_options();
  nq_uint128 count;
  options.memory = 1000;
  assert_int_equal(nq_count(12, &options, &count), NQ_ERROR_MEMORY);
  options.memory = (size_t)200 << 20;
  assert_int_equal(nq_count(12, &options, &count), NQ_OK);
  assert_int_equal(count.low, 14200);
}

TEST(a_kernel_for_another_cpu_is_refused) {
  nq_options x86 = {.kernel = "avx2"}, arm = {.kernel = "neon"};
  nq_uint128 count;
  assert_true(nq_count(8, &x86, &count) == NQ_ERROR_KERNEL ||
              nq_count(8, &arm, &count) == NQ_ERROR_KERNEL);
}

typedef struct {
  double last;
  int calls, stop_at_call;
  bool fell;
} Watcher;

static bool watch(double fraction, void *context) {
  Watcher *watcher = context;
  watcher->fell |= fraction < watcher->last;
  watcher->last = fraction;
  return ++watcher->calls != watcher->stop_at_call;
}

TEST(progress_rises_to_one_and_can_cancel) {
  Watcher watcher = {0};
  nq_options options = {.progress = watch, .progress_context = &watcher};
  nq_uint128 count;
  assert_int_equal(nq_count_unique(14, &options, &count), NQ_OK);
  assert_true(watcher.calls >= 2 && watcher.last == 1 && !watcher.fell);
  watcher = (Watcher){.stop_at_call = 3};
  assert_int_equal(nq_count(27, &options, &count), NQ_STOPPED);
  assert_true(watcher.calls == 3 && watcher.last < 1 && !watcher.fell);
}

static bool go_on(const int *columns, int n, void *visited) {
  (void)columns, (void)n;
  ++*(uint64_t *)visited;
  return true;
}

TEST(a_listing_can_be_cancelled_with_or_without_solutions_coming) {
  for (int n = 20; n <= 64; n += 44) {
    Watcher watcher = {.stop_at_call = 3};
    nq_options options = {.placed = &(nq_square){0, 0},
                          .placed_count = 1,
                          .progress = watch,
                          .progress_context = &watcher};
    uint64_t visited = 0;
    assert_int_equal(nq_each_solution(n, &options, go_on, &visited), NQ_STOPPED);
    assert_true(watcher.calls == 3 && !watcher.fell);
  }
}

TEST(options_can_be_set_up_without_the_inline_function) {
  nq_options options, expected = nq_default_options();
  memset(&options, 1, sizeof options);
  assert_int_equal(nq_options_init(&options, sizeof options), NQ_OK);
  assert_memory_equal(&options, &expected, sizeof options);
  assert_int_equal(nq_options_init(&options, 1), NQ_ERROR_ARGUMENT);
}

TEST(a_message_names_the_cause_and_is_cleared_by_a_success) {
  char message[NQ_MESSAGE_SIZE];
  nq_options options = {.engine = "fast", .message = message};
  nq_uint128 count;
  assert_int_equal(nq_count(8, &options, &count), NQ_ERROR_ARGUMENT);
  assert_string_equal(message, "there is no engine named 'fast'");
  options.engine = NULL;
  assert_int_equal(nq_count(8, &options, &count), NQ_OK);
  assert_string_equal(message, "");
}

static void *count_repeatedly(void *sum) {
  for (int round = 0; round < 20; round++) *(uint64_t *)sum += count_or_zero(11, 3);
  return NULL;
}

TEST(two_callers_count_at_once) {
  uint64_t theirs = 0;
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, count_repeatedly, &theirs), 0);
  uint64_t ours = 0;
  for (int round = 0; round < 20; round++) ours += count_or_zero(10, 2);
  pthread_join(other, NULL);
  assert_int_equal(ours, 20 * 724);
  assert_int_equal(theirs, 20 * 2680);
}

// The sanitizers' own locks and thread tables do not survive a fork among threads.
#if defined(__has_feature)
#define SANITIZED (__has_feature(thread_sanitizer) || __has_feature(address_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

TEST(a_child_forked_after_a_count_can_count) {
  if (SANITIZED) skip();
  assert_int_equal(count_or_zero(12, 4), 14200);
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(count_or_zero(12, 4) != 14200);
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
}

TEST(a_count_may_start_inside_the_callers_own_team) {
  _Atomic uint64_t sum = 0;
#pragma omp parallel for num_threads(2)
  for (int n = 8; n <= 10; n++) sum += count_or_zero(n, 2);
  assert_int_equal(sum, 92 + 352 + 724);
}

TEST(numbers_and_statuses_have_words) {
  char text[NQ_DECIMAL_SIZE];
  assert_string_equal(nq_decimal((nq_uint128){1, 0}, text), "18446744073709551616");
  assert_string_equal(nq_version(), NQ_VERSION);
  const char *unknown = nq_status_message((nq_status)-1);
  for (nq_status status = NQ_OK; status <= NQ_NO_SOLUTION; status++)
    assert_string_not_equal(nq_status_message(status), unknown);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(repeated_calls_leave_nothing_behind),
      cmocka_unit_test(counts_and_solutions_agree_under_constraints),
      cmocka_unit_test(bad_arguments_are_refused_and_the_count_is_left_alone),
      cmocka_unit_test(too_little_memory_is_refused),
      cmocka_unit_test(a_kernel_for_another_cpu_is_refused),

      cmocka_unit_test(progress_rises_to_one_and_can_cancel),
      cmocka_unit_test(a_listing_can_be_cancelled_with_or_without_solutions_coming),
      cmocka_unit_test(options_can_be_set_up_without_the_inline_function),
      cmocka_unit_test(a_message_names_the_cause_and_is_cleared_by_a_success),
      cmocka_unit_test(two_callers_count_at_once),
      cmocka_unit_test(a_child_forked_after_a_count_can_count),
      cmocka_unit_test(a_count_may_start_inside_the_callers_own_team),
      cmocka_unit_test(numbers_and_statuses_have_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
