// The CPUs of a stress test, and what has been checked on each.
#ifndef NQ_COUNT_STRESS_CPUS_H
#define NQ_COUNT_STRESS_CPUS_H

#include "machine/topology.h"

typedef struct {
  int number; // as the system numbers them
  // The hardware threads of a core can share a fault, so they are one witness: agreement between
  // them proves little. Only on a machine of one core is each of them a witness of its own.
  int witness;
  uint64_t units_checked;
} TestedCpu;

typedef struct {
  Topology *topology;
  TestedCpu *at; // all that the process may use, by their places in the topology
  int count;
  int loaded; // the first so many of them are the ones under test
} TestedCpus;

// Two are loaded where there are two, even by one thread, which then takes turns on them.
nq_status tested_cpus_init(TestedCpus *cpus, int threads);
void tested_cpus_release(TestedCpus *cpus);

// The place of a loaded CPU, or -1 if that number is not one of them.
int place_of_cpu(const TestedCpus *cpus, int number);

#endif
