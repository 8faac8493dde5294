#include "cli/common/session.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "cli/common/signals.h"
#include "machine/cpus.h"
#include "machine/headroom.h"

static void take_kernel(const Option *option, const char *text, void *field) {
  if (strcmp(text, "auto") == 0) return;
  const Kernel *kernel = kernel_named(text);
  if (!kernel) reject_value(option, text, option->value);
  if (!kernel_runs_here(kernel))
    fail(EXIT_USAGE, "--kernel %s: this CPU cannot run it; the fastest here is %s", text,
         kernel_fastest()->name);
  *(const Kernel **)field = kernel;
}

const Option kernel_options[] = {
    {"kernel", "auto|portable|avx2|avx512|neon",
     "The instruction set to count with. Default: the fastest that this CPU has", take_kernel,
     .offset = offsetof(SessionOptions, crew.kernel)},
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
     take_int, offsetof(SessionOptions, crew.threads), 1, NQ_MAX_THREADS, .letter = 't'},
    {"bind", "none|cores|threads",
     "Pin the threads to physical cores, or to hardware threads. Default: none", take_choice,
     .offset = offsetof(SessionOptions, crew.bind)},
    {"memory", "SIZE",
     "The most memory to use on this machine, as in 512M or 8G. It never changes a result. "
     "Default: 75% of what the machine and the cgroup allow",
     take_bytes, .offset = offsetof(SessionOptions, crew.memory.requested)},
    {"time-limit", "SECONDS", "Stop cleanly after that long, with exit status 3 if unfinished",
     take_deadline, .offset = offsetof(SessionOptions, deadline)},
    {"progress", NULL,
     "Show progress on standard error. Default: on a terminal, after the first second", take_flag,
     .offset = offsetof(SessionOptions, progress)},
    {"no-progress", NULL, "Never show progress", take_flag,
     .offset = offsetof(SessionOptions, no_progress)},
    {0},
};

static bool follow(double fraction, void *context) {
  Session *session = context;
  progress_update(&session->progress, fraction);
  return !stop_signal() && wall_seconds() < session->deadline;
}

static void check_environment(const Crew *crew) {
  if (!crew->threads && openmp_requested_threads() > NQ_MAX_THREADS)
    fail(EXIT_USAGE, "OMP_NUM_THREADS is %d: expected 1 to %d", openmp_requested_threads(),
         NQ_MAX_THREADS);
  if (crew->bind != NQ_BIND_NONE && openmp_places_threads())
    note("OMP_PROC_BIND or OMP_PLACES is set, so OpenMP places the threads and --bind does not");
}

// glibc reserves 64 MiB of address space for each thread that allocates. Under ulimit -v that would
// crowd out the count, and the stacks of threads still to be started.
static void spare_address_space(void) {
#ifdef M_ARENA_MAX
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

void session_open(Session *session, const SessionOptions *options, const Arguments *arguments,
                  RunJob *run) {
  options_exclude(arguments, "progress", "no-progress");
  check_environment(&options->crew);
  spare_address_space();
  *session = (Session){
      .driver = {.run = run, .crew = options->crew, .progress = follow, .context = session},
      .deadline = options->deadline > 0 ? options->deadline : INFINITY};
  if (options->progress) session->mode = PROGRESS_ON;
  if (options->no_progress) session->mode = PROGRESS_OFF;
  session_restart(session);
  catch_stop_signals();
}

void session_restart(Session *session) {
  session->driver.fraction = 0;
  session->driver.threads = 1;
  session->progress = progress_new(session->mode);
  session->start = wall_seconds();
}

const char *stop_cause(const Session *session) {
  if (stop_signal()) return stop_signal();
  return wall_seconds() >= session->deadline ? "the time limit" : "a signal to another rank";
}

static _Noreturn void refuse_ration(const Ration *ration) {
  size_t needed = (ration->needed + MEBIBYTE - 1) / MEBIBYTE;
  char mend[64] = "raise the limits that 'nq-count info' shows";
  if (ration->needed <= ration->ceiling) snprintf(mend, sizeof mend, "give --memory %zuM", needed);
  fail(EXIT_SYSTEM, "too little memory: with %d thread%s this needs %zu MiB, and may use %zu; %s%s",
       ration->threads, plural(ration->threads), needed, ration->allowed / MEBIBYTE, mend,
       ration->threads > 1 ? ", or use fewer threads with -t" : "");
}

void session_check(Session *session, nq_status status) {
  if (status == NQ_OK) progress_update(&session->progress, 1);
  progress_clear(&session->progress);
  if (status == NQ_ERROR_MEMORY && ration_is_short(&session->driver.ration))
    refuse_ration(&session->driver.ration);
  if (status == NQ_ERROR_SYSTEM && !thread_stacks_suffice())
    fail(EXIT_SYSTEM, "the threads' stacks are too small; set OMP_STACKSIZE to %dK or more",
         LEAST_STACK_KIB);
  const char *message = nq_status_message(status);
  switch (status) {
  case NQ_OK:
    return;
  case NQ_STOPPED:
    fail(EXIT_INCOMPLETE, "stopped by %s at %.1f%%", stop_cause(session),
         percent(session->driver.fraction));
  case NQ_ERROR_MEMORY:
  case NQ_ERROR_SYSTEM:
    fail(EXIT_SYSTEM, "%s; use fewer threads with -t, or raise the limits that ulimit -a shows",
         message);
  default:
    fail(status == NQ_ERROR_CHECK ? EXIT_CHECK_FAILED : EXIT_USAGE, "%s", message);
  }
}

ExitCode session_check_search(Session *session, nq_status status) {
  if (status != NQ_STOPPED) session_check(session, status == NQ_NO_SOLUTION ? NQ_OK : status);
  progress_clear(&session->progress);
  return status == NQ_OK ? EXIT_DONE : status == NQ_STOPPED ? EXIT_INCOMPLETE : EXIT_CHECK_FAILED;
}
