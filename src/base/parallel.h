// Work sharing: loops that idle threads may help with. The thread that starts a loop is its
// *owner*. It runs the loop's body, and so does each *helper* that joins in. All of them draw the
// loop's *pieces*, which are its iterations, from one atomic counter.
//
// OpenMP's tasks would not do. A thread in libgomp's taskwait runs only its own children, so it
// would sleep while another thread was alone in a loop nested in one of them.
#ifndef NQ_BASE_PARALLEL_H
#define NQ_BASE_PARALLEL_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/chain.h"
#include "nqueens.h"

// Loops nest, and a body may start only loops that are deeper than its own.
//
// An owner that waits for its helpers meanwhile joins other loops of the same depth or deeper, and
// runs their bodies with its own state. So a body must not touch what its thread keeps for a loop
// of that body's depth or a shallower one: helpers may still be using it.
typedef enum { OUTER_LOOP, MIDDLE_LOOP, INNER_LOOP, LOOP_DEPTHS } LoopDepth;

// These are the threads that help each other.
typedef struct {
  pthread_mutex_t lock;     // It guards the rest. It is taken for each loop, not for each piece.
  Link loops[LOOP_DEPTHS];  // These loops may have pieces left.
  Link asleep[LOOP_DEPTHS]; // Idle workers sleep under the shallowest depth that they may join.
  Link to_wake;             // These workers are woken as soon as the lock is let go.
  int busy;                 // This many workers still have work of their own.
} Workers;

typedef struct {
  double seconds, cpu_seconds;
} TimeSpent;

typedef struct {
  Link link;      // It comes first, so that a link in a chain of workers points to the worker.
  bool is_asleep; // It is in one of the chains of Workers.asleep.
  sem_t woken;
  Workers *all;
  void *state;          // This is the thread's own, and is passed to the bodies that it runs.
  LoopDepth next_depth; // This is the shallowest loop that the thread may start or join now.
  // This is the time spent waiting or helping others, less the time that helpers gave this thread.
  TimeSpent clock_offset;
} Worker;

void workers_init(Workers *workers);
void workers_release(Workers *workers);
void worker_init(Worker *worker, Workers *all, void *state);
// A thread calls this when it has no more work of its own. It helps until that holds for them all.
void worker_finish(Worker *worker);

// This clock measures the work that the thread owns. It includes the time of its helpers, and
// leaves out the time that the thread waits or helps others.
TimeSpent worker_clock(const Worker *worker);

static inline TimeSpent time_between(TimeSpent from, TimeSpent to) {
  return (TimeSpent){to.seconds - from.seconds, to.cpu_seconds - from.cpu_seconds};
}

// This is one thread's view of a loop.
typedef struct Pieces Pieces;
// Draws a piece's number. It returns false when this thread is to take no more.
bool next_piece(Pieces *pieces, size_t *index);

// A body takes pieces until next_piece() has none for it. It is only run when there is at least
// one, so what it does before and after them is never wasted. Any status but NQ_OK ends the loop
// for all.
typedef nq_status LoopBody(void *data, void *state, Pieces *pieces);
// It returns when no thread is in the body any more. If `owner->all` is null, nobody helps.
nq_status parallel_loop(Worker *owner, LoopDepth depth, size_t count, LoopBody *body, void *data);

// An error outranks a stop, which outranks success. Of two errors, the first is kept.
static inline nq_status status_worse(nq_status first, nq_status second) {
  return second == NQ_OK || first > NQ_STOPPED ? first : second;
}

#endif
