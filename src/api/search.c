// Solving, sampling and approximating for nqueens.h.
#include <math.h>

#include "api/request.h"
#include "search/approximate.h"
#include "search/sample.h"
#include "search/solve.h"

static nq_status check_request(Request *request, int n, int max_size) {
  nq_status status = request_check_board(request, n, max_size);
  return status == NQ_OK ? request_choose_method(request) : status;
}

nq_status nq_solve(int n, const nq_options *options, int *columns) {
  Request request;
  nq_status status = request_open(&request, options, columns);
  if (status == NQ_OK) status = check_request(&request, n, NQ_MAX_SOLVE_SIZE);
  Setup setup = request_setup(&request, n);
  if (status == NQ_OK) status = solve_setup(&request.driver, &setup, request.options.seed, columns);
  return request_close(&request, status);
}

static nq_status sample(Request *request, const Setup *setup, uint64_t count, nq_solution_fn *visit,
                        void *context) {
  nq_status status =
      sample_solutions(&request->driver, setup, request->options.seed, count, visit, context);
  return status == NQ_ERROR_SIZE ? request_says(request, status, CANNOT_SAMPLE) : status;
}

nq_status nq_sample(int n, const nq_options *options, uint64_t count, nq_solution_fn *visit,
                    void *context) {
  Request request;
  nq_status status = request_open(&request, options, visit);
  if (status == NQ_OK) status = check_request(&request, n, NQ_MAX_SAMPLE_SIZE);
  Setup setup = request_setup(&request, n);
  if (status == NQ_OK) status = sample(&request, &setup, count, visit, context);
  return request_close(&request, status);
}

static nq_status approximate(Request *request, int n, Budget budget, nq_approximation *result) {
  if (!isfinite(budget.seconds) || budget.seconds < 0)
    return request_says(request, NQ_ERROR_ARGUMENT, "%g seconds: expected 0 or more",
                        budget.seconds);
  if (budget.seconds == 0 && !budget.rounds) budget.seconds = APPROXIMATE_SECONDS;
  Setup setup = request_setup(request, n);
  nq_approximation found;
  nq_status status =
      approximate_count(&request->driver, &setup, request->options.seed, budget, &found);
  if (status == NQ_OK) *result = found;
  return status;
}

nq_status nq_approximate(int n, const nq_options *options, double seconds, uint64_t rounds,
                         nq_approximation *approximation) {
  Request request;
  nq_status status = request_open(&request, options, approximation);
  if (status == NQ_OK) status = check_request(&request, n, NQ_MAX_SAMPLE_SIZE);
  if (status == NQ_OK) status = approximate(&request, n, (Budget){rounds, seconds}, approximation);
  return request_close(&request, status);
}
