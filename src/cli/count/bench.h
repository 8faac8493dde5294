// What the three kinds of benchmark share. Each builds its report as a JSON object, which
// bench_report.h can show in the other forms.
#ifndef NQ_CLI_COUNT_BENCH_H
#define NQ_CLI_COUNT_BENCH_H

#include "cli/count/answer.h"

enum { MAX_RUNS = 64, MAX_REPEATS = 1000 };

typedef struct {
  int at[MAX_RUNS], count;
} ThreadCounts;

// Zeros are the defaults.
typedef struct {
  ThreadCounts threads;
  double seconds;
  int n, repeats; // for whole counts
  const Engine *engine;
  bool stress, json, csv, compare;
  SessionOptions session;
} BenchSettings;

static inline bool prints_text(const BenchSettings *settings) {
  return !settings->json && !settings->csv;
}

typedef struct {
  const BenchSettings *settings;
  Session session;
  Topology *topology;
  json_t *report; // null until it is begun
  Findings findings;
} Bench;

// Each kind begins the report, and fills in that and the findings as far as it comes.
nq_status measure_scores(Bench *bench);
nq_status time_counts(Bench *bench);
nq_status stress_machine(Bench *bench);

// Describes the machine and the workload. `kind` is what the report "measures".
void begin_report(Bench *bench, const char *kind, int n, Choice choice);

// Moves the fields of one object to another. Null means that memory ran out.
static inline void add_fields(json_t *object, json_t *fields) {
  if (json_object_update(object, allocated(fields)) != 0) fail(EXIT_SYSTEM, "out of memory");
  json_decref(fields);
}

#endif
