// What the commands that run threads have in common: threads, progress, stopping and failing.
#ifndef NQ_CLI_COMMON_SESSION_H
#define NQ_CLI_COMMON_SESSION_H

#include "cli/common/options.h"
#include "cli/common/progress.h"
#include "run/driver.h"

// Starts zeroed.
typedef struct {
  Crew crew;
  bool progress, no_progress;
  double deadline; // by wall_seconds(); 0 without --time-limit
} SessionOptions;

// -t, --bind, --memory, --progress, --no-progress and --time-limit; and --kernel. Both fill
// SessionOptions.
extern const Option session_options[], kernel_options[];

// It points into itself, and so stays where it was opened.
typedef struct {
  Driver driver;
  ProgressMode mode;
  Progress progress;
  double start;    // of the present count
  double deadline; // for all counts together
} Session;

// From here on a signal asks for a clean stop, so read standard input first.
void session_open(Session *session, const SessionOptions *options, const Arguments *arguments,
                  RunJob *run);
// Starts the clock and the progress of another count.
void session_restart(Session *session);
// Ends the progress display, and the program unless the status is NQ_OK.
void session_check(Session *session, nq_status status);
// The same, but a search that was stopped or found no solution is left to the caller to explain.
ExitCode session_check_search(Session *session, nq_status status);

// What stopped a count: a signal's name, or "the time limit".
const char *stop_cause(const Session *session);

#endif
