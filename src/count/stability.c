#include "count/stability.h"

#include "count/published.h"
#include "count/units.h"

bool stability_init(Stability *stability, Context *context, const Plan *plan, Findings *findings) {
  *stability = (Stability){context, plan, findings,
                           .expected = calloc(plan->units, sizeof *stability->expected)};
  return stability->expected;
}

void stability_release(Stability *stability) {
  free(stability->expected);
  free(stability->early.at);
}

static void check_result(Stability *stability, const UnitResult *result) {
  Findings *findings = stability->findings;
  uint128 right = stability->expected[result->unit].value;
  findings->checked++;
  if (result->value == right) return;
  if (!findings->wrong) blame_cpu(stability->context, findings, result, right);
  findings->wrong++;
}

// Every unit has an expected value by now.
static void settle_if_total_is_right(Stability *stability) {
  const Plan *plan = stability->plan;
  uint128 sum = 0, total, published;
  for (uint64_t unit = 0; unit < plan->units; unit++) sum += stability->expected[unit].value;
  stability->is_settled = plan_total(plan, sum, &total) == NQ_OK &&
                          published_count(NQ_SEQUENCE_TOTAL, plan->problem.n, &published) &&
                          total == published;
  for (size_t i = 0; stability->is_settled && i < stability->early.count; i++)
    check_result(stability, &stability->early.at[i]);
}

void stability_add(Stability *stability, const UnitResult *result) {
  if (stability->is_settled) {
    check_result(stability, result);
    return;
  }
  if (!LIST_ADD(&stability->early, *result)) stability->lacks_memory = true;
  ExpectedValue *expected = &stability->expected[result->unit];
  if (expected->is_known) {
    stability->early_results_differ |= result->value != expected->value;
    return;
  }
  *expected = (ExpectedValue){result->value, true};
  if (++stability->known == stability->plan->units) settle_if_total_is_right(stability);
}

// Some early result is wrong, but nothing tells yet which.
static bool has_unplaced_fault(const Stability *stability) {
  return !stability->is_settled &&
         (stability->early_results_differ || stability->known == stability->plan->units);
}

bool stability_holds(const Stability *stability) {
  return !stability->findings->wrong && !has_unplaced_fault(stability) && !stability->lacks_memory;
}

static void expect_recounted(void *data, const UnitResult *recounted) {
  Stability *stability = data;
  stability->expected[recounted->unit].value = recounted->value;
}

static bool is_not_stopped(void *data, Finished done) {
  (void)done;
  return progress_report(&((Stability *)data)->context->progress, 0);
}

// The engine's second method runs on the same doubtful CPUs, so its values too must add up.
static void settle_by_recount(Stability *stability) {
  UnitQueue queue = {.units = stability->plan->units, .shard = WHOLE_PLAN};
  Job job = {.plan = stability->plan,
             .recount = true,
             .source = queue_source(&queue),
             .observer = {expect_recounted, is_not_stopped, stability}};
  if (count_job(stability->context, job, &(Outcome){0}) == NQ_OK)
    settle_if_total_is_right(stability);
}

nq_status stability_conclude(Stability *stability) {
  Findings *findings = stability->findings;
  if (stability->lacks_memory && !findings->wrong) return NQ_ERROR_MEMORY;
  if (has_unplaced_fault(stability)) settle_by_recount(stability);
  if (!has_unplaced_fault(stability)) return findings->wrong ? NQ_ERROR_CHECK : NQ_OK;
  findings->checked += stability->early.count;
  findings->wrong++; // at the least
  return failure(stability->context, NQ_ERROR_CHECK,
                 "a unit of size %d was counted wrongly, and the recount that would name its CPU "
                 "%s" UNSOUND,
                 stability->plan->problem.n,
                 stability->context->progress.stopped ? "was stopped" : "failed too");
}
