// Cgroup limits from made-up trees, and placement on synthetic hwloc topologies.
#include "support/check.h"

#include <ftw.h>
#include <hwloc.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "machine/cgroup.h"
#include "machine/cpus.h"
#include "machine/topology.h"

typedef struct {
  const char *path, *text;
} File;

static void write_file(const char *root, File file) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", root, file.path);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
  FILE *stream = fopen(path, "w");
  assert_non_null(stream);
  fputs(file.text, stream);
  fclose(stream);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
  (void)about, (void)kind, (void)walk;
  return remove(path);
}

typedef struct {
  int quota;
  size_t memory;
} Found;

static Found limits_of(const char *membership, const File *files) {
  char root[] = "/tmp/nq-cgroup-XXXXXX", path[PATH_MAX];
  assert_non_null(mkdtemp(root));
  write_file(root, (File){"membership", membership});
  for (; files->path; files++) write_file(root, *files);
  snprintf(path, sizeof path, "%s/membership", root);
  Found found = {cgroup_cpu_quota((Cgroups){path, root}),
                 cgroup_memory_limit((Cgroups){path, root})};
  nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return found;
}

TEST(quotas_are_read_from_both_cgroup_versions) {
  static const struct {
    const char *membership;
    File files[5];
    int quota;
  } cases[] = {
      {"0::/a/b\n", {{"a/b/cpu.max", "200000 100000\n"}}, 2},
      {"0::/a/b\n", {{"a/b/cpu.max", "250000 100000\n"}}, 3},
      {"0::/a/b\n", {{"a/b/cpu.max", "1000 100000\n"}}, 1},
      {"0::/a/b\n", {{"a/b/cpu.max", "max 100000\n"}}, 0},
      {"0::/a/b\n", {{"a/b/cpu.max", "800000 100000\n"}, {"a/cpu.max", "400000 100000\n"}}, 4},
      {"0::/outside/the/container\n", {{"cpu.max", "300000 100000\n"}}, 3},
      {"0::/\n", {{"cpu.max", "300000 0\n"}}, 0},
      {"3:cpuset:/\n2:cpu,cpuacct:/a\n",
       {{"cpu/a/cpu.cfs_quota_us", "150000\n"}, {"cpu/a/cpu.cfs_period_us", "50000\n"}},
       3},
      {"2:cpu:/docker/abc/job\n",
       {{"cpu/cpu.cfs_quota_us", "400\n"},
        {"cpu/cpu.cfs_period_us", "100\n"},
        {"cpu/job/cpu.cfs_quota_us", "100\n"},
        {"cpu/job/cpu.cfs_period_us", "100\n"}},
       1},
      {"0::/a/job\n", {{"a/job/cpu.max", "400 100\n"}, {"job/cpu.max", "100 100\n"}}, 4},
      {"2:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "50000\n"}}, 0},
      {"3:cpuset:/\n", {{"cpu/cpu.cfs_quota_us", "9\n"}, {"cpu/cpu.cfs_period_us", "9\n"}}, 0},
      {"nonsense\n", {{0}}, 0},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_int_equal(limits_of(cases[i].membership, cases[i].files).quota, cases[i].quota);
  assert_int_equal(cgroup_cpu_quota((Cgroups){"/nonexistent", "/nonexistent"}), 0);
}

TEST(so_are_memory_limits) {
  static const struct {
    const char *membership;
    File files[3];
    size_t memory;
  } cases[] = {
      {"0::/a/b\n", {{"a/b/memory.max", "8589934592\n"}}, (size_t)8 << 30},
      {"0::/a/b\n", {{"a/b/memory.max", "max\n"}}, 0},
      {"0::/a/b\n", {{"a/b/memory.max", "max\n"}, {"a/memory.max", "4096\n"}}, 4096},
      {"0::/a/b\n", {{"a/b/memory.max", "4096\n"}, {"a/memory.max", "8192\n"}}, 4096},
      {"0::/outside/the/container\n", {{"memory.max", "8192\n"}}, 8192},
      {"2:cpu:/b\n4:memory:/a\n0::/\n", {{"memory/a/memory.limit_in_bytes", "8192\n"}}, 8192},
      {"4:memory:/docker/abc/job\n", {{"memory/job/memory.limit_in_bytes", "4096\n"}}, 4096},
      {"0::/a\n", {{"a/memory.max", "8192\n"}, {"a/memory.high", "4096\n"}}, 4096},
      {"0::/a\n", {{"a/memory.max", "8192\n"}, {"a/memory.high", "max\n"}}, 8192},
      {"4:memory:/hidden\n",
       {{"memory/memory.stat", "cache 7\nhierarchical_memory_limit 8192\n"}},
       8192},
      {"4:memory:/\n", {{"memory/memory.limit_in_bytes", "9223372036854771712\n"}}, 0},
      {"2:cpu:/a\n", {{"memory/a/memory.limit_in_bytes", "8192\n"}}, 0},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_int_equal(limits_of(cases[i].membership, cases[i].files).memory, cases[i].memory);
}

TEST(the_default_follows_the_tightest_limit_unless_threads_are_requested) {
  static const struct {
    CpuLimits limits;
    int threads;
  } cases[] = {
      {{.affinity = 8}, 8},
      {{.affinity = 8, .quota = 3}, 3},
      {{.affinity = 2, .quota = 3}, 2},
      {{.affinity = 8, .quota = 3, .requested = 20}, 20},
      {{.affinity = 8, .requested = 20, .thread_limit = 5}, 5},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_int_equal(cpus_default_threads(&cases[i].limits), cases[i].threads);
}

static Topology *synthetic(const char *description) {
  setenv("HWLOC_SYNTHETIC", description, 1);
  Topology *topology = topology_load();
  unsetenv("HWLOC_SYNTHETIC");
  assert_non_null(topology);
  return topology;
}

static void assert_places(Topology *topology, nq_bind bind, const char *expected) {
  char places[256] = "", *end = places;
  for (int place = 0; place <= topology_places(topology, bind); place++) { // and one that wraps
    if (place) *end++ = ' ';
    end += hwloc_bitmap_list_snprintf(end, 16, topology_place(topology, bind, place));
  }
  assert_string_equal(places, expected);
}

TEST(threads_spread_over_cores_before_sharing_one) {
  Topology *topology = synthetic("package:2 core:2 pu:2");
  TopologySummary summary = topology_summary(topology);
  assert_int_equal(summary.packages, 2);
  assert_int_equal(summary.cores, 4);
  assert_int_equal(summary.hardware_threads, 8);
  assert_places(topology, NQ_BIND_CORES, "0-1 2-3 4-5 6-7 0-1");
  assert_places(topology, NQ_BIND_THREADS, "0 2 4 6 1 3 5 7 0");
  assert_int_equal(topology_cpu(topology, 5).number, 3);
  assert_int_equal(topology_cpu(topology, 5).core, 1);
  topology_free(topology);
}

TEST(cores_may_differ_in_their_threads) {
  Topology *topology = synthetic("core:3 pu:2");
  hwloc_bitmap_t allowed = hwloc_bitmap_alloc();
  hwloc_bitmap_list_sscanf(allowed, "1-3");
  assert_int_equal(hwloc_topology_restrict(topology, allowed, 0), 0);
  assert_places(topology, NQ_BIND_CORES, "1 2-3 1");
  assert_places(topology, NQ_BIND_THREADS, "1 2 3 1");
  hwloc_bitmap_free(allowed);
  topology_free(topology);
}

TEST(a_topology_may_have_no_cores) {
  Topology *topology = synthetic("package:1 pu:3");
  assert_places(topology, NQ_BIND_CORES, "0 1 2 0");
  assert_places(topology, NQ_BIND_THREADS, "0 1 2 0");
  assert_int_equal(topology_cpu(topology, 2).core, 2);
  topology_free(topology);
}

static int moves;

// Takes the place of the C library's, for hwloc too.
__attribute__((visibility("default"))) int sched_setaffinity(pid_t pid, size_t cpusetsize,
                                                             const cpu_set_t *cpuset) {
  moves++;
  return (int)syscall(SYS_sched_setaffinity, pid, cpusetsize, cpuset);
}

TEST(loading_leaves_the_calling_thread_where_it_is) {
  if (HWLOC_API_VERSION < 0x20500) skip();
  openmp_places_threads(); // LLVM's runtime moves the thread when it starts
  moves = 0;
  Topology *topology = topology_load();
  assert_int_equal(moves, 0);
  assert_true(topology_unpin(topology));
  assert_int_equal(moves, 1);
  topology_free(topology);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(quotas_are_read_from_both_cgroup_versions),
      cmocka_unit_test(so_are_memory_limits),
      cmocka_unit_test(loading_leaves_the_calling_thread_where_it_is),
      cmocka_unit_test(the_default_follows_the_tightest_limit_unless_threads_are_requested),
      cmocka_unit_test(threads_spread_over_cores_before_sharing_one),
      cmocka_unit_test(cores_may_differ_in_their_threads),
      cmocka_unit_test(a_topology_may_have_no_cores),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
