// One function for each question. The programs and the public nq_* functions all call these, and
// only translate: what is checked, chosen and run, and how a failure is worded, is decided here.
//
// Each checks its arguments, and leaves in the context what ran, or the cause of its failure.
#ifndef NQ_API_QUESTIONS_H
#define NQ_API_QUESTIONS_H

#include <stdio.h>

#include "boardfile/options.h"
#include "count/estimate.h"
#include "count/score.h"
#include "count/stress/stress.h"
#include "count/total.h"
#include "record/agreement.h"
#include "record/audit.h"
#include "record/campaign.h"
#include "record/merge.h"
#include "record/resume.h"
#include "search/approximate.h"

// ---- Exact counts: count.c ----

typedef enum { NO_ROTATION, HALF_TURN, QUARTER_TURN } Rotation;

// Zeros are the defaults.
typedef struct {
  Setup board;                // past PROBLEM_MAX_SIZE, only for a plain total
  const uint64_t *light_rows; // optional; as for problem_set_light_rows()
  Choice choice;
  CountKind kind;
  Rotation unchanged_by; // counts only those solutions, and then uses nothing but the size
  const char *record;    // optional. The rest need it
  Shard shard;
  Paths skip;
  bool is_part; // it gives no total, even without a shard
  // The record must exist, and its own problem, kind and shard stand in for the board and the
  // defaults.
  bool follows_record;
  bool tells_assignment; // With that, a note says what was found.
} CountQuestion;

typedef enum { NOT_PUBLISHED, AS_PUBLISHED, NOT_AS_PUBLISHED } Comparison;

// It tells how far the count came, whatever the status.
typedef struct {
  uint128 total;
  Symmetry symmetry; // for COUNT_UNIQUE
  Resumed resumed;   // of a count into a record
  uint128 *counts;   // by column, or by square and row by row. The caller frees them
  int n;
  CountKind kind;
  Rotation unchanged_by;
  Comparison comparison; // A difference is NQ_ERROR_CHECK, with the rest filled in.
  bool has_total;        // a shard has none
} CountAnswer;

nq_status ask_count(Context *context, const CountQuestion *question, CountAnswer *answer);

static inline uint128 count_asked_for(const CountAnswer *answer) {
  return answer->kind == COUNT_UNIQUE ? answer->symmetry.unique : answer->total;
}

// What that count would take here. If it is stopped, the cost is that of the units sampled so far.
nq_status ask_estimate(Context *context, const CountQuestion *question, Sampling sampling,
                       nq_cost *cost);

typedef struct {
  Paths records;
  const char *output; // optional
  CountKind kind;     // COUNT_UNIQUE, or COUNT_TOTAL for whatever the records hold
  bool checks_symmetry;
} MergeQuestion;

// It too is filled in as far as it came. The context's report is of the runs in the records.
typedef struct {
  CountAnswer count;
  bool is_open; // the board has no constraints
  Coverage coverage;
  bool is_written;
  Agreement agreement;
  MissingShards missing; // with NQ_INCOMPLETE, if the work was cut into shards
} MergeAnswer;

nq_status ask_merge(Context *context, const MergeQuestion *question, MergeAnswer *answer);

// ---- Records: records.c. Whatever the status, the caller releases `records` ----

// The caller sets `stalled_after`. `passes_over` is as in Records. Damage and disagreement are no
// failure here.
nq_status ask_status(Context *context, Paths paths, bool passes_over, Records *records,
                     Campaign *campaign);
// `own` is the audit's own record, or null. Wrong values get notes, but are no failure.
nq_status ask_audit(Context *context, Paths paths, const char *own, Records *records, Audit *audit);

// ---- This machine and build: verify.c ----

typedef struct {
  uint128 total; // by the first engine
  Symmetry symmetry;
  int checked, wrong; // counts. Each wrong one gets a note, but is no failure
} Verification;

// The slow engines take part up to the size that they count in a moment.
bool engine_verifies(const Engine *engine, int n);
// Counts one size by every engine and kernel, and compares.
nq_status ask_verify(Context *context, int n, Verification *verification);
// These two pin each thread to a CPU, whatever the context says.
nq_status ask_score(Context *context, Scoring scoring, Score *score, Findings *findings);
nq_status ask_stress(Context *context, Stressing stressing, Stress *stress);

// ---- Solutions: search.c ----

// Every solution in order, on the calling thread. With `unique`, which is for an open board, only
// the first of each set of rotations and reflections.
nq_status ask_list(Context *context, const Setup *board, bool unique, nq_solution_fn *visit,
                   void *data);
nq_status ask_solve(Context *context, const Setup *board, uint64_t seed, int *columns);
nq_status ask_sample(Context *context, const Setup *board, uint64_t seed, uint64_t count,
                     nq_solution_fn *visit, void *data);
// No limit at all means APPROXIMATE_SECONDS. If it is stopped, the result is of the rounds so far.
nq_status ask_approximate(Context *context, const Setup *board, uint64_t seed, WorkLimit limit,
                          nq_approximation *approximation);

// ---- Board files: boards.c ----

typedef struct {
  const char *name;
  FILE *stream;             // null: `name` is the path to open
  BoardFileOptions options; // a size in them is one that every board must have
} BoardSource;

// For a file that must hold exactly one. A failure leaves no position to free.
nq_status ask_board(Context *context, BoardSource source, Position *position);
nq_status ask_boards(Context *context, BoardSource source, VisitBoard *visit, void *data);

#endif
