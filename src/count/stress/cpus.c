#include "count/stress/cpus.h"

#include <stdlib.h>
#include <sys/param.h>

nq_status tested_cpus_init(TestedCpus *cpus, int threads) {
  *cpus = (TestedCpus){.topology = topology_load()};
  if (!cpus->topology) return NQ_ERROR_SYSTEM;
  int count = topology_places(cpus->topology, NQ_BIND_THREADS);
  cpus->at = calloc((size_t)count, sizeof *cpus->at);
  if (!cpus->at) return NQ_ERROR_MEMORY;
  cpus->count = count;
  cpus->loaded = MIN(MAX(threads, 2), count);
  bool has_one_core = topology_places(cpus->topology, NQ_BIND_CORES) == 1;
  for (int place = 0; place < count; place++) {
    Cpu cpu = topology_cpu(cpus->topology, place);
    cpus->at[place] = (TestedCpu){cpu.number, .witness = has_one_core ? place : cpu.core};
  }
  return NQ_OK;
}

void tested_cpus_release(TestedCpus *cpus) {
  topology_free(cpus->topology);
  free(cpus->at);
}

int place_of_cpu(const TestedCpus *cpus, int number) {
  for (int place = 0; place < cpus->loaded; place++)
    if (cpus->at[place].number == number) return place;
  return -1;
}
