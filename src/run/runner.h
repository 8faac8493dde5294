// The runner is how all work gets onto threads. OpenMP threads take numbered *tasks* from a source
// and work on them. The calling thread meanwhile collects their results and watches for a stop, so
// no callback ever holds up a worker. A worker that finds no task left helps with the parallel
// loops of the tasks that are still in hand.
#ifndef NQ_RUN_RUNNER_H
#define NQ_RUN_RUNNER_H

#include "base/parallel.h"
#include "run/threads.h"

typedef struct {
  // All workers may call this at once. It returns false when no task is left. If it waits, it must
  // give up once `stop` is set.
  bool (*take)(void *state, const atomic_bool *stop, uint64_t *number);
  void *state;
  uint64_t size; // It gives at most this many tasks.
} TaskSource;

typedef struct {
  TaskSource source;
  size_t state_bytes, result_bytes; // Each worker's state and each task's result start as zeros.
  // With this, the source counts up from 0, and the results are collected in that order. Otherwise
  // they are collected in the order that they are finished.
  bool keeps_order;
  void *data;

  // These run on each worker. `begin` and `end` are optional, and come before and after its tasks.
  // Once `stop` is set, `work` must end within a moment.
  void (*begin)(void *data, Worker *worker, const atomic_bool *stop);
  nq_status (*work)(void *data, Worker *worker, uint64_t number, void *result,
                    const atomic_bool *stop);
  void (*end)(void *state);

  // These run on the calling thread. `collect` gets each finished task's result once, also after a
  // stop or a failure. `watch` is called at every tick, and returns false to stop the workers.
  void (*collect)(void *data, const void *result);
  bool (*watch)(void *data);
  double tick_seconds;
} Tasks;

// Tells `begin` whether its worker is one of the budget's helpers.
static inline bool only_helps(const Worker *worker) { return worker->next_depth == INNER_LOOP; }

// `threads` is set to how many there really were, since OpenMP may give fewer than the budget
// allows.
nq_status run_tasks(const Tasks *tasks, const MachineSettings *machine, Budget budget,
                    int *threads);

#endif
