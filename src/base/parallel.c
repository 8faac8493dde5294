#include "base/parallel.h"

#include <sched.h>

#include "base/clock.h"

struct Loop {
  _Alignas(128) atomic_size_t next; // on cache lines apart from the owner's other variables
  size_t count;
  LoopBody *body;
  void *data;
  Worker *owner;
  // The lock guards the rest, but `helpers` may be read without it.
  atomic_int helpers;
  LoopQueue *queued_in; // or null
  TAILQ_ENTRY(Loop) link;
  TimeSpent helped;
  nq_status status;
};

struct Pieces {
  Loop *loop;
  const Loop *awaited; // this thread's own, to go back to once its helpers have left; or null
};

// It is held only for moments. Threads that slept on it would be woken one by one, in a convoy.
static void lock(Workers *all) {
  while (pthread_mutex_trylock(&all->lock) != 0) sched_yield();
}

// Waking a thread takes a system call, so that is left until now.
static void unlock(Workers *all) {
  Worker *worker = TAILQ_FIRST(&all->to_wake);
  TAILQ_INIT(&all->to_wake);
  pthread_mutex_unlock(&all->lock);
  for (Worker *next; worker; worker = next) {
    next = TAILQ_NEXT(worker, link);
    sem_post(&worker->woken);
  }
}

void workers_init(Workers *workers) {
  *workers = (Workers){.lock = PTHREAD_MUTEX_INITIALIZER};
  for (LoopDepth depth = OUTER_LOOP; depth < LOOP_DEPTHS; depth++) {
    TAILQ_INIT(&workers->loops[depth]);
    TAILQ_INIT(&workers->asleep[depth]);
  }
  TAILQ_INIT(&workers->to_wake);
}

void workers_release(Workers *workers) { pthread_mutex_destroy(&workers->lock); }

void worker_init(Worker *worker, Workers *all, void *state) {
  *worker = (Worker){.all = all, .state = state};
  sem_init(&worker->woken, 0, 0);
  lock(all);
  all->busy++;
  unlock(all);
}

static void add_time(TimeSpent *sum, TimeSpent more) {
  sum->seconds += more.seconds;
  sum->cpu_seconds += more.cpu_seconds;
}

TimeSpent worker_clock(const Worker *worker) {
  return time_between(worker->lent, (TimeSpent){wall_seconds(), thread_seconds()});
}

bool next_piece(Pieces *pieces, size_t *index) {
  if (pieces->awaited && !pieces->awaited->helpers) return false;
  *index = atomic_fetch_add_explicit(&pieces->loop->next, 1, memory_order_relaxed);
  return *index < pieces->loop->count;
}

static nq_status run_body(Worker *worker, Loop *loop, const Loop *awaited) {
  nq_status status = loop->body(loop->data, worker->state, &(Pieces){loop, awaited});
  if (status != NQ_OK) loop->next = loop->count;
  return status;
}

// ---- With the lock held ----

// The last to fall asleep is the first to be woken, since its memory is likeliest to be cached.
static void sleep_in(WorkerQueue *queue, Worker *worker) {
  TAILQ_INSERT_HEAD(queue, worker, link);
  worker->asleep_in = queue;
  unlock(worker->all);
  while (sem_wait(&worker->woken) != 0) continue; // a signal has come
  lock(worker->all);
}

static void wake(Worker *worker) {
  if (!worker->asleep_in) return;
  TAILQ_REMOVE(worker->asleep_in, worker, link);
  worker->asleep_in = NULL;
  TAILQ_INSERT_TAIL(&worker->all->to_wake, worker, link);
}

// Returns how many more are wanted.
static size_t wake_some(WorkerQueue *queue, size_t wanted) {
  for (; wanted && !TAILQ_EMPTY(queue); wanted--) wake(TAILQ_FIRST(queue));
  return wanted;
}

static void move_to(LoopQueue *queue, Loop *loop) {
  if (loop->queued_in) TAILQ_REMOVE(loop->queued_in, loop, link);
  if (queue) TAILQ_INSERT_TAIL(queue, loop, link);
  loop->queued_in = queue;
}

// Each loop in turn, so that the helpers spread evenly over them. Null if none has pieces left.
static Loop *loop_to_join(LoopQueue *queue) {
  for (Loop *loop; (loop = TAILQ_FIRST(queue));) {
    bool has_pieces = loop->next < loop->count;
    move_to(has_pieces ? queue : NULL, loop);
    if (has_pieces) return loop;
  }
  return NULL;
}

// Lets go of the lock meanwhile.
static void help(Worker *worker, Loop *loop, const Loop *awaited) {
  loop->helpers++;
  unlock(worker->all);
  TimeSpent start = worker_clock(worker);
  nq_status status = run_body(worker, loop, awaited);
  TimeSpent spent = time_between(start, worker_clock(worker));
  lock(worker->all);
  add_time(&loop->helped, spent);
  loop->status = status_worse(loop->status, status);
  if (--loop->helpers == 0) wake(loop->owner);
}

// The least deep loops come first, since their pieces take longest.
static void help_or_sleep(Worker *worker, LoopDepth least, const Loop *awaited) {
  Loop *loop = NULL;
  for (LoopDepth depth = least; !loop && depth < LOOP_DEPTHS; depth++)
    loop = loop_to_join(&worker->all->loops[depth]);
  if (loop)
    help(worker, loop, awaited);
  else
    sleep_in(&worker->all->asleep[least], worker);
}

static void await_helpers(Worker *owner, LoopDepth depth, const Loop *own) {
  TimeSpent start = worker_clock(owner);
  while (own->helpers) help_or_sleep(owner, depth, own);
  add_time(&owner->lent, time_between(start, worker_clock(owner)));
}

// ---- Taking the lock ----

void worker_finish(Worker *worker) {
  Workers *all = worker->all;
  lock(all);
  if (--all->busy == 0) wake_some(&all->asleep[OUTER_LOOP], SIZE_MAX);
  while (all->busy) help_or_sleep(worker, OUTER_LOOP, NULL);
  unlock(all);
  sem_destroy(&worker->woken);
}

nq_status parallel_loop(Worker *owner, LoopDepth depth, size_t count, LoopBody *body, void *data) {
  Loop loop = {.count = count, .body = body, .data = data, .owner = owner};
  Workers *all = owner->all;
  if (!all || count < 2) return run_body(owner, &loop, NULL);
  lock(all);
  move_to(&all->loops[depth], &loop);
  size_t wanted = count - 1;
  for (LoopDepth least = OUTER_LOOP; least <= depth; least++)
    wanted = wake_some(&all->asleep[least], wanted);
  unlock(all);

  nq_status status = run_body(owner, &loop, NULL);

  lock(all);
  move_to(NULL, &loop);
  if (loop.helpers) await_helpers(owner, depth, &loop);
  unlock(all);
  owner->lent = time_between(loop.helped, owner->lent);
  return status_worse(status, loop.status);
}
