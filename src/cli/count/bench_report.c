#include "cli/count/bench_report.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "cli/common/report.h"
#include "cli/count/topology_report.h"

static const char *const texts[] = {"cpu", "kernel", "compiler", "version", "workload"};
enum { TEXTS = sizeof texts / sizeof *texts };

static const char *text_of(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static bool has_whole_counts(const json_t *report) {
  const char *measures = text_of(report, "measures");
  return measures && strcmp(measures, WHOLE_COUNTS) == 0;
}

static int part_count(const json_t *report, const char *part) {
  return (int)number_of(json_object_get(report, "topology"), part);
}

void print_bench_heading(const json_t *report) {
  enum { LABEL_WIDTH = 10 };
  for (int i = 0; i < TEXTS; i++)
    print("%-*s%s\n", LABEL_WIDTH, texts[i], text_of(report, texts[i]));
  print_topology(json_object_get(report, "topology"), LABEL_WIDTH);
  if (has_whole_counts(report))
    print("measures  one whole count at each thread count\n\n"
          "threads    seconds  speed-up  efficiency    used\n");
  else
    print("score     measures throughput, in %s; -n N times whole counts\n\n"
          "threads      score  speed-up  efficiency  spread\n",
          text_of(report, "unit"));
  print_flush();
}

void print_bench_run(const json_t *report, const json_t *run) {
  bool whole = has_whole_counts(report);
  print("%7.0f %10.*f %9.2f %10.0f%%", number_of(run, "threads"), whole ? 4 : 0,
        number_of(run, whole ? "seconds" : "score"), number_of(run, "speed_up"),
        100 * number_of(run, "efficiency"));
  if (whole)
    print(" %7.0f\n", number_of(run, "threads_used"));
  else
    print(" %6.1f%%\n", 100 * number_of(run, "spread"));
  print_flush();
}

static void print_csv_text(const char *text) {
  print(",\"");
  for (; *text; text++) print(*text == '"' ? "\"%c" : "%c", *text);
  print("\"");
}

void print_bench_csv(const json_t *report) {
  static const char *const parts[] = {"packages", "numa_nodes", "cores", "hardware_threads"};
  const json_t *runs = json_object_get(report, "runs");
  bool whole = has_whole_counts(report);
  const char *measure = whole ? "seconds" : "score", *detail = whole ? "threads_used" : "spread";
  print("threads,%s,speed_up,efficiency,%s", measure, detail);
  for (int i = 0; i < TEXTS; i++) print(",%s", texts[i]);
  for (int i = 0; i < 4; i++) print(",%s", parts[i]);
  for (size_t row = 0; row < json_array_size(runs); row++) {
    const json_t *run = json_array_get(runs, row);
    print("\n%.0f,%.*f,%.3f,%.3f,%.*f", number_of(run, "threads"), whole ? 6 : 1,
          number_of(run, measure), number_of(run, "speed_up"), number_of(run, "efficiency"),
          whole ? 0 : 3, number_of(run, detail));
    for (int i = 0; i < TEXTS; i++) print_csv_text(text_of(report, texts[i]));
    for (int i = 0; i < 4; i++) print(",%d", part_count(report, parts[i]));
  }
  print("\n");
}

// ---- Comparing ----

static json_t *load_report(const char *path) {
  json_error_t error;
  json_t *report = json_load_file(path, 0, &error);
  if (!report && json_error_code(&error) == json_error_cannot_open_file)
    fail(EXIT_USAGE, "%s", error.text);
  if (!report)
    fail(EXIT_USAGE, "%s:%d: %s; expected what 'nq-count bench --json' prints", path, error.line,
         error.text);
  const json_t *runs = json_object_get(report, "runs");
  const char *missing = json_array_size(runs) ? NULL : "runs";
  for (int i = 0; i < TEXTS; i++)
    if (!text_of(report, texts[i])) missing = texts[i];
  for (size_t i = 0; i < json_array_size(runs); i++) {
    if (!(number_of(json_array_get(runs, i), "score") > 0)) missing = "score";
    if (!(number_of(json_array_get(runs, i), "threads") > 0)) missing = "threads";
  }
  if (missing)
    fail(EXIT_USAGE, "%s is no result of 'nq-count bench': it lacks \"%s\"", path, missing);
  return report;
}

// The best with that many threads, or with any if it is 0. NAN if there is none.
static double score_at(const json_t *report, double threads) {
  const json_t *runs = json_object_get(report, "runs");
  double best = NAN;
  for (size_t i = 0; i < json_array_size(runs); i++)
    if (threads == 0 || number_of(json_array_get(runs, i), "threads") == threads)
      best = fmax(best, number_of(json_array_get(runs, i), "score"));
  return best;
}

// The least thread count above this one in either; infinite after the last.
static double next_threads(json_t *const reports[2], double after) {
  double next = INFINITY;
  for (int side = 0; side < 2; side++) {
    const json_t *runs = json_object_get(reports[side], "runs");
    for (size_t i = 0; i < json_array_size(runs); i++)
      if (number_of(json_array_get(runs, i), "threads") > after)
        next = fmin(next, number_of(json_array_get(runs, i), "threads"));
  }
  return next;
}

static void print_scores(json_t *const reports[2], double threads) {
  const double scores[2] = {score_at(reports[0], threads), score_at(reports[1], threads)};
  for (int side = 0; side < 2; side++)
    if (isnan(scores[side]))
      print(" %10s", "-");
    else
      print(" %10.0f", scores[side]);
  if (!isnan(scores[0] + scores[1])) print(" %7.2f", scores[1] / scores[0]);
  print("\n");
}

// A file's text must not drive the terminal.
static void print_plain(const char *before, const char *text) {
  print("%s", before);
  for (; *text; text++) print("%c", (unsigned char)*text < ' ' ? '?' : *text);
}

void compare_bench_files(const char *one, const char *other) {
  static const char *const must_match[] = {"version", "workload"};
  json_t *const reports[2] = {load_report(one), load_report(other)};
  for (int i = 0; i < 2; i++) {
    const char *a = text_of(reports[0], must_match[i]), *b = text_of(reports[1], must_match[i]);
    if (strcmp(a, b) != 0)
      note("warning: the %ss differ, '%s' and '%s', so the ratios are not of the machines alone",
           must_match[i], a, b);
  }
  if (has_whole_counts(reports[0]) != has_whole_counts(reports[1]))
    note("warning: one file has whole counts and the other throughput, so the ratios are not of "
         "the machines alone");
  for (int side = 0; side < 2; side++) {
    print_plain(side ? "B  " : "A  ", side ? other : one);
    for (int i = 0; i < TEXTS; i++) print_plain(i ? ", " : ": ", text_of(reports[side], texts[i]));
    print("\n");
  }
  print("\nthreads          A          B   B / A\n");
  for (double threads = 0; isfinite(threads = next_threads(reports, threads));) {
    print("%7.0f", threads);
    print_scores(reports, threads);
  }
  print("   best");
  print_scores(reports, 0);
  json_decref(reports[0]);
  json_decref(reports[1]);
}
