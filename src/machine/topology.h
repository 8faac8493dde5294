// These get the machine's layout from hwloc, and pin threads. Loading the layout takes
// milliseconds, so a count does it only if its threads are to be pinned.
#ifndef NQ_MACHINE_TOPOLOGY_H
#define NQ_MACHINE_TOPOLOGY_H

#include "nqueens.h"

typedef struct hwloc_topology Topology;

typedef struct {
  int packages, numa_nodes, cores, hardware_threads;
  const char *model; // This is null if unknown. It lives as long as the topology.
} TopologySummary;

// This is one of the kinds of core in a hybrid CPU.
typedef struct {
  int cores, hardware_threads;
  int megahertz;    // This is its highest clock, or 0 if unknown.
  const char *type; // This is null, or a name like "IntelAtom" that lives with the topology.
} CoreKind;

// Loads the part of the machine that the calling thread may run on. It returns null on failure.
Topology *topology_load(void);
void topology_free(Topology *topology);
TopologySummary topology_summary(Topology *topology);
// It returns false past the last kind. The kinds go from the slowest to the fastest, where hwloc
// can rank them.
bool topology_core_kind(Topology *topology, int index, CoreKind *kind);

// Returns how many threads `bind` can pin before two share a place.
int topology_places(Topology *topology, nq_bind bind);
// Successive places are on different cores while any is left, and wrap round.
const struct hwloc_bitmap_s *topology_place(Topology *topology, nq_bind bind, int place);

// This is a hardware thread, by the system's number for it, and the core that it is part of.
typedef struct {
  int number, core;
} Cpu;

// Gives the CPU that NQ_BIND_THREADS has at this place.
Cpu topology_cpu(Topology *topology, int place);

// These act on the calling thread, and return false on failure.
bool topology_pin(Topology *topology, nq_bind bind, int place);
bool topology_unpin(Topology *topology);

#endif
