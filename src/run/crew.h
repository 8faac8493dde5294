// A crew is the OpenMP threads of one call of the library. It is started when the call first has
// tasks for threads, and serves all its later tasks too.
//
// Its first thread is a new one, not the caller's. That leaves the caller free to watch, and never
// pinned. libgomp also ends the other threads with that one, so a child forked later does not hang.
#ifndef NQ_RUN_CREW_H
#define NQ_RUN_CREW_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

typedef struct {
  int threads;
  void (*work)(void *data, int thread); // It runs once on each of so many threads.
  void (*end)(void *data, bool began);  // It runs after that, or at once if they cannot start.
  void *data;
} CrewOrder;

// It starts as zeros.
typedef struct {
  bool is_started;
  pthread_t first;
  sem_t has_order;
  CrewOrder order;
} Crew;

// Returns at once. The crew must have ended its last order. If it returns false, nothing is run.
bool crew_order(Crew *crew, CrewOrder order);
// Ends its threads, if it has any.
void crew_dismiss(Crew *crew);

#endif
