// One lock guards all the loops and the sleeping workers. Every thread needs it, so nothing slow is
// done while it is held, and in particular no system call: threads are woken after it is let go,
// and the CPU clock is read outside it.
#include "base/parallel.h"

#include <assert.h>

#include "base/clock.h"

// Waking a thread takes a system call. Each thread that finds work wakes this many more, so the
// calls are spread over the threads, and stop when the pieces run out.
enum { WOKEN_BY_EACH = 2 };

// This kind of mutex spins for a moment before it sleeps. musl's default kind does the same.
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define BRIEFLY_SPINNING_MUTEX PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define BRIEFLY_SPINNING_MUTEX PTHREAD_MUTEX_INITIALIZER
#endif

typedef struct {
  // The link comes first, so that a link in a chain of loops points to the loop. The alignment
  // keeps the counter off the cache lines of the owner's other variables.
  _Alignas(128) Link link;
  atomic_size_t next;
  size_t count;
  LoopDepth depth;
  LoopBody *body;
  void *data;
  Worker *owner;
  // The lock guards the link and these three, but `helpers` may be read without it.
  atomic_int helpers;
  TimeSpent helped;
  nq_status status;
} Loop;

struct Pieces {
  Loop *loop;
  const Loop
      *awaited; // If set, the thread goes back to this loop of its own once helpers leave it.
  size_t first;
  bool has_first;
};

static void lock(Workers *all) { pthread_mutex_lock(&all->lock); }

static void unlock_and_wake(Workers *all) {
  // The chain is cut open, so that it can be followed after others have begun a new one.
  all->to_wake.previous->next = NULL;
  Link *link = all->to_wake.next;
  link_init(&all->to_wake);
  pthread_mutex_unlock(&all->lock);
  for (Link *next; link; link = next) {
    next = link->next;
    sem_post(&((Worker *)link)->woken);
  }
}

void workers_init(Workers *workers) {
  *workers = (Workers){.lock = BRIEFLY_SPINNING_MUTEX};
  for (LoopDepth depth = OUTER_LOOP; depth < LOOP_DEPTHS; depth++) {
    link_init(&workers->loops[depth]);
    link_init(&workers->asleep[depth]);
  }
  link_init(&workers->to_wake);
}

void workers_release(Workers *workers) { pthread_mutex_destroy(&workers->lock); }

void worker_init(Worker *worker, Workers *all, void *state) {
  *worker = (Worker){.all = all, .state = state};
  sem_init(&worker->woken, 0, 0);
  lock(all);
  all->busy++;
  unlock_and_wake(all);
}

static void add_time(TimeSpent *sum, TimeSpent more) {
  sum->seconds += more.seconds;
  sum->cpu_seconds += more.cpu_seconds;
}

TimeSpent worker_clock(const Worker *worker) {
  return time_between(worker->clock_offset, (TimeSpent){wall_seconds(), thread_seconds()});
}

static size_t draw_piece(Loop *loop) {
  return atomic_fetch_add_explicit(&loop->next, 1, memory_order_relaxed);
}

bool next_piece(Pieces *pieces, size_t *index) {
  if (!pieces->has_first && pieces->awaited && !pieces->awaited->helpers) return false;
  *index = pieces->has_first ? pieces->first : draw_piece(pieces->loop);
  pieces->has_first = false;
  return *index < pieces->loop->count;
}

static nq_status run_body(Worker *worker, Loop *loop, size_t first, const Loop *awaited) {
  if (first >= loop->count) return NQ_OK;
  LoopDepth outside = worker->next_depth;
  assert(loop->depth >= outside);
  worker->next_depth = (LoopDepth)(loop->depth + 1);
  nq_status status = loop->body(loop->data, worker->state, &(Pieces){loop, awaited, first, true});
  worker->next_depth = outside;
  if (status != NQ_OK) loop->next = loop->count;
  return status;
}

// ---- These are called with the lock held ----

// The last to fall asleep is the first to be woken, since its memory is likeliest to be cached.
static void sleep_in(Link *sleepers, Worker *worker) {
  link_init(&worker->link);
  link_move_after(sleepers, &worker->link);
  worker->is_asleep = true;
  unlock_and_wake(worker->all);
  while (sem_wait(&worker->woken) != 0) continue; // A signal interrupts the wait.
  lock(worker->all);
}

static void wake(Worker *worker) {
  if (worker->is_asleep) link_move_after(&worker->all->to_wake, &worker->link);
  worker->is_asleep = false;
}

// Wakes at most `wanted` of the sleepers, and returns how many it woke.
static size_t wake_some(Link *sleepers, size_t wanted) {
  size_t woken = 0;
  for (; woken < wanted && is_linked(sleepers); woken++) wake((Worker *)sleepers->next);
  return woken;
}

// Finds the chain's first loop with pieces left, or null. Those before it are dropped.
static Loop *first_with_pieces(Link *loops) {
  while (is_linked(loops)) {
    Loop *loop = (Loop *)loops->next;
    if (loop->next < loop->count) return loop;
    link_remove(&loop->link);
  }
  return NULL;
}

// Wakes helpers for any loop that has pieces left, since those who are woken may join any.
static void recruit(Workers *all) {
  size_t allowed = WOKEN_BY_EACH;
  for (LoopDepth depth = OUTER_LOOP; allowed && depth < LOOP_DEPTHS; depth++) {
    const Loop *loop = first_with_pieces(&all->loops[depth]);
    size_t wanted = !loop ? 0 : loop->next + 1 < loop->count ? allowed : 1;
    for (LoopDepth shallowest = OUTER_LOOP; shallowest <= depth; shallowest++) {
      size_t woken = wake_some(&all->asleep[shallowest], wanted);
      wanted -= woken;
      allowed -= woken;
    }
  }
}

// The lock is let go while the body runs.
static void help(Worker *worker, Loop *loop, const Loop *awaited) {
  assert(!awaited || loop->depth >= awaited->depth);
  Workers *all = worker->all;
  size_t first = draw_piece(loop);
  loop->helpers++;
  // The loop goes to the back of its chain, so that the helpers spread evenly over the loops.
  link_remove(&loop->link);
  link_move_after(all->loops[loop->depth].previous, &loop->link);
  recruit(all);
  unlock_and_wake(all);
  TimeSpent start = worker_clock(worker);
  nq_status status = run_body(worker, loop, first, awaited);
  TimeSpent spent = time_between(start, worker_clock(worker));
  lock(all);
  add_time(&loop->helped, spent);
  loop->status = status_worse(loop->status, status);
  if (--loop->helpers == 0) wake(loop->owner);
}

// The shallowest loops come first, since their pieces take longest.
static void help_or_sleep(Worker *worker, const Loop *awaited) {
  LoopDepth shallowest = awaited ? awaited->depth : worker->next_depth;
  Loop *loop = NULL;
  for (LoopDepth depth = shallowest; !loop && depth < LOOP_DEPTHS; depth++)
    loop = first_with_pieces(&worker->all->loops[depth]);
  if (loop)
    help(worker, loop, awaited);
  else
    sleep_in(&worker->all->asleep[shallowest], worker);
}

// ---- These take the lock ----

void worker_finish(Worker *worker) {
  Workers *all = worker->all;
  lock(all);
  all->busy--;
  while (all->busy) help_or_sleep(worker, NULL);
  for (LoopDepth depth = OUTER_LOOP; depth < LOOP_DEPTHS; depth++)
    wake_some(&all->asleep[depth], WOKEN_BY_EACH);
  unlock_and_wake(all);
  sem_destroy(&worker->woken);
}

static void await_helpers(Worker *owner, const Loop *own) {
  TimeSpent start = worker_clock(owner);
  lock(owner->all);
  while (own->helpers) help_or_sleep(owner, own);
  unlock_and_wake(owner->all);
  add_time(&owner->clock_offset, time_between(start, worker_clock(owner)));
}

nq_status parallel_loop(Worker *owner, LoopDepth depth, size_t count, LoopBody *body, void *data) {
  // The owner has piece 0 from the start.
  Loop loop = {
      .next = 1, .count = count, .depth = depth, .body = body, .data = data, .owner = owner};
  Workers *all = owner->all;
  if (!all || count < 2) return run_body(owner, &loop, 0, NULL);
  link_init(&loop.link);
  lock(all);
  link_move_after(all->loops[depth].previous, &loop.link);
  recruit(all);
  unlock_and_wake(all);

  nq_status status = run_body(owner, &loop, 0, NULL);

  lock(all);
  link_remove(&loop.link);
  bool has_helpers = loop.helpers;
  unlock_and_wake(all);
  if (has_helpers) await_helpers(owner, &loop);
  owner->clock_offset = time_between(loop.helped, owner->clock_offset);
  return status_worse(status, loop.status);
}
