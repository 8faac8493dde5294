// This is the runner as the searches use it. Their tasks are numbered from 0, and are collected in
// that order however they finish. So the outcome does not depend on the number of threads.
#ifndef NQ_RUN_ORDERED_H
#define NQ_RUN_ORDERED_H

#include "run/context.h"
#include "run/runner.h"

typedef struct {
  uint64_t number;
  void *scratch; // This is the thread's own: zeros at first, and then as its last task left it.
  void *result;
  const atomic_bool *stop;
} Task;

#define ENDLESS_TASKS (UINT64_C(1) << 63)

typedef struct {
  uint64_t count;
  size_t scratch_bytes, result_bytes;
  size_t shared_bytes; // The caller holds this much for the tasks, which counts against the budget.
  bool is_brief;       // This is as in Demand.
  void *data;
  // This runs on any thread. Once the task's `stop` is set, it must end within a moment.
  nq_status (*work)(void *data, const Task *task);
  // The rest are optional, and run on the calling thread. `collect` returns false if no more
  // results are needed.
  bool (*collect)(void *data, uint64_t number, const void *result);
  double (*fraction_done)(void *data);
} OrderedTasks;

// It returns NQ_OK once all are collected, or no more are needed. They all run in this process.
nq_status run_in_order(Context *context, const OrderedTasks *tasks);

static inline bool is_stopped(const atomic_bool *stop) {
  return atomic_load_explicit(stop, memory_order_relaxed);
}

#endif
