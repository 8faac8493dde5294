// nq-count bench --stress.
#include <inttypes.h>
#include <malloc.h>

#include "cli/count/bench.h"
#include "cli/count/bench_report.h"

#define DEFAULT_SECONDS 3600.0

static void begin_stress_report(void *data, const Stress *stress) {
  Bench *bench = data;
  session_clear(&bench->session);
  begin_report(bench, STRESS, stress->n, plan_named(stress->plan));
}

static void tell_progress(void *data, const Stress *stress) {
  const Bench *bench = data;
  uint64_t units = units_checked(stress);
  context_note(&bench->session.context, "after %s: %" PRIu64 " unit%s checked, none wrong",
               duration(stress->seconds).text, units, plural((long long)units));
}

static json_t *loaded_cpus(const TestedCpus *cpus) {
  json_t *list = allocated(json_array());
  for (const TestedCpu *cpu = cpus->at; cpu < cpus->at + cpus->loaded; cpu++)
    append_json(list, json_pack("{si sI}", "cpu", cpu->number, "units_checked",
                                (json_int_t)cpu->units_checked));
  return list;
}

// Once glibc has seen a large buffer freed, as after the warm-up, it keeps later ones of that size
// in its heap. Each that then grows leaves a hole there, and the holes would take the test past
// --memory. Setting the threshold, even to its usual value, stops glibc from raising it.
static void return_freed_buffers_to_system(void) {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

nq_status stress_machine(Bench *bench) {
  const BenchSettings *settings = bench->settings;
  Context *context = &bench->session.context;
  context->machine.threads = settings->threads.at[0];
  double seconds = settings->seconds > 0 ? settings->seconds : DEFAULT_SECONDS;
  return_freed_buffers_to_system();
  Stress stress;
  nq_status status =
      ask_stress(context, (Stressing){seconds, begin_stress_report, tell_progress, bench}, &stress);
  bench->findings = stress.findings;
  // A test that ends in its warm-up reports on that.
  if (stress.n && !bench->report) begin_stress_report(bench, &stress);
  if (stress.n)
    add_fields(bench->report,
               json_pack("{si sf sI sI so}", "threads", stress.threads, "seconds", stress.seconds,
                         "units_checked", (json_int_t)units_checked(&stress), "peak_memory_bytes",
                         (json_int_t)memory_peak(), "cpus", loaded_cpus(&stress.cpus)));
  tested_cpus_release(&stress.cpus);
  return status;
}
