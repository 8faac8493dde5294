// A context carries one question through the library. A program or a public function sets it up,
// and calls a function of api/questions.h. All the code below takes its settings from the context,
// and leaves there what ran and why it failed.
#ifndef NQ_RUN_CONTEXT_H
#define NQ_RUN_CONTEXT_H

#include <limits.h>

#include "base/progress.h"
#include "base/wording.h"
#include "run/threads.h"

struct Job;
struct Outcome;

enum { MESSAGE_BYTES = 2 * PATH_MAX };

typedef struct {
  // The caller sets these. Zeros are the defaults.
  MachineSettings machine;
  Progress progress;
  // This gets each line that is worth telling the user, but is no reason to stop.
  void (*note)(void *data, const char *line);
  void *note_data;
  const char *option_prefix; // A message puts this before an option's name, as in "--".
  // If set, this is called in place of run_job() of count/job.h, to share the work between
  // processes.
  nq_status (*distribute)(const struct Job *job, struct Outcome *outcome);

  // The last question left these.
  nq_report report;
  Budget budget; // Its last tasks had this budget.
  struct {
    nq_status status;
    int error; // This is the errno of an NQ_ERROR_FILE.
    char text[MESSAGE_BYTES];
  } cause;
  double start; // It began then, by wall_seconds().
  Crew crew;
} Context;

// Every question begins and ends with these two. The second ends the question's threads, and
// returns `status`. It gives a failure a general cause, unless failure() has given a better one.
void context_begin(Context *context);
nq_status context_end(Context *context, nq_status status);

// This is the one way to report a failure. It words the cause, in place of any earlier one, and
// returns `status`.
PRINTF_LIKE(3) nq_status failure(Context *context, nq_status status, const char *format, ...);
// Fails with a cause such as "path: No such file or directory". The status is NQ_ERROR_FILE, or
// NQ_ERROR_MEMORY for ENOMEM.
nq_status file_failure(Context *context, const char *path, int error);
PRINTF_LIKE(2) void context_note(const Context *context, const char *format, ...);
// Turns the cause of a failure into a note, so that the work can go on. NQ_OK has none.
void cause_to_note(Context *context, nq_status status);

static inline const char *option_prefix(const Context *context) {
  return context->option_prefix ? context->option_prefix : "option ";
}

// Returns the settings, with the limits on memory as they were when this was first called.
const MachineSettings *context_machine(Context *context);
// Call this after some tasks have run, so that the report has their threads.
void context_note_threads(Context *context, Budget budget, int threads);

#endif
