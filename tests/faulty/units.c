// A machine with a fault that repeats. With $FAULTY_UNITS set to "ERROR U U ...", either method
// adds ERROR to the value of those units. The linker's --wrap, set in tests.mk, sends each unit
// here.
#include <stdlib.h>

#include "engine/engine.h"

typedef nq_status PlanCount(const Plan *plan, uint64_t unit, CountUnit *count, Counter *counter,
                            uint128 *value);
PlanCount real_plan_count __asm__("__real_plan_count");
PlanCount wrap_plan_count __asm__("__wrap_plan_count");

nq_status wrap_plan_count(const Plan *plan, uint64_t unit, CountUnit *count, Counter *counter,
                          uint128 *value) {
  nq_status status = real_plan_count(plan, unit, count, counter, value);
  char *rest = getenv("FAULTY_UNITS");
  uint64_t error = rest ? strtoull(rest, &rest, 10) : 0;
  while (rest && *rest == ' ')
    if (strtoull(rest + 1, &rest, 10) == unit) *value += error;
  return status;
}
