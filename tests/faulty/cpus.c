// Made-up CPUs. With HWLOC_SYNTHETIC, as "core:4 pu:2", hwloc describes a machine that is not
// there, and pinning a thread does nothing. Here, the thread is then told that it runs where it was
// pinned. The linker's --wrap, set in tests.mk, sends the calls here.
#include <stdlib.h>

#include "machine/topology.h"

typedef bool Pin(Topology *topology, nq_bind bind, int place);
Pin real_topology_pin __asm__("__real_topology_pin");
Pin wrap_topology_pin __asm__("__wrap_topology_pin");
int real_sched_getcpu(void) __asm__("__real_sched_getcpu");
int wrap_sched_getcpu(void) __asm__("__wrap_sched_getcpu");

static _Thread_local int made_up_cpu = -1;

bool wrap_topology_pin(Topology *topology, nq_bind bind, int place) {
  if (getenv("HWLOC_SYNTHETIC")) made_up_cpu = topology_cpu(topology, place).number;
  return real_topology_pin(topology, bind, place);
}

int wrap_sched_getcpu(void) { return made_up_cpu >= 0 ? made_up_cpu : real_sched_getcpu(); }
