// The searches' tasks, numbered from 0. They finish in any order on the runner's threads, and are
// collected in the order of their numbers, so the outcome does not depend on the threads.
#ifndef NQ_RUN_ORDERED_H
#define NQ_RUN_ORDERED_H

#include "run/context.h"
#include "run/runner.h"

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
  void *data;
  // On any thread. It must heed `stop` within a moment.
  nq_status (*work)(void *data, const Task *task);
  // The rest are optional, and run on the calling thread. False means that no more are needed.
  bool (*collect)(void *data, uint64_t number, const void *result);
  double (*fraction_done)(void *data);
} OrderedTasks;

// NQ_OK once all are collected or no more are needed. They all run in this process.
nq_status run_in_order(Context *context, const OrderedTasks *tasks);

static inline bool is_stopped(const atomic_bool *stop) {
  return atomic_load_explicit(stop, memory_order_relaxed);
}

#endif
