// Whole counts, each made of one job or several, with one measure of progress over them.
#ifndef NQ_RUN_TALLY_H
#define NQ_RUN_TALLY_H

#include "run/runner.h"

typedef struct {
  RunJob *run; // run_job, or one that shares the job with other processes
  Team team;
  nq_progress_fn *progress; // optional
  void *context;

  double fraction;      // done so far; never falls
  const Engine *engine; // that counted the total
  int threads;          // the most that a job used
} Tally;

// Passes progress on, unless it would fall. False asks to stop.
bool tally_report(Tally *tally, double fraction);
// Runs a job on the tally's team.
nq_status tally_run(Tally *tally, Job job, Outcome *outcome);

// A null engine means the fastest.
nq_status tally_total(Tally *tally, const Engine *engine, const Problem *problem, uint128 *total);
// The solutions by the column of row 0's queen, in columns[0] to columns[n - 1].
nq_status tally_columns(Tally *tally, const Engine *engine, const Problem *problem,
                        uint128 *columns, uint128 *total);

typedef struct {
  uint128 half_turn, quarter_turn; // the solutions that each rotation maps to themselves
  uint128 unique;
} Symmetry;

// From the total of an open board. NQ_ERROR_CHECK if that total cannot be right.
nq_status tally_symmetry(Tally *tally, int n, uint128 total, Symmetry *symmetry);

#endif
