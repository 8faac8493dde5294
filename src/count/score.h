// A machine's score: how many solutions a second it counts, with so many threads.
//
// The threads count one small plan's units over and over, and none ever waits. So the rate is the
// number of threads, times the plan's solutions, over the sum of its units' mean wall times. No
// start-up or idle tail is in that, so it means the same for any threads and any duration.
#ifndef NQ_COUNT_SCORE_H
#define NQ_COUNT_SCORE_H

#include "base/list.h"
#include "count/findings.h"
#include "machine/topology.h"

// The workload. It does not follow the default plan, so that saved scores still compare. Its units
// take milliseconds, which suits short runs and more threads than CPUs.
#define SCORED_PLAN "split-2"
enum { SCORED_SIZE = 18, SCORE_REPEATS = 5 };

// It is filled in as far as the run came, whatever the status.
typedef struct {
  int threads;
  // The median of the repeats. After a stop it is the rate over all the time that there was, or 0
  // if that was too short to count every unit.
  double rate;
  int repeats;   // that were finished
  double spread; // their range, as a share of their median
  // Each CPU's part of the rate, by its number, or 0 if it did no work. The caller frees it.
  LIST_OF(double) cpu_rates;
} Score;

typedef struct {
  double seconds; // it takes longer if a repeat would otherwise miss a unit
  // Optional. Gets the rate of each successive interval of seconds_between_updates().
  void (*follow)(void *data, double elapsed_seconds, double rate);
  void *data;
} Scoring;

// Adds to the findings, which have nothing wrong so far. NQ_ERROR_CHECK at the first wrong value.
nq_status measure_score(Context *context, const Plan *plan, Scoring scoring, Score *score,
                        Findings *findings);

typedef struct {
  double median, spread; // the spread is the range, as a share of the median
} Summary;

// Of repeated measurements, which it sorts. Zeros if there are none.
Summary summarise(double *values, int count);

enum { MAX_THREAD_COUNTS = 8 };

// The thread counts worth trying, rising: one, a few between, all cores and all hardware threads,
// as far as they are usable. Returns how many.
int default_thread_counts(TopologySummary machine, int usable_cpus, int counts[MAX_THREAD_COUNTS]);

#endif
