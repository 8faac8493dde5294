// The one hook for progress and stopping. It is only called on the thread that asked the question;
// the runner passes a stop on to the workers by a flag.
#ifndef NQ_BASE_PROGRESS_H
#define NQ_BASE_PROGRESS_H

#include "nqueens.h"

#define PROGRESS_SECONDS 0.05 // between two calls of the hook

// Starts zeroed, but for the first three fields.
typedef struct {
  nq_progress_fn *hook; // optional
  void *data;
  bool ignores_clock; // the hook is due at every poll

  double fraction; // of the whole that is done; it never falls
  bool stopped;    // the hook has returned false

  double before, after; // the shares of the whole on either side of the present stage
  double due;           // by wall_seconds()
  size_t steps;         // since the last look at the clock
} Progress;

// From here on, fractions are of the stage that runs from `start` to `end` of the whole.
void progress_stage(Progress *progress, double start, double end);
void progress_advance(Progress *progress, double fraction);
// These advance and call the hook, at once or if it is due. False once it has asked to stop.
bool progress_report(Progress *progress, double fraction);
bool progress_report_if_due(Progress *progress, double fraction);

// Here and below, a null progress never stops.
static inline bool progress_stopped(const Progress *progress) {
  return progress && progress->stopped;
}

// For inner loops. Notes steps of work, each about as small as reading a number.
static inline bool progress_poll(Progress *progress, size_t steps) {
  enum { STEPS_PER_POLL = 1 << 14 };
  if (!progress) return true;
  if ((progress->steps += steps) < STEPS_PER_POLL) return !progress->stopped;
  progress->steps = 0;
  return progress_report_if_due(progress, 0);
}

// The share of a cost that is done. It stays below 1, since a cost is only a prediction.
double share_done(double done, double cost);

#endif
