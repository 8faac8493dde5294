#include "cli/common/reading_limits.h"

#include <math.h>
#include <signal.h>
#include <sys/time.h>

#include "base/clock.h"

static bool is_out_of_time(const SessionOptions *limits) {
  return limits->deadline > 0 && wall_seconds() >= limits->deadline;
}

// Measured, as what a file takes depends on its form.
static bool is_out_of_memory(const SessionOptions *limits) {
  return limits->machine.memory.requested && memory_peak() > limits->machine.memory.requested;
}

static bool is_within(double fraction, void *limits) {
  (void)fraction;
  return !is_out_of_time(limits) && !is_out_of_memory(limits);
}

static void interrupt_call(int signal_number) { (void)signal_number; }

// The alarm repeats, as it may come just before the call that it should end.
Context reading_limits_start(const SessionOptions *limits) {
  enum { REPEAT_MICROSECONDS = 10000 };
  if (limits->deadline > 0) {
    double seconds = fmin(fmax(limits->deadline - wall_seconds(), 0) + 1e-3, INT32_MAX);
    struct timeval first = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt_call}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, REPEAT_MICROSECONDS}, first}, NULL);
  }
  Context context = program_context(is_within, (void *)limits);
  context.progress.ignores_clock = true; // memory can grow by much in a twentieth of a second
  return context;
}

void reading_limits_end(const SessionOptions *limits, const char *file_name, bool was_stopped) {
  if (limits->deadline > 0) setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  if (!was_stopped) return;
  if (is_out_of_time(limits))
    fail(EXIT_INCOMPLETE, "stopped by the time limit while reading %s", file_name);
  fail(EXIT_SYSTEM, "too little memory: reading %s takes more than the %zu MiB of --memory",
       file_name, limits->machine.memory.requested / MEBIBYTE);
}
