#include "machine/headroom.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "machine/cgroup.h"
#include "machine/named_number.h"
#include "machine/openmp.h"

enum {
  // This is enough for libgomp's records of the most threads, and for glibc to load its unwinder.
  RESERVE_BYTES = 4 << 20,
  // glibc keeps the stacks of the trial for OpenMP's threads, which can only use them if they are
  // large enough. LLVM's runtime asks for a little more than the nominal size.
  STACK_SLACK_BYTES = 128 << 10,
  // A limit on tasks is near unless it leaves room for this many more, which others may be
  // starting.
  SPARE_TASKS = 256,
};

// glibc takes the resource as an unsigned enum and musl as an int. A byte converts to either.
static rlim_t limit_on(unsigned char resource) {
  struct rlimit limit = {0};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

void *headroom_reserve(void) {
  void *reserve =
      mmap(NULL, RESERVE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return reserve == MAP_FAILED ? NULL : reserve;
}

void headroom_release(void *reserve) {
  if (reserve) munmap(reserve, RESERVE_BYTES);
}

static size_t thread_stack_bytes(void) { return openmp_stack_bytes() + STACK_SLACK_BYTES; }

// The first worker is started by pthread_create(), and the others by OpenMP.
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

// glibc has no call that tells the setting, so the variable is set too, for arenas_bytes() to read.
void share_one_arena(void) {
  if (limit_on(RLIMIT_AS) != RLIM_INFINITY && mallopt(M_ARENA_MAX, 1))
    setenv("MALLOC_ARENA_MAX", "1", 1);
}

#else

size_t arenas_bytes(int threads) {
  (void)threads;
  return 0;
}

void share_one_arena(void) {}

#endif

bool thread_stacks_suffice(void) { return openmp_stack_bytes() >= (size_t)LEAST_STACK_KIB << 10; }

static void *wait_for_lock(void *lock) {
  pthread_rwlock_rdlock(lock);
  pthread_rwlock_unlock(lock);
  return NULL;
}

// The lock keeps all the threads alive at once, as OpenMP's will be.
static bool start_on_trial(int count) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, thread_stack_bytes());
  pthread_t *threads = malloc((size_t)count * sizeof *threads);
  void *reserve = headroom_reserve();
  pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  pthread_rwlock_wrlock(&lock);
  int started = 0;
  while (threads && reserve && started < count &&
         pthread_create(&threads[started], &attributes, wait_for_lock, &lock) == 0)
    started++;
  pthread_rwlock_unlock(&lock);
  for (int i = 0; i < started; i++) pthread_join(threads[i], NULL);
  pthread_rwlock_destroy(&lock);
  headroom_release(reserve);
  free(threads);
  pthread_attr_destroy(&attributes);
  return started == count;
}

// Anything that cannot be read counts as near. The user's own tasks are not known, so all the
// machine's are taken in their place.
static bool is_near_a_limit(int more) {
  enum { STRICT_OVERCOMMIT = 2 };
  struct sysinfo machine;
  if (sysinfo(&machine) != 0 || limit_on(RLIMIT_AS) != RLIM_INFINITY ||
      limit_on(RLIMIT_DATA) != RLIM_INFINITY ||
      thread_stack_bytes() > machine.totalram * machine.mem_unit / 2 ||
      number_named("/proc/sys/vm/overcommit_memory", "") == STRICT_OVERCOMMIT)
    return true;
  long long wanted = more + SPARE_TASKS, tasks = machine.procs + wanted;
  long long cgroup_room = cgroup_task_room(OWN_CGROUPS);
  return (rlim_t)tasks > limit_on(RLIMIT_NPROC) || (cgroup_room && wanted > cgroup_room) ||
         tasks > number_named("/proc/sys/kernel/threads-max", "") ||
         tasks > number_named("/proc/sys/kernel/pid_max", "");
}

bool threads_fit(int more) {
  more -= openmp_idle_threads();
  return thread_stacks_suffice() && (more <= 0 || !is_near_a_limit(more) || start_on_trial(more));
}
