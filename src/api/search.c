// Listing, solving, sampling and approximating.
#include "api/checks.h"
#include "api/questions.h"
#include "board/symmetry.h"
#include "search/enumerate.h"
#include "search/sample.h"
#include "search/solve.h"

typedef struct {
  Progress *progress;
  bool unique;
  nq_solution_fn *visit;
  void *data;
  int opening; // the first two columns of the last solution, as one number
} Listing;

// Solutions come in order, so the first two rows say roughly how far the listing is.
static bool pass_on(const int *columns, int n, void *data) {
  Listing *listing = data;
  if (n > 1 && listing->opening != columns[0] * n + columns[1]) {
    listing->opening = columns[0] * n + columns[1];
    progress_advance(listing->progress, (double)listing->opening / (n * n));
  }
  return (listing->unique && !is_first_of_its_class(columns, n)) ||
         listing->visit(columns, n, listing->data);
}

nq_status ask_list(Context *context, const Setup *board, bool unique, nq_solution_fn *visit,
                   void *data) {
  context_begin(context);
  nq_status status = check_board(context, board, PROBLEM_MAX_SIZE);
  if (status == NQ_OK && !progress_report_if_due(&context->progress, 0)) status = NQ_STOPPED;
  if (status != NQ_OK) return context_end(context, status);
  Problem problem = setup_problem(board);
  if (unique) problem.allowed[0] &= low_bits((problem.n + 1) / 2); // the rest are mirror images
  Listing listing = {&context->progress, unique, visit, .data = data};
  return context_end(context, enumerate_solutions(&problem, &context->progress, pass_on, &listing));
}

static nq_status begin_search(Context *context, const Setup *board, int max_size) {
  context_begin(context);
  nq_status status = check_board(context, board, max_size);
  return status == NQ_OK ? check_machine(context) : status;
}

nq_status ask_solve(Context *context, const Setup *board, uint64_t seed, int *columns) {
  nq_status status = begin_search(context, board, NQ_MAX_SOLVE_SIZE);
  if (status == NQ_OK) status = solve_setup(context, board, seed, columns);
  return context_end(context, status);
}

nq_status ask_sample(Context *context, const Setup *board, uint64_t seed, uint64_t count,
                     nq_solution_fn *visit, void *data) {
  nq_status status = begin_search(context, board, NQ_MAX_SAMPLE_SIZE);
  if (status == NQ_OK) status = sample_solutions(context, board, seed, count, visit, data);
  return context_end(context, status);
}

nq_status ask_approximate(Context *context, const Setup *board, uint64_t seed, WorkLimit limit,
                          nq_approximation *approximation) {
  nq_status status = begin_search(context, board, NQ_MAX_SAMPLE_SIZE);
  if (status == NQ_OK) status = check_seconds(context, limit.seconds);
  if (limit.seconds == 0 && !limit.rounds) limit.seconds = APPROXIMATE_SECONDS;
  if (status == NQ_OK) status = approximate_count(context, board, seed, limit, approximation);
  return context_end(context, status);
}
