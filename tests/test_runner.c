// The runner, on fake engines.
#include "support/check.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "base/wide.h"
#include "count/units.h"
#include "support/fake_engine.h"

enum { UNITS = 1000 };

typedef struct {
  pthread_t caller;
  bool strayed; // a callback ran on another thread, or progress fell
  int collected[UNITS];
  uint64_t done;
  int ticks, stop_at_tick;
} Log;

static void collect(void *context, const UnitResult *result) {
  Log *log = context;
  log->strayed |= !pthread_equal(log->caller, pthread_self());
  log->collected[result->unit]++;
}

static bool watch(void *context, Finished done) {
  Log *log = context;
  log->strayed |= !pthread_equal(log->caller, pthread_self()) || done.units < log->done;
  log->done = done.units;
  return ++log->ticks != log->stop_at_tick;
}

static nq_status run_fake(CountUnit *count, uint64_t units, MachineSettings machine, Log *log,
                          Outcome *outcome) {
  Engine engine;
  Plan plan = fake_plan(&engine, count, units);
  UnitQueue queue = {.units = units, .shard = WHOLE_PLAN};
  Job job = {
      .plan = &plan, .machine = machine, .source = queue_source(&queue), .tick_seconds = 0.001};
  if (log) {
    log->caller = pthread_self();
    job.observer = (Observer){collect, watch, log};
  }
  return run_job(&job, outcome);
}

TEST(each_unit_is_counted_once_on_any_number_of_threads) {
  static const int thread_counts[] = {1, 2, 3, 7, 64};
  for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++) {
    Log log = {0};
    Outcome outcome;
    MachineSettings machine = {.threads = thread_counts[i]};
    assert_int_equal(run_fake(count_huge, UNITS, machine, &log, &outcome), NQ_OK);
    assert_string_equal(decimal(outcome.sum).text, "9232595411041261715956500");
    assert_int_equal(outcome.done.units, UNITS);
    assert_int_equal(outcome.threads, thread_counts[i]);
    assert_false(log.strayed);
    for (int unit = 0; unit < UNITS; unit++) assert_int_equal(log.collected[unit], 1);
  }
}

TEST(no_thread_is_started_without_a_unit) {
  for (uint64_t units = 0; units < 4; units++) {
    Outcome outcome;
    assert_int_equal(run_fake(count_huge, units, (MachineSettings){.threads = 99}, NULL, &outcome),
                     NQ_OK);
    assert_int_equal(outcome.threads, units);
    assert_true(outcome.sum == huge_sum(units));
  }
}

static nq_status count_half_range(Counter *counter, const void *unit, uint128 *value) {
  (void)counter, (void)unit;
  *value = (uint128)1 << 127;
  return NQ_OK;
}

TEST(a_sum_past_128_bits_is_refused) {
  for (int threads = 1; threads <= 2; threads++) {
    Outcome outcome;
    MachineSettings machine = {.threads = threads};
    assert_int_equal(run_fake(count_half_range, 2, machine, NULL, &outcome), NQ_ERROR_CHECK);
  }
}

static nq_status count_for_ever(Counter *counter, const void *unit, uint128 *value) {
  if (number_of(unit) == 0) return count_huge(counter, unit, value);
  while (!counter_stopped(counter)) sleep_seconds(0.001);
  return NQ_STOPPED;
}

TEST(ticks_go_on_and_a_stop_is_heard_within_a_unit) {
  Log log = {.stop_at_tick = 20};
  Outcome outcome;
  MachineSettings machine = {.threads = 3};
  assert_int_equal(run_fake(count_for_ever, UNITS, machine, &log, &outcome), NQ_STOPPED);
  assert_int_equal(log.ticks, 20);
  assert_int_equal(outcome.done.units, log.collected[0]);
  assert_true(outcome.sum == huge_sum(outcome.done.units));
  for (int unit = 1; unit < UNITS; unit++) assert_int_equal(log.collected[unit], 0);
}

static nq_status fail_on_last(Counter *counter, const void *unit, uint128 *value) {
  if (!counter->workspace)
    counter->workspace = malloc(1); // a leak checker sees that it is released
  return number_of(unit) == 3 ? NQ_ERROR_MEMORY : count_for_ever(counter, unit, value);
}

TEST(one_workers_failure_stops_the_rest_and_is_the_status) {
  Outcome outcome;
  assert_int_equal(run_fake(fail_on_last, 4, (MachineSettings){.threads = 4}, NULL, &outcome),
                   NQ_ERROR_MEMORY);
}

static atomic_bool watcher_blocks;
static atomic_int counted;

static nq_status count_while_blocked(Counter *counter, const void *unit, uint128 *value) {
  while (!watcher_blocks) sleep_seconds(0.001);
  counted++;
  return count_huge(counter, unit, value);
}

static bool block_until_counted(void *context, Finished done) {
  (void)done;
  if (++((Log *)context)->ticks < 2) return true;
  watcher_blocks = true;
  while (counted < UNITS) sleep_seconds(0.001);
  return true;
}

TEST(a_blocked_watcher_holds_up_no_worker) {
  Engine engine;
  Log log = {0};
  Outcome outcome;
  Plan plan = fake_plan(&engine, count_while_blocked, UNITS);
  UnitQueue queue = {.units = UNITS, .shard = WHOLE_PLAN};
  Job job = {.plan = &plan,
             .machine = {.threads = 2},
             .source = queue_source(&queue),
             .observer = {collect, block_until_counted, &log}};
  assert_int_equal(run_job(&job, &outcome), NQ_OK);
  assert_int_equal(outcome.done.units, UNITS);
}

static int cpus_allowed(void) {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 0;
}

static nq_status count_cpus(Counter *counter, const void *unit, uint128 *value) {
  (void)counter, (void)unit;
  *value = (uint128)cpus_allowed();
  return NQ_OK;
}

TEST(binding_pins_the_workers_and_nothing_else) {
  int cpus = cpus_allowed();
  Outcome outcome;
  MachineSettings pinned = {.threads = 3, .bind = NQ_BIND_THREADS}, loose = {.threads = 3};
  assert_int_equal(run_fake(count_cpus, UNITS, pinned, NULL, &outcome), NQ_OK);
  assert_int_equal(outcome.sum, UNITS);
  assert_int_equal(cpus_allowed(), cpus);
  assert_int_equal(run_fake(count_cpus, UNITS, loose, NULL, &outcome), NQ_OK);
  assert_int_equal(outcome.sum, UNITS * cpus);
}

TEST(shards_cover_every_unit_once) {
  static const uint32_t counts[] = {1, 2, 7, UNITS, UNITS + 5};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    int taken[UNITS] = {0};
    for (Shard shard = {1, counts[i]}; shard.index <= shard.count; shard.index++) {
      UnitQueue queue = {.units = UNITS, .shard = shard};
      TaskSource source = queue_source(&queue);
      for (uint64_t unit; source.take(source.state, NULL, &unit); source.size--) {
        assert_true(shard_holds(shard, unit));
        taken[unit]++;
      }
      assert_int_equal(source.size, 0);
    }
    for (int unit = 0; unit < UNITS; unit++) assert_int_equal(taken[unit], 1);
  }
}

TEST(a_shuffle_is_a_permutation_that_depends_on_the_seed) {
  for (uint64_t size = 1; size <= UNITS; size += 1 + size / 4) {
    bool seen[UNITS] = {0};
    uint64_t alike = 0;
    for (uint64_t position = 0; position < size; position++) {
      uint64_t value = shuffled(position, size, 1);
      assert_true(value < size && !seen[value]);
      seen[value] = true;
      alike += value == shuffled(position, size, 2);
    }
    assert_in_range(alike, 0, 9);
  }
}

TEST(decimal_text_goes_both_ways_and_refuses_overflow) {
  static const char largest[] = "340282366920938463463374607431768211455";
  uint128 value;
  assert_string_equal(decimal(0).text, "0");
  assert_string_equal(decimal(~(uint128)0).text, largest);
  assert_ptr_equal(decimal_scan(largest, &value), largest + strlen(largest));
  assert_true(value == ~(uint128)0);
  assert_null(decimal_scan("340282366920938463463374607431768211456", &value));
  assert_null(decimal_scan("3402823669209384634633746074317682114550", &value));
  assert_null(decimal_scan("-1", &value));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_unit_is_counted_once_on_any_number_of_threads),
      cmocka_unit_test(no_thread_is_started_without_a_unit),
      cmocka_unit_test(a_sum_past_128_bits_is_refused),
      cmocka_unit_test(ticks_go_on_and_a_stop_is_heard_within_a_unit),
      cmocka_unit_test(one_workers_failure_stops_the_rest_and_is_the_status),
      cmocka_unit_test(a_blocked_watcher_holds_up_no_worker),
      cmocka_unit_test(binding_pins_the_workers_and_nothing_else),
      cmocka_unit_test(shards_cover_every_unit_once),
      cmocka_unit_test(a_shuffle_is_a_permutation_that_depends_on_the_seed),
      cmocka_unit_test(decimal_text_goes_both_ways_and_refuses_overflow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
