#include "run/threads.h"

#include <math.h>
#include <omp.h>

#include "machine/cpus.h"
#include "machine/topology.h"

// Each thread adds this much to a run's time, since they are started one after another.
#define START_SECONDS 0.0001
// More threads than CPUs gain nothing, and each must set up its own memory. In a run shorter than
// this, that cost shows.
#define SHORT_SECONDS 0.01
// Brief tasks take the machine to have this much memory, and do not look.
#define AMPLE_BYTES ((size_t)1 << 40)

// Where OpenMP places the threads, that is left to it. But it knows nothing of other processes, and
// would start each on the same CPU.
nq_bind pinning_of(const MachineSettings *machine) {
  if (!openmp_places_threads() || machine->overrides_openmp) return machine->bind;
  return machine->peers.count ? NQ_BIND_THREADS : NQ_BIND_NONE;
}

// While threads are pinned the topology stays loaded, and hwloc's plugins may map tens of mebibytes
// for it. So what ulimit leaves is measured with it loaded.
MemoryLimits limits_for(const MachineSettings *machine) {
  MemoryLimits limits = memory_limits();
  if (pinning_of(machine) == NQ_BIND_NONE || !(limits.address_space || limits.data)) return limits;
  Topology *topology = topology_load();
  limits = memory_limits();
  topology_free(topology);
  return limits;
}

static int default_threads(const MachineSettings *machine) {
  CpuLimits limits = cpu_limits();
  Topology *topology = pinning_of(machine) == NQ_BIND_NONE ? NULL : topology_load();
  if (topology) limits.affinity = topology_places(topology, pinning_of(machine));
  topology_free(topology);
  int own_cpus = cpus_usable(&limits) / (machine->peers.count + 1);
  limits.affinity = own_cpus ? own_cpus : 1;
  int threads = cpus_default_threads(&limits);
  return threads < NQ_MAX_THREADS ? threads : NQ_MAX_THREADS;
}

// On T threads a run takes seconds / T + START_SECONDS * T, which is least at the square root.
static double threads_that_pay(Demand demand) {
  double seconds = demand.divisible_seconds, cpus = omp_get_num_procs();
  if (seconds <= 0) return (double)demand.tasks;
  double threads = ceil(sqrt(seconds / START_SECONDS));
  return seconds / cpus < SHORT_SECONDS ? fmin(threads, cpus) : threads;
}

// Threads that could only help others are never a reason to refuse for lack of memory.
Budget budget_for(const MachineSettings *machine, Demand demand) {
  if (demand.is_brief) {
    MemorySupply supply = {machine->memory.requested, .limits.machine = AMPLE_BYTES};
    Budget budget = memory_budget(supply, demand.memory, 1, 1);
    budget.is_brief = true;
    return budget;
  }
  int asked = machine->threads ? machine->threads : default_threads(machine);
  double most = fmin(fmin(asked, omp_get_thread_limit()), threads_that_pay(demand));
  double fewest = machine->threads ? fmin(most, (double)demand.tasks) : 1;
  return memory_budget(machine->memory, demand.memory, (int)fewest, (int)most);
}
