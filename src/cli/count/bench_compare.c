#include "cli/count/bench_compare.h"

#include <math.h>
#include <string.h>

#include "cli/common/report.h"
#include "cli/count/bench_report.h"

static json_t *load_report(const char *path) {
  json_error_t error;
  json_t *report = json_load_file(path, 0, &error);
  if (!report && json_error_code(&error) == json_error_cannot_open_file)
    fail(EXIT_USAGE, "%s", error.text);
  if (!report)
    fail(EXIT_USAGE, "%s:%d: %s; expected what 'nq-count bench --json' prints", path, error.line,
         error.text);
  if (measures(report, STRESS))
    fail(EXIT_USAGE, "%s is from --stress, which gives no score to compare", path);
  if (number_of(report, "wrong") > 0)
    note("warning: the run in %s failed, with a wrong result", path);
  const json_t *runs = json_object_get(report, "runs");
  const char *missing = json_array_size(runs) ? NULL : "runs";
  for (int i = 0; i < BENCH_TEXTS; i++)
    if (!text_of(report, bench_texts[i])) missing = bench_texts[i];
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
  if (measures(reports[0], WHOLE_COUNTS) != measures(reports[1], WHOLE_COUNTS))
    note("warning: one file has whole counts and the other throughput, so the ratios are not of "
         "the machines alone");
  for (int side = 0; side < 2; side++) {
    print_plain(side ? "B  " : "A  ", side ? other : one);
    for (int i = 0; i < BENCH_TEXTS; i++)
      print_plain(i ? ", " : ": ", text_of(reports[side], bench_texts[i]));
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
