// These clocks give seconds, from an arbitrary origin.
#ifndef NQ_BASE_CLOCK_H
#define NQ_BASE_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double wall_seconds(void) { return clock_seconds(CLOCK_MONOTONIC); }
static inline double thread_seconds(void) { return clock_seconds(CLOCK_THREAD_CPUTIME_ID); }

static inline struct timespec timespec_of(double seconds) {
  time_t whole = (time_t)seconds;
  return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

static inline void sleep_seconds(double seconds) {
  struct timespec pause = timespec_of(seconds);
  nanosleep(&pause, NULL);
}

#endif
