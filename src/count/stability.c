#include "count/stability.h"

#include <inttypes.h>

#include "count/published.h"
#include "count/units.h"

void stability_add(Stability *stability, const UnitResult *result) {
  FirstResult *first = &stability->first[result->unit];
  if (!first->is_known) {
    *first = (FirstResult){*result, true};
    stability->known++;
    stability->sum += result->value;
  } else if (result->value != first->result.value && !stability->has_differing) {
    stability->differing = *result;
    stability->has_differing = true;
  }
}

static bool first_pass_is_right(const Stability *stability) {
  uint128 total, published;
  return plan_total(stability->plan, stability->sum, &total) == NQ_OK &&
         published_count(NQ_SEQUENCE_TOTAL, stability->plan->problem.n, &published) &&
         total == published;
}

// Until the first pass is complete, there is no telling which of two values is the wrong one.
bool stability_has_fault(const Stability *stability) {
  return stability->known == stability->plan->units &&
         (stability->has_differing || !first_pass_is_right(stability));
}

static nq_status name_wrong_unit(Context *context, const UnitResult *wrong, uint128 right) {
  return failure(context, NQ_ERROR_CHECK,
                 "on CPU %d, unit %" PRIu64
                 " came to %s and not %s; this machine or build is unsound",
                 wrong->cpu, wrong->unit, decimal(wrong->value).text, decimal(right).text);
}

static void compare_with_recount(void *data, const UnitResult *recounted) {
  Stability *stability = data;
  const UnitResult *first = &stability->first[recounted->unit].result;
  if (first->value != recounted->value)
    name_wrong_unit(stability->context, first, recounted->value);
}

static bool none_named_yet(void *data, Finished done) {
  (void)done;
  Context *context = ((Stability *)data)->context;
  return context->cause.status == NQ_OK && progress_report(&context->progress, 0);
}

// A wrong total does not say which unit was wrong, so the engine's second method looks for it.
nq_status stability_failure(Stability *stability) {
  Context *context = stability->context;
  if (first_pass_is_right(stability))
    return name_wrong_unit(context, &stability->differing,
                           stability->first[stability->differing.unit].result.value);
  UnitQueue queue = {.units = stability->plan->units, .shard = WHOLE_PLAN};
  Job job = {.plan = stability->plan,
             .recount = true,
             .source = queue_source(&queue),
             .observer = {compare_with_recount, none_named_yet, stability}};
  count_job(context, job, &(Outcome){0});
  if (context->cause.status == NQ_ERROR_CHECK) return NQ_ERROR_CHECK;
  return failure(context, NQ_ERROR_CHECK,
                 "the total for size %d is not the published one; this machine or build is unsound",
                 stability->plan->problem.n);
}
