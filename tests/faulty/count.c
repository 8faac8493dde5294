// A machine whose counts go wrong, as these variables say. A wrong value is too large by 12.
//
//   FAULTY_CALL=K     Only the split's call number K is wrong, of those that the next two leave.
//   FAULTY_CPU=C      Only calls on that CPU are wrong. Without FAULTY_CALL, all of them are.
//   FAULTY_SIZE=N     Only calls for a board of at least that size are wrong.
//   FAULTY_RECOUNT=E  On FAULTY_CPU, the second method's values are too large by E.
//   SLOW_CPU=C        Calls on that CPU are right, but take four times as long.
//   STUCK_CPU=C       Calls on that CPU do not end until they are stopped.
//   DELAY_MS=T        The first call is right, but is held up for so many milliseconds.
//
// The linker's --wrap, set in tests.mk, sends the engine's calls here.
#include <sched.h>
#include <stdlib.h>

#include "base/clock.h"
#include "engine/engine.h"

CountUnit real_split_count __asm__("__real_split_count");
CountUnit wrap_split_count __asm__("__wrap_split_count");
CountUnit real_split_recount __asm__("__real_split_recount");
CountUnit wrap_split_recount __asm__("__wrap_split_recount");

enum { NOT_SET = -1 };

static long setting(const char *name) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : NOT_SET;
}

static bool is_wrong_call(const Counter *counter) {
  static _Atomic long calls;
  long cpu = setting("FAULTY_CPU"), call = setting("FAULTY_CALL");
  if (counter->n < setting("FAULTY_SIZE") || (cpu != NOT_SET && cpu != sched_getcpu()))
    return false;
  return call == NOT_SET ? cpu != NOT_SET : ++calls == call;
}

nq_status wrap_split_count(Counter *counter, const void *description, uint128 *value) {
  static atomic_flag has_begun = ATOMIC_FLAG_INIT;
  if (setting("DELAY_MS") != NOT_SET && !atomic_flag_test_and_set(&has_begun))
    sleep_seconds((double)setting("DELAY_MS") / 1000);
  while (setting("STUCK_CPU") == sched_getcpu() && !counter_stopped(counter)) sleep_seconds(0.01);
  double start = wall_seconds();
  nq_status status = real_split_count(counter, description, value);
  if (setting("STUCK_CPU") == sched_getcpu()) return NQ_STOPPED;
  if (is_wrong_call(counter)) *value += 12;
  if (setting("SLOW_CPU") == sched_getcpu()) sleep_seconds(3 * (wall_seconds() - start));
  return status;
}

nq_status wrap_split_recount(Counter *counter, const void *description, uint128 *value) {
  nq_status status = real_split_recount(counter, description, value);
  long error = setting("FAULTY_RECOUNT");
  if (error != NOT_SET && setting("FAULTY_CPU") == sched_getcpu()) *value += (uint64_t)error;
  return status;
}
