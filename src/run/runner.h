// The one runner. OpenMP threads take numbered tasks from a source and work on them, while the
// calling thread collects the results and watches, and so never holds up a worker. A thread that
// finds no task left helps with the parallel loops of those in hand.
#ifndef NQ_RUN_RUNNER_H
#define NQ_RUN_RUNNER_H

#include "base/parallel.h"
#include "run/threads.h"

typedef struct {
  // Called by all workers at once. False when no task is left. If it waits, it must heed `stop`.
  bool (*take)(void *state, const atomic_bool *stop, uint64_t *number);
  void *state;
  uint64_t size; // it gives at most this many
} TaskSource;

typedef struct {
  TaskSource source;
  size_t state_bytes, result_bytes; // each starts as zeros
  void *data;

  // On each worker. `begin` and `end` are optional, and come before and after all that it does.
  // Once `stop` is set, `work` must end within a moment.
  void (*begin)(void *data, Worker *worker, const atomic_bool *stop);
  nq_status (*work)(void *data, Worker *worker, uint64_t number, void *result,
                    const atomic_bool *stop);
  void (*end)(void *state);

  // On the calling thread. `collect` is optional, and gets each finished task's result once, also
  // after a stop or a failure. `watch` is called at every tick, and false stops the run.
  void (*collect)(void *data, const void *result);
  bool (*watch)(void *data);
  double tick_seconds;
} Tasks;

// `threads` is how many there really were, since OpenMP may give fewer than the budget allows.
nq_status run_tasks(const Tasks *tasks, const MachineSettings *machine, Budget budget,
                    int *threads);

#endif
