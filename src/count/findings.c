#include "count/findings.h"

#include <inttypes.h>
#include <math.h>

nq_status blame_cpu(Context *context, Findings *findings, const UnitResult *wrong, uint128 right) {
  findings->has_culprit = true;
  findings->culprit = wrong->cpu;
  return failure(context, NQ_ERROR_CHECK,
                 "on CPU %d, unit %" PRIu64 " came to %s and not %s" UNSOUND, wrong->cpu,
                 wrong->unit, decimal(wrong->value).text, decimal(right).text);
}

double seconds_between_updates(double seconds) { return fmin(fmax(seconds / 10, 1), 60); }
