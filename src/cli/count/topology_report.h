// The machine's topology, as `info` and `bench` both show it.
#ifndef NQ_CLI_COUNT_TOPOLOGY_REPORT_H
#define NQ_CLI_COUNT_TOPOLOGY_REPORT_H

#include <jansson.h>

#include "machine/topology.h"

// Ends the program if hwloc fails.
Topology *required_topology(void);
// It has "core_kinds" only if there are several.
json_t *topology_json(Topology *topology);
// A line for the whole, and one for each kind of core, with labels of this width.
void print_topology(const json_t *topology, int width);

#endif
