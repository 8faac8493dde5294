#include "machine/headroom.h"

#include <ctype.h>
#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

// Enough for libgomp's records of the most threads, and for glibc to load its unwinder.
enum { RESERVE_BYTES = 4 << 20 };

// glibc keeps the trial's stacks for OpenMP's threads, which can only use them if they are large
// enough. LLVM's runtime asks for a little more than the nominal size.
enum { STACK_SLACK_BYTES = 128 << 10 };

void *headroom_reserve(void) {
  void *reserve =
      mmap(NULL, RESERVE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return reserve == MAP_FAILED ? NULL : reserve;
}

void headroom_release(void *reserve) {
  if (reserve) munmap(reserve, RESERVE_BYTES);
}

static size_t default_stack_bytes(void) {
  size_t bytes = 0;
  pthread_attr_t defaults;
  if (pthread_attr_init(&defaults) != 0) return 0;
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}

#ifdef KMP_VERSION_MAJOR

static size_t runtime_stack_bytes(void) { return kmp_get_stacksize_s(); }

void await_openmp_threads(void) {} // LLVM's runtime keeps them for the next run

#else

// OpenMP's form of a size: a number, then B, K, M or G, with K for no letter. Anything else is 0.
static size_t size_in(const char *variable) {
  static const char units[] = "bkmg";
  const char *text = getenv(variable);
  if (!text) return 0;
  char *rest, letter = 'k', excess;
  size_t size = strtoul(text, &rest, 10);
  if (sscanf(rest, " %c %c", &letter, &excess) == 2) return 0;
  const char *unit = strchr(units, tolower((unsigned char)letter));
  return unit ? size << 10 * (unit - units) : 0;
}

// libgomp cannot be asked, so this is the rule that it documents.
static size_t runtime_stack_bytes(void) {
  size_t bytes = size_in("OMP_STACKSIZE");
  if (!bytes) bytes = size_in("GOMP_STACKSIZE");
  return bytes ? bytes : default_stack_bytes();
}

// In libgomp this touches only the caller's own threads. gcc 8 has no such call.
void await_openmp_threads(void) {
#if __GNUC__ >= 9
  omp_pause_resource_all(omp_pause_soft);
#endif
}

#endif

static size_t thread_stack_bytes(void) { return runtime_stack_bytes() + STACK_SLACK_BYTES; }

// The first worker is the runner's own thread, and the others are OpenMP's.
size_t stacks_bytes(int threads) {
  return default_stack_bytes() + (size_t)(threads - 1) * thread_stack_bytes();
}

#ifdef M_ARENA_MAX

// glibc reserves this much for each thread that allocates, however little that takes.
enum { ARENA_BYTES = 64 << 20 };

size_t arenas_bytes(int threads) {
  const char *most = getenv("MALLOC_ARENA_MAX");
  return most && strcmp(most, "1") == 0 ? 0 : (size_t)threads * ARENA_BYTES;
}

// glibc has read the variable already, and cannot be asked. It is set for arenas_bytes().
void share_one_arena(void) {
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY &&
      mallopt(M_ARENA_MAX, 1))
    setenv("MALLOC_ARENA_MAX", "1", 1);
}

#else

size_t arenas_bytes(int threads) {
  (void)threads;
  return 0;
}

void share_one_arena(void) {}

#endif

bool thread_stacks_suffice(void) { return runtime_stack_bytes() >= (size_t)LEAST_STACK_KIB << 10; }

static void *wait_for_lock(void *lock) {
  pthread_rwlock_rdlock(lock);
  pthread_rwlock_unlock(lock);
  return NULL;
}

// The lock keeps all the threads alive at once, as OpenMP's are.
static bool start_together(pthread_t *threads, int count, const pthread_attr_t *attributes) {
  pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  pthread_rwlock_wrlock(&lock);
  int started = 0;
  while (started < count &&
         pthread_create(&threads[started], attributes, wait_for_lock, &lock) == 0)
    started++;
  pthread_rwlock_unlock(&lock);
  for (int i = 0; i < started; i++) pthread_join(threads[i], NULL);
  pthread_rwlock_destroy(&lock);
  return started == count;
}

bool threads_fit(int threads) {
  if (threads > 1 && !thread_stacks_suffice()) return false;
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, thread_stack_bytes());
  pthread_t *trial = malloc((size_t)threads * sizeof *trial);
  void *reserve = headroom_reserve();
  bool fits = trial && reserve && start_together(trial, threads - 1, &attributes);
  headroom_release(reserve);
  free(trial);
  pthread_attr_destroy(&attributes);
  return fits;
}
