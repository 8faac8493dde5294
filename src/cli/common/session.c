#include "cli/common/session.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "cli/common/signals.h"
#include "machine/cpus.h"

static void take_kernel(const Option *option, const char *text, void *field) {
  if (strcmp(text, "auto") == 0) return;
  const Kernel *kernel = kernel_named(text);
  if (!kernel) reject_value(option, text, option->value);
  *(const Kernel **)field = kernel;
}

const Option kernel_options[] = {
    {"kernel", "auto|portable|avx2|avx512|avx512_vbmi2|neon",
     "The instruction set to count with. Default: the fastest that this CPU has", take_kernel,
     .offset = offsetof(SessionOptions, machine.kernel)},
    {0},
};

static void take_deadline(const Option *option, const char *text, void *field) {
  take_seconds(option, text, field);
  *(double *)field += wall_seconds();
}

const Option session_options[] = {
    {"threads", "T",
     "Use T threads, 1 to 4096. Default: OMP_NUM_THREADS, else the CPUs that affinity and the "
     "cgroup quota allow",
     take_int, offsetof(SessionOptions, machine.threads), 1, NQ_MAX_THREADS, .letter = 't'},
    {"bind", "none|cores|threads",
     "Pin the threads to physical cores, or to hardware threads. Default: none", take_choice,
     .offset = offsetof(SessionOptions, machine.bind)},
    {"memory", "SIZE",
     "The most memory to use on this machine, as in 512M or 8G. It never changes a result. "
     "Default: 75% of what the machine, the cgroup and ulimit allow",
     take_bytes, .offset = offsetof(SessionOptions, machine.memory.requested)},
    {"time-limit", "SECONDS", "Stop cleanly after that long, with exit status 3 if unfinished",
     take_deadline, .offset = offsetof(SessionOptions, deadline)},
    {"progress", NULL,
     "Show progress on standard error. Default: on a terminal, after the first second", take_flag,
     .offset = offsetof(SessionOptions, progress)},
    {"no-progress", NULL, "Never show progress", take_flag,
     .offset = offsetof(SessionOptions, no_progress)},
    {0},
};

static void print_note(void *bar, const char *line) {
  if (bar) bar_clear(bar);
  note("%s", line);
}

Context program_context(nq_progress_fn *hook, void *data) {
  return (Context){
      .progress = {.hook = hook, .data = data}, .note = print_note, .option_prefix = "--"};
}

// The user named the wrong file, as against the system's failing.
static bool is_wrong_file(int error) {
  return error == ENOENT || error == ENOTDIR || error == EISDIR || error == ELOOP ||
         error == ENAMETOOLONG || error == EWOULDBLOCK;
}

static ExitCode exit_code_of(const Context *context, nq_status status) {
  switch (status) {
  case NQ_ERROR_CHECK:
  case NQ_NO_SOLUTION:
    return EXIT_CHECK_FAILED;
  case NQ_STOPPED:
  case NQ_INCOMPLETE:
    return EXIT_INCOMPLETE;
  case NQ_ERROR_MEMORY:
  case NQ_ERROR_SYSTEM:
    return EXIT_SYSTEM;
  case NQ_ERROR_FILE:
    return is_wrong_file(context->cause.error) ? EXIT_USAGE : EXIT_SYSTEM;
  default:
    return EXIT_USAGE;
  }
}

void check_answer(const Context *context, nq_status status) {
  if (status != NQ_OK) fail(exit_code_of(context, status), "%s", context->cause.text);
}

bool session_follow(double fraction, void *data) {
  Session *session = data;
  bar_update(&session->bar, fraction);
  return !stop_signal() && wall_seconds() < session->deadline;
}

static void check_environment(const MachineSettings *machine) {
  if (!machine->threads && openmp_requested_threads() > NQ_MAX_THREADS)
    fail(EXIT_USAGE, "OMP_NUM_THREADS is %d: expected 1 to %d", openmp_requested_threads(),
         NQ_MAX_THREADS);
  if (machine->bind != NQ_BIND_NONE && openmp_places_threads())
    note("OMP_PROC_BIND or OMP_PLACES is set, so OpenMP places the threads and --bind does not");
}

void session_start(Session *session, const SessionOptions *options, const Arguments *arguments) {
  options_exclude(arguments, "progress", "no-progress");
  check_environment(&options->machine);
  ProgressMode mode = options->progress      ? PROGRESS_ON
                      : options->no_progress ? PROGRESS_OFF
                                             : PROGRESS_AUTO;
  *session = (Session){program_context(session_follow, session), mode, bar_new(mode),
                       options->deadline > 0 ? options->deadline : INFINITY};
  session->context.machine = options->machine;
  session->context.note_data = &session->bar;
  catch_stop_signals();
}

void session_clear(Session *session) {
  bar_clear(&session->bar);
  session->bar = bar_new(session->mode);
}

void session_check(Session *session, nq_status status) {
  session_clear(session);
  if (status == NQ_STOPPED)
    fail(EXIT_INCOMPLETE, "stopped by %s at %.1f%%", stop_cause(session), session_percent(session));
  check_answer(&session->context, status);
}

const char *stop_cause(const Session *session) {
  if (stop_signal()) return stop_signal();
  return wall_seconds() >= session->deadline ? "the time limit" : "a signal to another rank";
}

double session_percent(const Session *session) {
  return percent(session->context.progress.fraction);
}
