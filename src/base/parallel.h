// Loops that idle threads may help with. The thread that starts a loop, its owner, runs the body,
// and so does each thread that joins in. They all draw the loop's pieces from one counter.
//
// OpenMP's tasks would not do: a thread in libgomp's taskwait runs only its own children, so it
// would sleep while another thread was alone in a loop nested in one of them.
#ifndef NQ_BASE_PARALLEL_H
#define NQ_BASE_PARALLEL_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "nqueens.h"

// An owner that waits for its helpers joins loops of the same depth or deeper meanwhile. So a body
// starts only deeper loops, and leaves alone whatever an owner keeps for a loop of its own depth or
// less.
typedef enum { OUTER_LOOP, MIDDLE_LOOP, INNER_LOOP, LOOP_DEPTHS } LoopDepth;

typedef struct Loop Loop;
typedef struct Worker Worker;
typedef TAILQ_HEAD(LoopQueue, Loop) LoopQueue;
typedef TAILQ_HEAD(WorkerQueue, Worker) WorkerQueue;

// The threads that help each other.
typedef struct {
  pthread_mutex_t lock; // guards the rest. It is taken for each loop, but not for each piece
  LoopQueue loops[LOOP_DEPTHS];    // that may have pieces left
  WorkerQueue asleep[LOOP_DEPTHS]; // by the least depth that they may join
  WorkerQueue to_wake;             // once the lock is let go
  int busy;                        // how many may still start a loop
} Workers;

typedef struct {
  double seconds, cpu_seconds;
} TimeSpent;

struct Worker {
  Workers *all;
  void *state; // the thread's own, for the bodies that it runs
  TimeSpent lent;
  sem_t woken;
  WorkerQueue *asleep_in; // or null
  TAILQ_ENTRY(Worker) link;
};

void workers_init(Workers *workers);
void workers_release(Workers *workers);
void worker_init(Worker *worker, Workers *all, void *state);
// For a thread that has no more work of its own. It helps until that is so for them all.
void worker_finish(Worker *worker);

// A clock for the work in hand. It has the time of those who help with that, and leaves out the
// time that this thread waits or helps others.
TimeSpent worker_clock(const Worker *worker);

static inline TimeSpent time_between(TimeSpent from, TimeSpent to) {
  return (TimeSpent){to.seconds - from.seconds, to.cpu_seconds - from.cpu_seconds};
}

// One thread's view of a loop.
typedef struct Pieces Pieces;
// False when this thread is to take no more.
bool next_piece(Pieces *pieces, size_t *index);

// It takes pieces until it is told to stop. Anything but NQ_OK ends the loop for all.
typedef nq_status LoopBody(void *data, void *state, Pieces *pieces);
// Returns when no thread is in the body any more. A worker of no Workers runs it alone.
nq_status parallel_loop(Worker *owner, LoopDepth depth, size_t count, LoopBody *body, void *data);

// An error outranks a stop, which outranks success; of two errors the first is kept.
static inline nq_status status_worse(nq_status first, nq_status second) {
  return second == NQ_OK || first > NQ_STOPPED ? first : second;
}

#endif
