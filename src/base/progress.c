#include "base/progress.h"

#include <math.h>

#include "base/clock.h"

void progress_stage(Progress *progress, double start, double end) {
  progress->before = start;
  progress->after = 1 - end;
}

void progress_advance(Progress *progress, double fraction) {
  double whole = progress->before + (1 - progress->before - progress->after) * fraction;
  progress->fraction = fmax(progress->fraction, fmin(whole, 1));
}

bool progress_report(Progress *progress, double fraction) {
  progress_advance(progress, fraction);
  if (progress->hook && !progress->hook(progress->fraction, progress->data))
    progress->stopped = true;
  return !progress->stopped;
}

bool progress_report_if_due(Progress *progress, double fraction) {
  double now = wall_seconds();
  if (progress->stopped || now < progress->due) return !progress->stopped;
  if (!progress->ignores_clock) progress->due = now + PROGRESS_SECONDS;
  return progress_report(progress, fraction);
}

double share_done(double done, double cost) { return cost > 0 ? fmin(done / cost, 1 - 1e-9) : 0; }
