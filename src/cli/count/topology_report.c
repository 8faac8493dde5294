#include "cli/count/topology_report.h"

#include "cli/count/answer.h"

Topology *required_topology(void) {
  Topology *topology = topology_load();
  if (!topology) fail(EXIT_SYSTEM, "hwloc cannot read this machine's topology");
  return topology;
}

json_t *topology_json(Topology *topology) {
  json_t *kinds = allocated(json_array());
  CoreKind kind;
  for (int i = 0; topology_core_kind(topology, i, &kind); i++)
    append_json(kinds, json_pack("{si si ss* so*}", "cores", kind.cores, "hardware_threads",
                                 kind.hardware_threads, "type", kind.type, "megahertz",
                                 kind.megahertz ? json_integer(kind.megahertz) : NULL));
  TopologySummary all = topology_summary(topology);
  json_t *object =
      json_pack("{si si si si sO*}", "packages", all.packages, "numa_nodes", all.numa_nodes,
                "cores", all.cores, "hardware_threads", all.hardware_threads, "core_kinds",
                json_array_size(kinds) > 1 ? kinds : NULL);
  json_decref(kinds);
  return allocated(object);
}

static void print_number_of(const json_t *object, const char *key, const char *noun,
                            const char *after) {
  long long count = json_integer_value(json_object_get(object, key));
  print("%lld %s%s%s", count, noun, plural(count), after);
}

static void print_cores(const json_t *object) {
  print_number_of(object, "cores", "core", ", ");
  print_number_of(object, "hardware_threads", "hardware thread", "");
}

void print_topology(const json_t *topology, int width) {
  print("%-*s", width, "topology");
  print_number_of(topology, "packages", "package", ", ");
  print_number_of(topology, "numa_nodes", "NUMA node", ", ");
  print_cores(topology);
  const json_t *kinds = json_object_get(topology, "core_kinds");
  for (size_t i = 0; i < json_array_size(kinds); i++) {
    const json_t *kind = json_array_get(kinds, i), *type = json_object_get(kind, "type"),
                 *clock = json_object_get(kind, "megahertz");
    print("\n%-*s", width, "core kind");
    print_cores(kind);
    if (type) print(", %s", json_string_value(type));
    if (clock) print(", up to %lld MHz", (long long)json_integer_value(clock));
  }
  print("\n");
}
