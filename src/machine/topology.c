#include "machine/topology.h"

#include <assert.h>
#include <hwloc.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "machine/cpus.h"

static bool add_openmp_places(hwloc_cpuset_t cpus) {
  bool added = true;
  for (int place = 0; added && place < omp_get_num_places(); place++) {
    int count = omp_get_place_num_procs(place),
        *numbers = calloc((size_t)count + 1, sizeof *numbers);
    added = numbers;
    if (added) omp_get_place_proc_ids(place, numbers);
    for (int i = 0; added && i < count; i++)
      added = hwloc_bitmap_set(cpus, (unsigned)numbers[i]) == 0;
    free(numbers);
  }
  return added;
}

// hwloc ignores taskset unless told. Once OpenMP has pinned this thread, it is its places that tell
// what the process may use. A system that cannot report a binding has none to honour.
static bool restrict_to_binding(Topology *topology) {
  hwloc_cpuset_t binding = hwloc_bitmap_alloc();
  bool done = binding;
  if (done && openmp_places_threads())
    done = add_openmp_places(binding);
  else if (done && hwloc_get_cpubind(topology, binding, HWLOC_CPUBIND_THREAD) != 0)
    hwloc_bitmap_zero(binding);
  if (done && !hwloc_bitmap_iszero(binding))
    done = hwloc_topology_restrict(topology, binding, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) == 0;
  hwloc_bitmap_free(binding);
  return done;
}

Topology *topology_load(void) {
  Topology *topology;
  if (hwloc_topology_init(&topology) != 0) return NULL;
#if HWLOC_API_VERSION >= 0x20500
  // Without this flag, hwloc would move the calling thread to each CPU in turn, to ask it what it
  // is.
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
#endif
  if (hwloc_topology_load(topology) == 0 && restrict_to_binding(topology)) return topology;
  hwloc_topology_destroy(topology);
  return NULL;
}

void topology_free(Topology *topology) {
  if (topology) hwloc_topology_destroy(topology);
}

// Where hwloc reports no cores, each hardware thread stands for one.
static hwloc_obj_type_t core_type(Topology *topology) {
  return hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE) > 0 ? HWLOC_OBJ_CORE : HWLOC_OBJ_PU;
}

int topology_places(Topology *topology, nq_bind bind) {
  return hwloc_get_nbobjs_by_type(topology,
                                  bind == NQ_BIND_CORES ? core_type(topology) : HWLOC_OBJ_PU);
}

TopologySummary topology_summary(Topology *topology) {
  hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
  return (TopologySummary){.packages = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PACKAGE),
                           .numa_nodes = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE),
                           .cores = topology_places(topology, NQ_BIND_CORES),
                           .hardware_threads = topology_places(topology, NQ_BIND_THREADS),
                           .model = hwloc_obj_get_info_by_name(
                               package ? package : hwloc_get_root_obj(topology), "CPUModel")};
}

#if HWLOC_API_VERSION >= 0x20400
// The CPUs of one kind of core, and what hwloc knows about it. False if there is no such kind.
static bool read_core_kind(Topology *topology, unsigned index, hwloc_cpuset_t cpus,
                           struct hwloc_info_s **facts, unsigned *count) {
#if HWLOC_API_VERSION >= 0x30000
  struct hwloc_infos_s *list;
  if (hwloc_cpukinds_get_info(topology, index, cpus, NULL, &list, 0) != 0) return false;
  *facts = list->array;
  *count = list->count;
  return true;
#else
  return hwloc_cpukinds_get_info(topology, index, cpus, NULL, count, facts, 0) == 0;
#endif
}
#endif

bool topology_core_kind(Topology *topology, int index, CoreKind *kind) {
  bool found = false;
  *kind = (CoreKind){0};
#if HWLOC_API_VERSION >= 0x20400
  hwloc_cpuset_t cpus = hwloc_bitmap_alloc();
  unsigned count = 0;
  struct hwloc_info_s *facts;
  found = cpus && read_core_kind(topology, (unsigned)index, cpus, &facts, &count);
  if (found) {
    kind->cores = hwloc_get_nbobjs_inside_cpuset_by_type(topology, cpus, core_type(topology));
    kind->hardware_threads = hwloc_bitmap_weight(cpus);
  }
  for (unsigned i = 0; i < count; i++) {
    if (strcmp(facts[i].name, "CoreType") == 0) kind->type = facts[i].value;
    if (strcmp(facts[i].name, "FrequencyMaxMHz") == 0)
      kind->megahertz = (int)strtol(facts[i].value, NULL, 10);
  }
  hwloc_bitmap_free(cpus);
#else
  (void)topology, (void)index;
#endif
  return found;
}

// The places are every core's first hardware thread, then every core's second, and so on.
static hwloc_obj_t spread_thread(Topology *topology, int place) {
  hwloc_obj_type_t type = core_type(topology);
  for (unsigned sibling = 0;; sibling++)
    for (hwloc_obj_t core = NULL; (core = hwloc_get_next_obj_by_type(topology, type, core));) {
      if (hwloc_bitmap_weight(core->cpuset) <= (int)sibling || place-- > 0) continue;
      return hwloc_get_obj_inside_cpuset_by_type(topology, core->cpuset, HWLOC_OBJ_PU, sibling);
    }
}

hwloc_const_cpuset_t topology_place(Topology *topology, nq_bind bind, int place) {
  int places = topology_places(topology, bind);
  assert(places > 0); // hwloc always reports a hardware thread.
  place %= places;
  if (bind == NQ_BIND_THREADS) return spread_thread(topology, place)->cpuset;
  return hwloc_get_obj_by_type(topology, core_type(topology), (unsigned)place)->cpuset;
}

Cpu topology_cpu(Topology *topology, int place) {
  hwloc_const_cpuset_t cpu = topology_place(topology, NQ_BIND_THREADS, place);
  hwloc_obj_t core =
      hwloc_get_next_obj_covering_cpuset_by_type(topology, cpu, core_type(topology), NULL);
  return (Cpu){hwloc_bitmap_first(cpu), (int)core->logical_index};
}

bool topology_pin(Topology *topology, nq_bind bind, int place) {
  return hwloc_set_cpubind(topology, topology_place(topology, bind, place), HWLOC_CPUBIND_THREAD) ==
         0;
}

bool topology_unpin(Topology *topology) {
  hwloc_const_cpuset_t all = hwloc_topology_get_topology_cpuset(topology);
  return hwloc_set_cpubind(topology, all, HWLOC_CPUBIND_THREAD) == 0;
}
