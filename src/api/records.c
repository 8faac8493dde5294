// How records stand, and whether their values are right.
#include "api/checks.h"
#include "api/questions.h"
#include "record/repair.h"
#include "record/verdict.h"

nq_status ask_status(Context *context, Paths paths, bool passes_over, Records *records,
                     Campaign *campaign) {
  context_begin(context);
  campaign->now = time(NULL);
  nq_status status = records_init(records, context, paths, NULL);
  records->passes_over = passes_over;
  if (status == NQ_OK) status = survey_campaign(records, campaign);
  return context_end(context, status);
}

static void note_cost(const Context *context, const Audit *audit) {
  size_t count = audit->to_do.count;
  if (!count) return;
  char kept[64] = "", cost[96];
  if (audit->kept.count) snprintf(kept, sizeof kept, " after the %zu kept", audit->kept.count);
  if (audit->expected_seconds > 0)
    snprintf(cost, sizeof cost, "%s of core time at the pace of the records' runs",
             duration(audit->expected_seconds).text);
  else
    snprintf(cost, sizeof cost, "%.0f times as long as counting took", audit->slowdown);
  context_note(context, "recounting %zu unit%s%s; expect about %s", count, plural((long long)count),
               kept, cost);
}

nq_status ask_audit(Context *context, Paths paths, const char *own, Records *records,
                    Audit *audit) {
  context_begin(context);
  audit->is_kept = own;
  nq_status status = records_init(records, context, paths, own);
  if (status == NQ_OK) status = check_machine(context);
  if (status == NQ_OK) status = audit_read(records, audit);
  if (status != NQ_OK) return context_end(context, status);
  records_note_damage(records, !audit->repairs);
  note_cost(context, audit);
  status = audit_recount(records, audit);
  if (!audit->has_findings) return context_end(context, status);
  // What it has found is withdrawn even if it was stopped.
  nq_status sequel = audit->repairs ? repair_records(records, audit->to_withdraw) : NQ_OK;
  if (sequel == NQ_OK) sequel = note_verdict(records, audit);
  return context_end(context, status_worse(sequel, status));
}
