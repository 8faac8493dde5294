// Has each unit of a stress test counted by two witnesses, and compares their values. No thread
// ever waits for another. The workers take units from a Dealer, and the calling thread gives their
// results to a Matcher.
#ifndef NQ_COUNT_STRESS_PAIRING_H
#define NQ_COUNT_STRESS_PAIRING_H

#include "base/list.h"
#include "count/findings.h"
#include "count/stress/cpus.h"
#include "count/stress/workload.h"

typedef struct {
  uint64_t unit;
  int place; // of the CPU that took it
} DealtUnit;

// Only one thread at a time may use it.
typedef struct {
  const TestedCpus *cpus;
  Workload *workload;
  DealtUnit *unpaired; // those that only one witness has taken, oldest first
  int count, capacity; // of those; the caller gives room for one for each thread
} Dealer;

// The unit that the CPU at this place is to count next.
uint64_t deal_unit(Dealer *dealer, int place);

typedef struct {
  TestedCpus *cpus;
  Findings *findings;
  LIST_OF(UnitResult) unmatched; // the caller frees it
  UnitResult dispute[2];         // the first two that differed, if the findings have any wrong
} Matcher;

// Takes a result from a loaded CPU. False if there is no memory.
bool match_result(Matcher *matcher, const UnitResult *result);

#endif
