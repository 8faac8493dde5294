// Estimates how long a command would take if each of its threads had a core of its own.
//
// The command and a spinning clock share one CPU in short, equal turns. The clock gets as much CPU
// time as any thread that is ready to run, so its CPU time is the command's time on unlimited
// cores. Start-up, serial phases, waits and imbalance all show. Memory bandwidth and contention for
// a cache line do not, and the threads share one core's caches, which costs them up to a third.
//
// scripts/scaling.py builds and runs it. It needs root, and Linux 6.12. By hand, that is:
//
//   cc -O2 -pthread -D_GNU_SOURCE many-cores.c -o many-cores
//   cc -O2 -shared -fPIC -D_GNU_SOURCE -DPRETEND many-cores.c -o pretend.so
//   export OMP_WAIT_POLICY=passive PRETEND_CPUS=64
//   LD_PRELOAD=./pretend.so ./many-cores 200 nq-count 20 -t 64
//
// 200 is the turn in microseconds. It must be at least 100, and is best under a fiftieth of the
// estimate. The last line on standard error has the estimate and the command's CPU time, in
// seconds.
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int number_in(const char *text) { return text ? (int)strtol(text, NULL, 10) : 0; }

#ifdef PRETEND // This part tells the command that it may use PRETEND_CPUS CPUs.

int omp_get_num_procs(void) { return number_in(getenv("PRETEND_CPUS")); }

static int pretend(size_t size, cpu_set_t *set) {
  CPU_ZERO_S(size, set);
  for (int cpu = 0; cpu < omp_get_num_procs(); cpu++) CPU_SET_S(cpu, size, set);
  return 0;
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *set) { return pretend(size, set); }

int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *set) {
  return pretend(size, set);
}

#else

static volatile sig_atomic_t ended;
static void on_end(int signal) { ended = signal; }

static double thread_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

// The scheduler ends a turn only when something wakes it, and its own tick is too slow.
static void *wake_scheduler(void *microseconds) {
  for (;;) usleep((useconds_t)number_in(microseconds));
}

// Children and threads inherit both settings.
static int share_one_cpu(int microseconds) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET((size_t)sched_getcpu(), &one);
  struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
  } turns = {sizeof turns, SCHED_BATCH, .runtime = 1000 * (uint64_t)microseconds};
  return sched_setaffinity(0, sizeof one, &one) || syscall(SYS_sched_setattr, 0, &turns, 0);
}

// The waker must run at once when it wakes, which takes a real-time priority.
static int start_waker(char *microseconds) {
  pthread_t waker;
  return pthread_create(&waker, NULL, wake_scheduler, microseconds) ||
         pthread_setschedparam(waker, SCHED_FIFO, &(struct sched_param){1});
}

int main(int argc, char **argv) {
  if (argc < 3) return fputs("usage: many-cores MICROSECONDS COMMAND...\n", stderr), 2;
  if (share_one_cpu(number_in(argv[1])) || start_waker(argv[1]))
    return fputs("many-cores: cannot set the scheduler; run it as root\n", stderr), 2;
  signal(SIGCHLD, on_end);
  double start = thread_seconds();
  if (fork() == 0) {
    execvp(argv[2], argv + 2);
    perror(argv[2]);
    _exit(127);
  }
  while (!ended) continue;
  double estimate = thread_seconds() - start;
  int status;
  struct rusage used;
  wait4(-1, &status, 0, &used);
  fprintf(stderr, "%.6f %.6f\n", estimate, seconds_of(used.ru_utime) + seconds_of(used.ru_stime));
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

#endif
