// Whether this machine and this build count rightly, and how fast.
#include <string.h>

#include "api/checks.h"
#include "api/questions.h"
#include "count/published.h"
#include "count/squares.h"

enum { REFERENCE_MAX = 10 };

bool engine_verifies(const Engine *engine, int n) {
  if (engine == &reference_engine) return n <= REFERENCE_MAX;
  if (engine == &constrained_engine) return n <= 13;
  return engine != &backtrack_engine || n <= 14;
}

typedef struct {
  Context *context;
  Problem board;
  Verification *found;
  int methods, done;              // pairs of an engine and a kernel
  uint128 columns[REFERENCE_MAX]; // by the reference
} Verifier;

static void add_check(Verification *found, bool passed) {
  found->checked++;
  found->wrong += !passed;
}

// A count that fails its own checks is a wrong one, and no reason to stop.
static nq_status note_if_discarded(Verifier *verifier, nq_status status, const char *source) {
  if (status != NQ_ERROR_CHECK) return status;
  context_note(verifier->context, "mismatch: a count for size %d by %s failed its own check",
               verifier->board.n, source);
  add_check(verifier->found, false);
  return NQ_OK;
}

static nq_status compare_columns(Verifier *verifier, const Engine *engine, const char *source) {
  int n = verifier->board.n;
  uint128 own[REFERENCE_MAX], total;
  uint128 *columns = engine == &reference_engine ? verifier->columns : own;
  nq_status status = count_columns(verifier->context, (Choice){.engine = engine}, &verifier->board,
                                   columns, &total);
  if (status != NQ_OK) return note_if_discarded(verifier, status, source);
  if (engine == &reference_engine) return NQ_OK;
  bool same = memcmp(columns, verifier->columns, (size_t)n * sizeof *own) == 0;
  if (!same)
    context_note(verifier->context,
                 "mismatch: the counts by column for size %d by %s are not the reference's", n,
                 source);
  add_check(verifier->found, same);
  return NQ_OK;
}

static nq_status try_method(Verifier *verifier, const Engine *engine, const Kernel *kernel) {
  Context *context = verifier->context;
  Verification *found = verifier->found;
  int n = verifier->board.n;
  char source[64];
  uint128 total = 0;
  context->machine.kernel = kernel;
  snprintf(source, sizeof source, "%s (kernel %s)", engine->name,
           kernel_name_for(engine, &context->machine));
  progress_stage(&context->progress, (double)verifier->done / verifier->methods,
                 (verifier->done + 1.0) / verifier->methods);
  nq_status status = count_total(context, (Choice){.engine = engine}, &verifier->board, &total);
  verifier->done++;
  if (status != NQ_OK) return note_if_discarded(verifier, status, source);
  if (!found->total) found->total = total;
  bool agrees = agrees_with_published(context, NQ_SEQUENCE_TOTAL, n, total, source);
  // Where nothing is published, the methods can only be compared with each other.
  if (total != found->total && !published_count(NQ_SEQUENCE_TOTAL, n, &(uint128){0})) {
    context_note(context, "mismatch: the total for size %d is %s by %s, but was %s before", n,
                 decimal(total).text, source, decimal(found->total).text);
    agrees = false;
  }
  add_check(found, agrees);
  return n <= REFERENCE_MAX ? compare_columns(verifier, engine, source) : NQ_OK;
}

static bool takes_part(const Engine *engine, int kernel, int n) {
  return engine_verifies(engine, n) &&
         (engine->uses_kernel ? kernel_runs_here(kernel_at(kernel)) : kernel == 0);
}

static nq_status try_engine(Verifier *verifier, const Engine *engine) {
  nq_status status = NQ_OK;
  for (int i = 0; i < KERNEL_COUNT && status == NQ_OK; i++)
    if (takes_part(engine, i, verifier->board.n))
      status = try_method(verifier, engine, kernel_at(i));
  verifier->context->machine.kernel = NULL;
  return status;
}

static nq_status try_symmetry(Context *context, int n, Verification *found) {
  static const char source[] = "the symmetric engines";
  Symmetry *symmetry = &found->symmetry;
  nq_status status = count_symmetry(context, n, found->total, symmetry);
  if (status != NQ_OK && status != NQ_ERROR_CHECK) return status;
  if (status != NQ_OK)
    context_note(context, "mismatch: the total for size %d does not fit the symmetric counts", n);
  add_check(found, status == NQ_OK && agrees_with_published(context, NQ_SEQUENCE_UNIQUE, n,
                                                            symmetry->unique, source));
  add_check(found,
            agrees_with_published(context, NQ_SEQUENCE_HALF_TURN, n, symmetry->half_turn, source));
  add_check(found, agrees_with_published(context, NQ_SEQUENCE_QUARTER_TURN, n,
                                         symmetry->quarter_turn, source));
  return NQ_OK;
}

nq_status ask_verify(Context *context, int n, Verification *verification) {
  context_begin(context);
  *verification = (Verification){0};
  nq_status status = check_size(context, n, NQ_MAX_SIZE);
  if (status != NQ_OK) return context_end(context, status);
  Verifier verifier = {context, problem_open_board(n), .found = verification};
  for (int i = 0; i < ENGINE_COUNT * KERNEL_COUNT; i++)
    verifier.methods += takes_part(engine_at(i / KERNEL_COUNT), i % KERNEL_COUNT, n);
  status = try_engine(&verifier, &reference_engine); // first, as the others are compared with it
  for (int i = 0; i < ENGINE_COUNT && status == NQ_OK; i++)
    if (engine_at(i) != &reference_engine) status = try_engine(&verifier, engine_at(i));
  if (status == NQ_OK) status = try_symmetry(context, n, verification);
  return context_end(context, status);
}

// A result can only be credited to a CPU, or blamed on one, if its thread cannot move.
static nq_status check_and_pin_threads(Context *context) {
  context->machine.bind = NQ_BIND_THREADS;
  context->machine.overrides_openmp = true;
  return check_machine(context);
}

nq_status ask_score(Context *context, Scoring scoring, Score *score, Findings *findings) {
  context_begin(context);
  *score = (Score){0};
  Problem board = problem_open_board(SCORED_SIZE);
  Plan plan;
  nq_status status = plan_init(&plan, plan_named(SCORED_PLAN), &board);
  if (status == NQ_OK) status = check_and_pin_threads(context);
  if (status == NQ_OK) status = measure_score(context, &plan, scoring, score, findings);
  plan_release(&plan);
  return context_end(context, status);
}

nq_status ask_stress(Context *context, Stressing stressing, Stress *stress) {
  context_begin(context);
  *stress = (Stress){0};
  nq_status status = check_and_pin_threads(context);
  if (status == NQ_OK) status = run_stress(context, stressing, stress);
  return context_end(context, status);
}
