#include "cli/count/bench_report.h"

#include <stdio.h>
#include <string.h>

#include "cli/common/report.h"
#include "cli/count/topology_report.h"
#include "machine/memory.h"

const char *const bench_texts[] = {"cpu", "kernel", "compiler", "version", "workload"};

bool measures(const json_t *report, const char *kind) {
  const char *measured = text_of(report, "measures");
  return measured && strcmp(measured, kind) == 0;
}

static long long whole_number_of(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

typedef struct {
  char text[128];
} VerdictLine;

static VerdictLine verdict_line(const json_t *report) {
  char culprit[32] = "";
  if (json_object_get(report, "wrong_cpu"))
    snprintf(culprit, sizeof culprit, "; CPU %lld is at fault",
             whole_number_of(report, "wrong_cpu"));
  long long checked = whole_number_of(report, "checked");
  VerdictLine line;
  snprintf(line.text, sizeof line.text, "%s: %lld result%s checked, %lld wrong%s",
           text_of(report, "verdict"), checked, plural(checked), whole_number_of(report, "wrong"),
           culprit);
  return line;
}

// ---- Text ----

enum { LABEL_WIDTH = 10 };

void print_bench_heading(const json_t *report) {
  for (int i = 0; i < BENCH_TEXTS; i++)
    print("%-*s%s\n", LABEL_WIDTH, bench_texts[i], text_of(report, bench_texts[i]));
  print_topology(json_object_get(report, "topology"), LABEL_WIDTH);
  if (measures(report, STRESS))
    print("measures  whether random units come out the same when they are counted twice\n\n");
  else if (measures(report, WHOLE_COUNTS))
    print("measures  the median time of whole counts at each thread count\n\n"
          "threads    seconds  speed-up  efficiency    used  spread  counts\n");
  else
    print("score     measures throughput, in " SCORE_UNIT "; -n N times whole counts\n\n"
          "threads      score  speed-up  efficiency  spread\n");
  print_flush();
}

void print_bench_run(const json_t *report, const json_t *run) {
  bool whole = measures(report, WHOLE_COUNTS);
  print("%7.0f %10.*f %9.2f %10.0f%%", number_of(run, "threads"), whole ? 4 : 0,
        number_of(run, whole ? "seconds" : "score"), number_of(run, "speed_up"),
        100 * number_of(run, "efficiency"));
  if (whole) print(" %7.0f", number_of(run, "threads_used"));
  if (number_of(run, "repeats") > 1)
    print(" %6.1f%%", 100 * number_of(run, "spread"));
  else
    print(" %7s", "-");
  if (whole) print(" %7.0f", number_of(run, "repeats"));
  print("%s\n", json_is_true(json_object_get(run, "stopped")) ? "  (stopped)" : "");
  print_flush();
}

typedef struct {
  const json_t *least, *most;
} Extremes;

// Of a list of CPUs, by one of their numbers.
static Extremes extremes_of(const json_t *cpus, const char *key) {
  Extremes found = {json_array_get(cpus, 0), json_array_get(cpus, 0)};
  for (size_t i = 1; i < json_array_size(cpus); i++) {
    const json_t *cpu = json_array_get(cpus, i);
    if (number_of(cpu, key) < number_of(found.least, key)) found.least = cpu;
    if (number_of(cpu, key) > number_of(found.most, key)) found.most = cpu;
  }
  return found;
}

static void print_slowest_and_fastest(const json_t *runs) {
  for (size_t i = 0; i < json_array_size(runs); i++) {
    const json_t *run = json_array_get(runs, i), *cpus = json_object_get(run, "cpus");
    if (json_array_size(cpus) < 2) continue;
    Extremes scores = extremes_of(cpus, "score");
    print(
        "cpus      with %lld threads, slowest CPU %lld scores %.0f, fastest CPU %lld scores %.0f\n",
        whole_number_of(run, "threads"), whole_number_of(scores.least, "cpu"),
        number_of(scores.least, "score"), whole_number_of(scores.most, "cpu"),
        number_of(scores.most, "score"));
  }
}

static void print_stress(const json_t *report) {
  const json_t *cpus = json_object_get(report, "cpus");
  long long threads = whole_number_of(report, "threads"), count = (long long)json_array_size(cpus);
  print("load      %lld thread%s on %lld CPU%s, for %s\n", threads, plural(threads), count,
        plural(count), duration(number_of(report, "seconds")).text);
  print("memory    %lld MiB at the peak\n",
        whole_number_of(report, "peak_memory_bytes") / MEBIBYTE);
  print("units     %lld checked, ", whole_number_of(report, "units_checked"));
  if (count == 1)
    print("all on one CPU, so a fault that always repeats may not show\n");
  else
    print("and at least %lld on each CPU\n",
          whole_number_of(extremes_of(cpus, "units_checked").least, "units_checked"));
}

void print_bench_ending(const json_t *report) {
  if (measures(report, STRESS)) {
    print_stress(report);
  } else {
    print("\n");
    print_slowest_and_fastest(json_object_get(report, "runs"));
  }
  print("verdict   %s\n", verdict_line(report).text);
}

// ---- CSV ----

// A column has the name of its field, which is the run's, the report's or the topology's.
typedef struct {
  const char *name;
  int decimals;
} Column;

// Scripts may go by position, so each list keeps the order that a release gave it.
#define MACHINE_COLUMNS                                                                            \
  {"cpu", 0}, {"kernel", 0}, {"compiler", 0}, {"version", 0}, {"workload", 0}, {"packages", 0},    \
      {"numa_nodes", 0}, {"cores", 0}, {                                                           \
    "hardware_threads", 0                                                                          \
  }
#define LAST_COLUMNS                                                                               \
  {"host", 0}, {"date", 0}, { 0 }

// clang-format off
static const Column score_columns[] = {
    {"threads", 0}, {"score", 1}, {"speed_up", 3}, {"efficiency", 3}, {"spread", 3},
    MACHINE_COLUMNS, LAST_COLUMNS};
static const Column count_columns[] = {
    {"threads", 0}, {"seconds", 6}, {"speed_up", 3}, {"efficiency", 3}, {"threads_used", 0},
    MACHINE_COLUMNS, {"spread", 3}, {"repeats", 0}, LAST_COLUMNS};
static const Column stress_columns[] = {
    {"threads", 0}, {"seconds", 1}, {"verdict", 0}, {"units_checked", 0}, {"wrong", 0},
    {"wrong_cpu", 0}, {"peak_memory_bytes", 0}, MACHINE_COLUMNS, LAST_COLUMNS};
// clang-format on

// A field that is missing leaves the cell empty.
static void print_cell(const json_t *report, const json_t *run, Column column) {
  const json_t *value = json_object_get(run, column.name);
  if (!value) value = json_object_get(report, column.name);
  if (!value) value = json_object_get(json_object_get(report, "topology"), column.name);
  if (json_is_number(value)) print("%.*f", column.decimals, json_number_value(value));
  if (!json_is_string(value)) return;
  print("\"");
  for (const char *text = json_string_value(value); *text; text++)
    print(*text == '"' ? "\"%c" : "%c", *text);
  print("\"");
}

static void print_row(const json_t *report, const json_t *run, const Column *columns) {
  for (const Column *column = columns; column->name; column++) {
    print_cell(report, run, *column);
    print("%c", column[1].name ? ',' : '\n');
  }
}

void print_bench_csv(const json_t *report) {
  const Column *columns = measures(report, STRESS)         ? stress_columns
                          : measures(report, WHOLE_COUNTS) ? count_columns
                                                           : score_columns;
  for (const Column *column = columns; column->name; column++)
    print("%s%c", column->name, column[1].name ? ',' : '\n');
  if (measures(report, STRESS)) print_row(report, NULL, columns);
  const json_t *runs = json_object_get(report, "runs");
  for (size_t i = 0; i < json_array_size(runs); i++)
    print_row(report, json_array_get(runs, i), columns);
  print_flush();
  note("%s", verdict_line(report).text);
}
