// The result of `nq-count bench` is a JSON object. These show it in its other forms.
#ifndef NQ_CLI_COUNT_BENCH_REPORT_H
#define NQ_CLI_COUNT_BENCH_REPORT_H

#include <jansson.h>

// What a report "measures".
#define THROUGHPUT "throughput"
#define WHOLE_COUNTS "whole counts"

static inline double number_of(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

void print_bench_heading(const json_t *report);
void print_bench_run(const json_t *report, const json_t *run);
void print_bench_csv(const json_t *report);

// Ends the program if either file is not a saved result.
void compare_bench_files(const char *one, const char *other);

#endif
