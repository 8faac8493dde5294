// A driver runs the jobs of one count on a crew, with one measure of progress over them all.
#ifndef NQ_RUN_DRIVER_H
#define NQ_RUN_DRIVER_H

#include "count/job.h"

typedef struct {
  RunJob *run; // run_job, or one that shares the job with other processes
  Crew crew;
  nq_progress_fn *progress; // optional
  void *context;

  double fraction;      // done so far, by cost; never falls
  const Engine *engine; // that counted the total
  int threads;          // the most that a job used
  Ration ration;        // the last job's
} Driver;

// The share of a cost that is done. It stays below 1, since a cost is only a prediction.
double share_done(double done, double cost);
// Notes progress, unless it would fall.
void driver_advance(Driver *driver, double fraction);
// The same, and passes it on. False asks to stop.
bool driver_report(Driver *driver, double fraction);
// The crew, with the limits on memory as they were at the first call.
const Crew *driver_crew(Driver *driver);
void driver_note_run(Driver *driver, Ration ration, int threads);
// Runs a job on the driver's crew.
nq_status driver_run(Driver *driver, Job job, Outcome *outcome);

nq_status count_total(Driver *driver, Choice choice, const Problem *problem, uint128 *total);
// The same, as one of a number of `parts`, from 0, that have equal stretches of the progress.
nq_status count_part(Driver *driver, Choice choice, const Problem *problem, int part, int parts,
                     uint128 *total);
// The same on a plan whose engine counts squares. Adds the weights of the solutions on each.
nq_status count_weighted_squares(Driver *driver, const Plan *plan, uint128 *squares,
                                 uint128 *total);

typedef struct {
  uint128 half_turn, quarter_turn; // the solutions that each rotation maps to themselves
  uint128 unique;
} Symmetry;

// From the total of an open board. NQ_ERROR_CHECK if that total cannot be right.
nq_status count_symmetry(Driver *driver, int n, uint128 total, Symmetry *symmetry);

#endif
