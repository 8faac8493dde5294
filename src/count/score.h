// A machine's score: how many solutions a second it counts, with so many threads.
//
// The threads count one small plan's units over and over, and none ever waits. So the rate is the
// number of threads, times the plan's solutions, over the sum of its units' mean wall times. No
// start-up or idle tail is in that, so it means the same for any threads and any duration.
#ifndef NQ_COUNT_SCORE_H
#define NQ_COUNT_SCORE_H

#include "count/job.h"
#include "machine/topology.h"

// Its units take milliseconds, which suits short runs and more threads than CPUs.
enum { SCORED_SIZE = 18, SCORE_REPEATS = 5 };

typedef struct {
  int threads;
  double rate;      // the median of the repeats
  double spread;    // their range, as a share of that
  uint64_t checked; // units
} Score;

typedef struct {
  double seconds; // it takes longer if a repeat would otherwise miss a unit
  // Optional. Gets the rate of each successive interval: a tenth of the time, but from a second to
  // a minute.
  void (*follow)(void *data, double elapsed_seconds, double rate);
  void *data;
} Scoring;

// NQ_ERROR_CHECK at the first wrong value, with the CPU that gave it.
nq_status measure_score(Context *context, const Plan *plan, Scoring scoring, Score *score);

enum { MAX_THREAD_COUNTS = 8 };

// The thread counts worth trying, rising: one, a few between, all cores and all hardware threads,
// as far as they are usable. Returns how many.
int default_thread_counts(TopologySummary machine, int usable_cpus, int counts[MAX_THREAD_COUNTS]);

#endif
