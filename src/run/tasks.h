// The searches' tasks, numbered from 0. They finish in any order on the runner's threads, and are
// collected in the order of their numbers, so the outcome does not depend on the threads.
#ifndef NQ_RUN_TASKS_H
#define NQ_RUN_TASKS_H

#include "run/driver.h"

typedef struct {
  uint64_t number;
  void *scratch; // the thread's own: zeros at first, and then as its last task left it
  void *result;  // holds anything
  const atomic_bool *stop;
} Task;

#define ENDLESS_TASKS (UINT64_C(1) << 63)

typedef struct {
  uint64_t count;
  size_t scratch_bytes, result_bytes;
  size_t shared_bytes; // that the caller holds for them
  void *context;
  // On any thread. It must heed `stop` within a moment.
  nq_status (*work)(void *context, const Task *task);
  // The rest are optional, and run on the calling thread. False means that no more are needed.
  bool (*collect)(void *context, uint64_t number, const void *result);
  double (*fraction_done)(void *context);
} Tasks;

// NQ_OK once all are collected or no more are needed. They run in this process, whatever the
// driver's way to run jobs.
nq_status run_tasks(Driver *driver, const Tasks *tasks);

static inline bool is_stopped(const atomic_bool *stop) {
  return atomic_load_explicit(stop, memory_order_relaxed);
}

#endif
