// Progress goes by the plan's predicted cost. Here unit u costs u + 1.
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "count/total.h"
#include "count/units.h"
#include "record/resume.h"
#include "support/fake_engine.h"

enum { UNITS = 10 };

static _Atomic uint64_t costs_asked;
static uint64_t endless_unit;

static double rising_cost(const Plan *plan, uint64_t unit) {
  (void)plan;
  costs_asked++;
  return (double)unit + 1;
}

static atomic_bool stalled;

static nq_status count_until_endless(Counter *counter, const void *unit, uint128 *value) {
  if (number_of(unit) != endless_unit) return count_huge(counter, unit, value);
  for (stalled = true; !counter_stopped(counter);) sleep_seconds(0.001);
  return NQ_STOPPED;
}

static nq_status init(Plan *plan) {
  plan->units = UNITS;
  plan->total_cost = UNITS * (UNITS + 1) / 2.0;
  return NQ_OK;
}

static Engine engine;
static PlanRules rules;

static Plan rising_plan(uint64_t units) {
  Plan plan = fake_plan(&engine, count_until_endless, units);
  rules = *plan.rules;
  rules.init = init;
  rules.cost = rising_cost;
  plan.rules = &rules;
  plan.problem = problem_open_board(20); // A tiny problem could not be stopped within a unit.
  plan.total_cost = (double)units * ((double)units + 1) / 2;
  return plan;
}

typedef struct {
  int reports, reports_since_stall;
  double first, last;
} Seen;

// The first report after the stall may have been worked out before it.
static bool stop_once_stalled(double fraction, void *context) {
  Seen *seen = context;
  if (!seen->reports++) seen->first = fraction;
  seen->last = fraction;
  return !stalled || ++seen->reports_since_stall < 2;
}

static Context context_that_stalls_at(uint64_t unit, Seen *seen) {
  endless_unit = unit;
  stalled = false;
  return (Context){.machine.threads = 1, .progress = {stop_once_stalled, .data = seen}};
}

TEST(in_a_whole_count) {
  Seen seen = {0};
  Context context = context_that_stalls_at(4, &seen);
  Plan plan = rising_plan(UNITS);
  uint128 total;
  assert_int_equal(count_total(&context, (Choice){&engine, &rules}, &plan.problem, &total),
                   NQ_STOPPED);
  assert_true(seen.first == 0 && seen.last == (1 + 2 + 3 + 4) / 55.0);
}

static Seen resume_until(const char *path, uint64_t unit) {
  Seen seen = {0};
  Context context = context_that_stalls_at(unit, &seen);
  Records records;
  assert_int_equal(records_init(&records, &context, (Paths){0}, path), NQ_OK);
  records.plan = rising_plan(UNITS);
  RecordFile record;
  Resumed resumed;
  assert_int_equal(record_open(&record, &context, path, RECORD_CREATE), NQ_OK);
  assert_int_equal(record_load(&record, &records.ledger, 0, NULL), NQ_OK);
  assert_int_equal(ledger_settle(&records.ledger), NQ_OK);
  records.ledger.header = header_of_plan(&records.plan, COUNT_TOTAL);
  assert_int_equal(resume_shard(&records, &record, (Shard){2, 2}, &resumed), NQ_STOPPED);
  assert_int_equal(record_close(&record, NQ_OK), NQ_OK);
  records_release(&records);
  return seen;
}

TEST(in_a_shard_and_when_it_is_resumed) {
  char path[] = "/tmp/nq-progress-XXXXXX";
  close(mkstemp(path));
  Seen begun = resume_until(path, 5), resumed = resume_until(path, 9);
  unlink(path);
  assert_true(begun.first == 0 && begun.last == (2 + 4) / 30.0);
  assert_true(resumed.first == begun.last && resumed.last == (2 + 4 + 6 + 8) / 30.0);
}

TEST(the_cost_of_a_huge_shard_comes_from_a_sample_of_what_is_left) {
  enum { MANY = 4000000 };
  Plan plan = rising_plan(MANY);
  uint8_t *first_half = unit_set_new(MANY);
  for (uint64_t unit = 0; unit < MANY / 2; unit++) unit_set_add(first_half, unit);
  UnitQueue queue = {MANY, {1, 2}, first_half, .skipped = MANY / 4};
  costs_asked = 0;
  QueueCost cost = queue_cost(&queue, &plan, COST_SAMPLE);
  assert_true(fabs(cost.skipped / plan.total_cost - 1.0 / 8) < 1e-4);
  assert_true(fabs(cost.left / plan.total_cost - 3.0 / 8) < 1e-4);
  cost = queue_cost(&(UnitQueue){MANY, .shard = {1, 2}}, &plan, COST_SAMPLE);
  assert_true(cost.skipped == 0 && fabs(cost.left / plan.total_cost - 1.0 / 2) < 1e-4);
  assert_in_range(costs_asked, 1000, 200000);
  free(first_half);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(in_a_whole_count),
      cmocka_unit_test(in_a_shard_and_when_it_is_resumed),
      cmocka_unit_test(the_cost_of_a_huge_shard_comes_from_a_sample_of_what_is_left),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
