// A machine's score: how many solutions a second it counts, with so many threads.
//
// The threads count one small plan's units over and over, and none ever waits. So the rate is the
// number of threads, times the plan's solutions, over the sum of its units' mean wall times. No
// start-up or idle tail is in that, so it means the same for any crew and any duration.
#ifndef NQ_COUNT_SCORE_H
#define NQ_COUNT_SCORE_H

#include "machine/topology.h"
#include "run/driver.h"

// Its units take milliseconds, which suits short runs and crews larger than the machine.
enum { SCORED_SIZE = 18, SCORE_REPEATS = 5 };

// A plan, with the value that each of its units must have.
typedef struct {
  const Plan *plan;
  uint128 total, *values;
} Workload;

// Counts the plan once. It is for the caller to vouch for the total, and to free the values.
nq_status workload_init(Workload *workload, Driver *driver, const Plan *plan);

typedef struct {
  int threads;
  double rate;      // the median of the repeats
  double spread;    // their range, as a share of that
  uint64_t checked; // units
  bool wrong;       // then the status is NQ_ERROR_CHECK
  UnitResult wrong_unit;
} Score;

// It takes longer than `seconds` if a repeat would otherwise miss a unit.
nq_status measure_score(Driver *driver, const Workload *workload, double seconds, Score *score);

enum { MAX_LADDER = 8 };

// The thread counts worth trying, rising: one, a few between, all cores and all hardware threads,
// as far as they are usable. Returns how many.
int thread_ladder(TopologySummary machine, int usable_cpus, int ladder[MAX_LADDER]);

#endif
