// Tasks are collected in order, on the calling thread, however they finish.
#include "support/check.h"

#include <pthread.h>

#include "base/clock.h"
#include "run/ordered.h"

typedef struct {
  pthread_t caller;
  uint64_t collected, wanted, failing, stopping;
} Listener;

static nq_status square_number(void *context, const Task *task) {
  const Listener *listener = context;
  if (task->number % 50 == 0) sleep_seconds(0.002); // so that later ones overtake it
  *(uint64_t *)task->result = task->number * task->number;
  return task->number == listener->failing ? NQ_ERROR_CHECK : NQ_OK;
}

static bool collect_square(void *context, uint64_t number, const void *result) {
  Listener *listener = context;
  assert_true(pthread_equal(pthread_self(), listener->caller));
  assert_int_equal(number, listener->collected++);
  assert_int_equal(*(const uint64_t *)result, number * number);
  return listener->collected != listener->wanted;
}

static bool goes_on(double fraction, void *context) {
  (void)fraction;
  const Listener *listener = context;
  return listener->collected < listener->stopping;
}

// The results are so large that the ring holds few, and is used many times over.
static nq_status run(Listener *listener, uint64_t count, int threads) {
  listener->caller = pthread_self();
  Context context = {.machine.threads = threads, .progress = {goes_on, .data = listener}};
  return run_in_order(&context, &(OrderedTasks){.count = count,
                                                .result_bytes = MEBIBYTE / 16,
                                                .data = listener,
                                                .work = square_number,
                                                .collect = collect_square});
}

TEST(all_are_collected_in_order) {
  for (int threads = 1; threads <= 5; threads += 2) {
    Listener listener = {.failing = UINT64_MAX, .stopping = UINT64_MAX};
    assert_int_equal(run(&listener, 300, threads), NQ_OK);
    assert_int_equal(listener.collected, 300);
  }
}

TEST(endless_tasks_end_when_enough_are_collected_or_on_a_stop_or_a_failure) {
  Listener content = {.wanted = 100, .failing = UINT64_MAX, .stopping = UINT64_MAX};
  assert_int_equal(run(&content, ENDLESS_TASKS, 3), NQ_OK);
  assert_int_equal(content.collected, 100);
  Listener impatient = {.failing = UINT64_MAX, .stopping = 10};
  assert_int_equal(run(&impatient, ENDLESS_TASKS, 3), NQ_STOPPED);
  Listener unlucky = {.failing = 70, .stopping = UINT64_MAX};
  assert_int_equal(run(&unlucky, ENDLESS_TASKS, 3), NQ_ERROR_CHECK);
  assert_in_range(unlucky.collected, 0, 70);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_are_collected_in_order),
      cmocka_unit_test(endless_tasks_end_when_enough_are_collected_or_on_a_stop_or_a_failure),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
