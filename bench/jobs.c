// The jobs beyond a total, on one thread, through the public interface where it has them.
#include <math.h>
#include <stdlib.h>

#include "cases.h"

static nq_options one_thread(void) {
  nq_options options = nq_default_options();
  options.threads = 1;
  return options;
}

// The library has checked that every row sums to the total.
void time_by_square(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  nq_options options = one_thread();
  static nq_uint128 counts[NQ_MAX_SIZE * NQ_MAX_SIZE];
  while (timing_continues(timing)) {
    bool counted = nq_count_by_square(setting->n, &options, counts) == NQ_OK;
    uint128 total = 0;
    for (int column = 0; column < setting->n; column++) total += counts[column].low;
    timing_check(timing, counted && is_published_total(setting->n, total));
  }
}

void time_approximation(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  nq_options options = one_thread();
  nq_approximation result = {0};
  uint128 known = 0;
  published_count(NQ_SEQUENCE_TOTAL, setting->n, &known);
  while (timing_continues(timing)) {
    nq_status status = nq_approximate(setting->n, &options, 0, (uint64_t)setting->amount, &result);
    double error = fabs(pow(10, result.log10) / (double)known - 1);
    timing_check(timing, status == NQ_OK && error < 6 * result.relative_error);
  }
  timing_label(timing, "error %.2f%%", 100 * result.relative_error);
}

// The library has checked its answer.
void time_solve(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  nq_options options = one_thread();
  options.placed = &(nq_square){7, 11};
  options.placed_count = 1;
  int *columns = malloc((size_t)setting->n * sizeof *columns);
  while (timing_continues(timing))
    timing_check(timing,
                 columns && nq_solve(setting->n, &options, columns) == NQ_OK && columns[7] == 11);
  free(columns);
}

static bool count_one(const int *columns, int n, void *count) {
  (void)columns, (void)n;
  return ++*(uint64_t *)count;
}

void time_sample(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  nq_options options = one_thread();
  while (timing_continues(timing)) {
    uint64_t wanted = (uint64_t)setting->amount, count = 0;
    timing_check(timing, nq_sample(setting->n, &options, wanted, count_one, &count) == NQ_OK &&
                             count == wanted);
  }
  timing_report_items(timing, setting->amount);
}

void time_listing(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  uint64_t count = 0;
  while (timing_continues(timing)) {
    count = 0;
    timing_check(timing, nq_each_solution(setting->n, NULL, count_one, &count) == NQ_OK &&
                             is_published_total(setting->n, count));
  }
  timing_report_items(timing, (double)count);
}

// A solution of a large board, with its last rows to be filled again.
void time_completion(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  nq_options options = one_thread();
  int *columns = malloc((size_t)setting->n * sizeof *columns);
  nq_square *placed = malloc((size_t)setting->n * sizeof *placed);
  bool ready = columns && placed && nq_solve(setting->n, &options, columns) == NQ_OK;
  for (int row = 0; ready && row < setting->n - setting->amount; row++)
    placed[options.placed_count++] = (nq_square){row, columns[row]};
  options.placed = placed;
  nq_uint128 count = {0};
  while (timing_continues(timing))
    timing_check(timing, ready && nq_count(setting->n, &options, &count) == NQ_OK && count.low);
  free(columns);
  free(placed);
}

// This is a whole call with the default options, on a board with the first few of three queens.
void time_small_call(Timing *timing, const void *argument) {
  static const nq_square queens[] = {{0, 0}, {1, 2}, {2, 4}};
  const Setting *setting = argument;
  nq_options options = {.placed = queens, .placed_count = (size_t)setting->amount};
  uint64_t listed = 0;
  nq_each_solution(setting->n, &options, count_one, &listed);
  nq_uint128 count;
  while (timing_continues(timing))
    timing_check(timing, nq_count(setting->n, setting->amount ? &options : NULL, &count) == NQ_OK &&
                             count.low == listed);
}
