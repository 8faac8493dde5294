// The programs' side of a context: the options that set it up, and how its progress, notes and
// failures reach the user.
#ifndef NQ_CLI_COMMON_SESSION_H
#define NQ_CLI_COMMON_SESSION_H

#include "cli/common/options.h"
#include "cli/common/progress_bar.h"
#include "run/context.h"

// Starts zeroed.
typedef struct {
  MachineSettings machine;
  bool progress, no_progress;
  double deadline; // by wall_seconds(); 0 without --time-limit
} SessionOptions;

// -t, --bind, --memory, --progress, --no-progress and --time-limit; and --kernel. Both fill
// SessionOptions.
extern const Option session_options[], kernel_options[];

// A context whose notes go to standard error, and whose messages name options by their flags.
Context program_context(nq_progress_fn *hook, void *data);
// Unless the status is NQ_OK, ends the program with its cause, and the exit status that suits that.
void check_answer(const Context *context, nq_status status);

// Such a context, with a progress bar, a time limit and signals. It points into itself, and so
// stays where it was started.
typedef struct {
  Context context;
  ProgressMode mode;
  ProgressBar bar;
  double deadline; // for all its questions together
} Session;

// From here on a signal asks for a clean stop, so read standard input first.
void session_start(Session *session, const SessionOptions *options, const Arguments *arguments);
// The context's hook, which takes the session.
nq_progress_fn session_follow;

// After each question: takes its bar away.
void session_clear(Session *session);
// The same, and then check_answer(). A command that can say more of some status does so first.
void session_check(Session *session, nq_status status);

// What stopped a question: a signal's name, or "the time limit".
const char *stop_cause(const Session *session);
double session_percent(const Session *session);

#endif
