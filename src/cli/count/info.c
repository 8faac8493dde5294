// nq-count info: the machine as the runner sees it.
#include "cli/count/commands.h"
#include "cli/count/topology_report.h"
#include "machine/cpus.h"

enum { LABEL_WIDTH = 17 };

static void print_processor(void) {
  Topology *topology = required_topology();
  const char *model = topology_summary(topology).model;
  print("processor        %s\n", model ? model : "unknown");
  json_t *parts = topology_json(topology);
  print_topology(parts, LABEL_WIDTH);
  json_decref(parts);
  topology_free(topology);
}

static const char *default_reason(const CpuLimits *limits) {
  int wanted = limits->requested ? limits->requested : cpus_usable(limits);
  if (cpus_default_threads(limits) < wanted) return "OMP_THREAD_LIMIT";
  return limits->requested ? "OMP_NUM_THREADS" : "the usable CPUs";
}

static void print_cpus(void) {
  CpuLimits limits = cpu_limits();
  print("usable CPUs      %d (affinity allows %d; ", cpus_usable(&limits), limits.affinity);
  if (limits.quota)
    print("the cgroup quota allows %d)\n", limits.quota);
  else
    print("no cgroup quota)\n");
  print("default threads  %d (from %s)\n", cpus_default_threads(&limits), default_reason(&limits));
  print("placement        %s\n", openmp_places_threads()
                                     ? "by OpenMP, as OMP_PROC_BIND or OMP_PLACES is set"
                                     : "by the system, unless --bind is given");
}

static void print_memory(void) {
  MemorySupply supply = {.limits = memory_limits()};
  const MemoryLimits *limits = &supply.limits;
  CpuLimits cpus = cpu_limits();
  print("memory           the machine has %zu MiB; ", limits->machine / MEBIBYTE);
  if (limits->cgroup)
    print("the cgroup allows %zu MiB", limits->cgroup / MEBIBYTE);
  else
    print("no cgroup limit");
  if (limits->address_space) print("; ulimit -v leaves %zu MiB", limits->address_space / MEBIBYTE);
  if (limits->data) print("; ulimit -d leaves %zu MiB", limits->data / MEBIBYTE);
  print("\ndefault memory   %zu MiB (%d%% of what is usable)\n",
        memory_allowed(&supply, cpus_default_threads(&cpus)) / MEBIBYTE, DEFAULT_MEMORY_PERCENT);
}

void print_kernels(void) {
  for (int i = 0; i < KERNEL_COUNT; i++)
    if (kernel_runs_here(kernel_at(i))) print(" %s", kernel_at(i)->name);
  print("\n");
}

static ExitCode info(Arguments *arguments) {
  parse_arguments(arguments, NULL);
  print_processor();
  print_cpus();
  print_memory();
  print("kernels         ");
  print_kernels();
  print("kernel chosen    %s\n", kernel_fastest()->name);
  print("build            version %s, %s, OpenMP %d\n", NQ_VERSION, COMPILER, _OPENMP);
  return EXIT_DONE;
}

const Command info_command = {
    .name = "info",
    .summary = "Show the topology, the usable CPUs and memory, the kernels and the build",
    .details = "The topology is the part of the machine that this process may run on.",
    .examples = "nq-count info\n",
    .run = info,
};
