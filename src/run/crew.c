#include "run/crew.h"

#include <omp.h>

#include "machine/headroom.h"
#include "machine/openmp.h"

// An order without work dismisses the crew.
static CrewOrder await_order(Crew *crew) {
  while (sem_wait(&crew->has_order) != 0) continue; // A signal interrupts the wait.
  return crew->order;
}

static void *lead(void *crew) {
  void *reserve = headroom_reserve();
  // The team never shrinks, since libgomp would end the spare threads, and start new ones later.
  int size = 1;
  for (CrewOrder order; (order = await_order(crew)).work;) {
    bool fits = reserve && (order.threads <= size || threads_fit(order.threads - size));
    if (fits) {
      if (order.threads > size) size = order.threads;
#pragma omp parallel num_threads(size)
      if (omp_get_thread_num() < order.threads) order.work(order.data, omp_get_thread_num());
    }
    order.end(order.data, fits);
  }
  headroom_release(reserve);
  openmp_end_threads();
  return NULL;
}

bool crew_order(Crew *crew, CrewOrder order) {
  if (!crew->is_started) {
    sem_init(&crew->has_order, 0, 0);
    if (pthread_create(&crew->first, NULL, lead, crew) != 0) return false;
    crew->is_started = true;
  }
  crew->order = order;
  sem_post(&crew->has_order);
  return true;
}

void crew_dismiss(Crew *crew) {
  if (!crew->is_started) return;
  crew_order(crew, (CrewOrder){0});
  pthread_join(crew->first, NULL);
  sem_destroy(&crew->has_order);
  crew->is_started = false;
}
