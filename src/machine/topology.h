// The machine's layout from hwloc, and the pinning of threads. Loading takes milliseconds, so only
// binding and `info` do it.
#ifndef NQ_MACHINE_TOPOLOGY_H
#define NQ_MACHINE_TOPOLOGY_H

#include "nqueens.h"

typedef struct hwloc_topology Topology;

typedef struct {
  int packages, numa_nodes, cores, hardware_threads;
  const char *model; // null if unknown; lives as long as the topology
} TopologySummary;

// One of the kinds of core in a hybrid CPU.
typedef struct {
  int cores, hardware_threads;
  int megahertz;    // its highest clock; 0 if unknown
  const char *type; // as "IntelAtom"; null if unknown. It lives as long as the topology
} CoreKind;

// The part of the machine that the calling thread may run on. Null on failure.
Topology *topology_load(void);
void topology_free(Topology *topology);
TopologySummary topology_summary(Topology *topology);
// False past the last. They go from the slowest to the fastest, where hwloc can rank them.
bool topology_core_kind(Topology *topology, int index, CoreKind *kind);

// How many threads `bind` can pin before two share a place.
int topology_places(Topology *topology, nq_bind bind);
// Successive places are on different cores while any is left, and wrap round.
const struct hwloc_bitmap_s *topology_place(Topology *topology, nq_bind bind, int place);

// A hardware thread, by the system's number for it, and the core that it is part of.
typedef struct {
  int number, core;
} Cpu;

// The one that NQ_BIND_THREADS has at this place.
Cpu topology_cpu(Topology *topology, int place);

// These act on the calling thread, and are false on failure.
bool topology_pin(Topology *topology, nq_bind bind, int place);
bool topology_unpin(Topology *topology);

#endif
