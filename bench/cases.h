// The benchmark's cases. Each checks the counts that it times.
#ifndef NQ_BENCH_CASES_H
#define NQ_BENCH_CASES_H

#include "count/job.h"
#include "count/published.h"
#include "shim.h"

// Every case takes one of these as its argument, and uses the fields that it needs.
typedef struct {
  int n;
  const Engine *engine;
  MachineSettings machine;
  int amount; // of units, rounds, samples, or free rows
  bool recount;
  bool mirrored; // for the textbook recursion
} Setting;

BenchCase time_frontier, time_forward_search, time_sliced_tally; // kernels.c
BenchCase time_count, time_sampled_units;                        // counts.c
// jobs.c
BenchCase time_by_square, time_approximation, time_solve, time_sample, time_listing,
    time_completion, time_small_call;
BenchCase time_textbook; // textbook.c

// The newest plan of the split, for an open board. If it fails, so does the case.
bool init_split(Timing *timing, Plan *plan, int n);

static inline bool is_published_total(int n, uint128 total) {
  uint128 known;
  return published_count(NQ_SEQUENCE_TOTAL, n, &known) && known == total;
}

#endif
