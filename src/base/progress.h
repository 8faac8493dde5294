// One callback, the hook, is told of progress and may ask to stop. It is only called on the thread
// that asked the question. The runner passes a stop on to the workers by a flag.
#ifndef NQ_BASE_PROGRESS_H
#define NQ_BASE_PROGRESS_H

#include "nqueens.h"

#define PROGRESS_SECONDS 0.05 // The hook is called about this often.

// It starts zeroed, but for the first three fields.
typedef struct {
  nq_progress_fn *hook; // This may be null.
  void *data;
  bool ignores_clock; // The hook is then called at every poll, which tests rely on.

  double fraction; // This much of the whole is done. It never falls.
  bool stopped;    // The hook has returned false.

  double before, after; // These shares of the whole lie on either side of the present stage.
  double due;           // The hook is next due then, by wall_seconds().
  size_t steps;         // This many steps have been done since the last look at the clock.
} Progress;

// From here on, fractions are of the stage that runs from `start` to `end` of the whole.
void progress_stage(Progress *progress, double start, double end);
void progress_advance(Progress *progress, double fraction);
// These advance and call the hook, at once or if it is due. They return false once it has asked
// to stop.
bool progress_report(Progress *progress, double fraction);
bool progress_report_if_due(Progress *progress, double fraction);

// Here and below, a null progress never stops.
static inline bool progress_stopped(const Progress *progress) {
  return progress && progress->stopped;
}

// This is cheap enough for inner loops. It counts steps of work, each about as small as reading a
// number, and looks at the clock only after many.
static inline bool progress_poll(Progress *progress, size_t steps) {
  enum { STEPS_PER_POLL = 1 << 14 };
  if (!progress) return true;
  if ((progress->steps += steps) < STEPS_PER_POLL) return !progress->stopped;
  progress->steps = 0;
  return progress_report_if_due(progress, 0);
}

// Gives the share of a cost that is done. It stays below 1, since a cost is only a prediction.
double share_done(double done, double cost);

#endif
