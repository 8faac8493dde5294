// The result of `nq-count bench` is a JSON object. These show it as text and as CSV.
#ifndef NQ_CLI_COUNT_BENCH_REPORT_H
#define NQ_CLI_COUNT_BENCH_REPORT_H

#include <jansson.h>
#include <stdbool.h>

// What a report "measures".
#define THROUGHPUT "throughput"
#define WHOLE_COUNTS "whole counts"
#define STRESS "stress"

// Its "verdict".
#define PASSED "passed"
#define FAILED "failed"
#define INCOMPLETE "incomplete"

#define SCORE_UNIT "million solutions a second"

// The keys of the texts that describe the machine and the build, which every release has saved.
enum { BENCH_TEXTS = 5 };
extern const char *const bench_texts[BENCH_TEXTS];

static inline double number_of(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

static inline const char *text_of(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

bool measures(const json_t *report, const char *kind);

// The text comes in three parts, so that each line shows as soon as it is known.
void print_bench_heading(const json_t *report);
void print_bench_run(const json_t *report, const json_t *run);
void print_bench_ending(const json_t *report);

// The verdict is no row of the table, so it goes to standard error.
void print_bench_csv(const json_t *report);

#endif
