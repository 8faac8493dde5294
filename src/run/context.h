// The context that a question is answered on. A front end sets it up and calls a function of
// api/questions.h, and all below that takes its settings from here and leaves here what ran and why
// it failed.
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
  // Set by the front end. Zeros are the defaults.
  MachineSettings machine;
  Progress progress;
  // Gets each line that is worth telling, but is no reason to stop.
  void (*note)(void *data, const char *line);
  void *note_data;
  const char *option_prefix; // what comes before an option's name in a message, as "--"
  // Stands in for run_job() of count/job.h, to share the work with other processes.
  nq_status (*distribute)(const struct Job *job, struct Outcome *outcome);

  // Left by the last question.
  nq_report report; // what ran
  Budget budget;    // of its last tasks
  struct {
    nq_status status;
    int error; // errno, for NQ_ERROR_FILE
    char text[MESSAGE_BYTES];
  } cause;
  double start; // by wall_seconds()
} Context;

// Every question lies between these two. The second returns `status`, and gives a failure its
// general cause if failure() has not given a better one.
void context_begin(Context *context);
nq_status context_end(Context *context, nq_status status);

// The one way to report a failure: words its cause, and returns `status`. It replaces any earlier.
PRINTF_LIKE(3) nq_status failure(Context *context, nq_status status, const char *format, ...);
// NQ_ERROR_FILE, as "path: No such file or directory".
nq_status file_failure(Context *context, const char *path, int error);
PRINTF_LIKE(2) void context_note(const Context *context, const char *format, ...);
// Turns the cause of a failure into a note, so that the work can go on. NQ_OK has none.
void cause_to_note(Context *context, nq_status status);

static inline const char *option_prefix(const Context *context) {
  return context->option_prefix ? context->option_prefix : "option ";
}

// The settings, with the limits on memory as they were at the first call.
const MachineSettings *context_machine(Context *context);
// For the report, after some tasks have run.
void context_note_threads(Context *context, Budget budget, int threads);

#endif
