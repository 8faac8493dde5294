#include "count/stress/pairing.h"

#include <string.h>

// A machine with one CPU can only be compared with itself.
static bool can_confirm(const TestedCpus *cpus, int place, int other_place) {
  return cpus->loaded == 1 || cpus->at[place].witness != cpus->at[other_place].witness;
}

uint64_t deal_unit(Dealer *dealer, int place) {
  DealtUnit *unpaired = dealer->unpaired;
  for (int i = 0; i < dealer->count; i++) {
    if (!can_confirm(dealer->cpus, place, unpaired[i].place)) continue;
    uint64_t unit = unpaired[i].unit;
    dealer->count--;
    memmove(&unpaired[i], &unpaired[i + 1], (size_t)(dealer->count - i) * sizeof *unpaired);
    return unit;
  }
  // A witness that is faster than all the others together would leave them ever further behind, and
  // its later results would never be compared. So when it is well ahead, it repeats its last unit.
  if (dealer->count < dealer->capacity)
    unpaired[dealer->count++] = (DealtUnit){workload_draw(dealer->workload), place};
  return unpaired[dealer->count - 1].unit;
}

// A unit has at most one unmatched result. Null if it has none.
static UnitResult *find_unmatched(const Matcher *matcher, uint64_t unit) {
  for (size_t i = 0; i < matcher->unmatched.count; i++)
    if (matcher->unmatched.at[i].unit == unit) return &matcher->unmatched.at[i];
  return NULL;
}

bool match_result(Matcher *matcher, const UnitResult *result) {
  UnitResult *earlier = find_unmatched(matcher, result->unit);
  if (!earlier) return LIST_ADD(&matcher->unmatched, *result);
  TestedCpus *cpus = matcher->cpus;
  int place = place_of_cpu(cpus, result->cpu), earlier_place = place_of_cpu(cpus, earlier->cpu);
  bool agrees = result->value == earlier->value;
  if (agrees && !can_confirm(cpus, place, earlier_place)) return true;

  Findings *findings = matcher->findings;
  if (!agrees && !findings->wrong) {
    matcher->dispute[0] = *earlier;
    matcher->dispute[1] = *result;
  }
  findings->checked += 2;
  findings->wrong += !agrees;
  cpus->at[place].units_checked++;
  if (earlier_place != place) cpus->at[earlier_place].units_checked++;
  *earlier = matcher->unmatched.at[--matcher->unmatched.count];
  return true;
}
