#include "cli/mpi/world.h"

#include <hwloc.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/common/report.h"
#include "cli/common/signals.h"
#include "machine/topology.h"

static World here; // one to a process, like MPI's own state

const World *world(void) { return &here; }

// Sets of CPUs travel as arrays of words, as long as the longest on the machine needs.
static unsigned long *gather_cpus(MPI_Comm machine, int count, hwloc_const_cpuset_t own,
                                  int *words) {
  *words = hwloc_bitmap_last(own) / (8 * (int)sizeof(unsigned long)) + 1;
  MPI_Allreduce(MPI_IN_PLACE, words, 1, MPI_INT, MPI_MAX, machine);
  unsigned long *sets = allocated(calloc((size_t)(count + 1) * (size_t)*words, sizeof *sets));
  unsigned long *sent = sets + count * *words;
  for (int word = 0; word < *words; word++)
    sent[word] = hwloc_bitmap_to_ith_ulong(own, (unsigned)word);
  MPI_Allgather(sent, *words, MPI_UNSIGNED_LONG, sets, *words, MPI_UNSIGNED_LONG, machine);
  return sets;
}

// Those of the process that started this one, which the ranks could have had. None if that cannot
// be told. The rank's own topology would not reach past the rank's CPUs.
static hwloc_cpuset_t launcher_cpus(void) {
  hwloc_cpuset_t cpus = allocated(hwloc_bitmap_alloc());
  Topology *machine;
  if (hwloc_topology_init(&machine) != 0) return cpus;
  if (hwloc_topology_load(machine) == 0 && hwloc_get_proc_cpubind(machine, getppid(), cpus, 0) == 0)
    hwloc_bitmap_and(cpus, cpus, hwloc_topology_get_allowed_cpuset(machine));
  hwloc_topology_destroy(machine);
  return cpus;
}

// Ranks that may run on the same CPUs divide them, or each would start a thread for every one.
static void compare_cpus(Topology *topology, MPI_Comm machine, int count, int own) {
  hwloc_const_cpuset_t own_cpus = hwloc_topology_get_topology_cpuset(topology);
  hwloc_cpuset_t other_cpus = allocated(hwloc_bitmap_alloc()), idle = launcher_cpus();
  int words;
  unsigned long *sets = gather_cpus(machine, count, own_cpus, &words);
  for (int other = 0; other < count; other++) {
    for (int word = 0; word < words; word++)
      hwloc_bitmap_set_ith_ulong(other_cpus, (unsigned)word, sets[other * words + word]);
    hwloc_bitmap_andnot(idle, idle, other_cpus);
    if (other == own || !hwloc_bitmap_intersects(own_cpus, other_cpus)) continue;
    here.peers.count++;
    here.peers.before += other < own;
  }
  here.idle_cpus = hwloc_bitmap_weight(idle);
  free(sets);
  hwloc_bitmap_free(other_cpus);
  hwloc_bitmap_free(idle);
}

static void find_neighbours(void) {
  MPI_Comm machine;
  int count, own;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &count);
  MPI_Comm_rank(machine, &own);
  here.neighbours = count - 1;
  Topology *topology = topology_load();
  if (!topology)
    fail(EXIT_SYSTEM, "hwloc cannot read the topology of rank %d's machine", here.rank);
  compare_cpus(topology, machine, count, own);
  topology_free(topology);
  MPI_Comm_free(&machine);
}

void world_join(void) {
  int support;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support);
  if (support < MPI_THREAD_FUNNELED) fail(EXIT_SYSTEM, "this MPI library does not allow threads");
  MPI_Comm_rank(MPI_COMM_WORLD, &here.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &here.ranks);
  find_neighbours();
}

void world_leave(void) { MPI_Finalize(); }

#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40100000 && defined(__GLIBC__)
// Once this MPICH's mpiexec has passed a signal on, it may take the ranks' exit statuses for 0. It
// still reports that of an abort, but then drops the messages that it has had no time to pass on.
static void leave_with(int exit_status, void *unused) {
  (void)unused;
  if (exit_status != EXIT_DONE && stop_signal()) {
    sleep_seconds(0.5);
    MPI_Abort(MPI_COMM_WORLD, exit_status);
  }
  world_leave();
}

void world_leave_at_exit(void) { on_exit(leave_with, NULL); }
#else
void world_leave_at_exit(void) { atexit(world_leave); }
#endif
