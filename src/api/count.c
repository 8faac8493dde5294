// The exact counts of nqueens.h.
#include <stdlib.h>

#include "api/request.h"
#include "count/squares.h"
#include "search/completions.h"

static nq_status count_solutions(Request *request, int n, bool unique, nq_uint128 *count) {
  Problem problem;
  nq_status status = request_problem(request, n, &problem);
  if (status == NQ_OK) status = request_choose_method(request);
  if (status != NQ_OK) return status;
  if (unique && request_is_constrained(request))
    return request_says(request, NQ_ERROR_ARGUMENT, "a unique count takes no squares");
  uint128 total;
  Symmetry symmetry;
  status = count_total(&request->driver, request->choice, &problem, &total);
  if (status == NQ_OK && unique) status = count_symmetry(&request->driver, n, total, &symmetry);
  if (status == NQ_OK) *count = public_count(unique ? symmetry.unique : total);
  return status;
}

static nq_status count_large(Request *request, int n, nq_uint128 *count) {
  nq_status status = request_check_board(request, n, NQ_MAX_SOLVE_SIZE);
  if (status == NQ_OK) status = request_choose_method(request);
  if (status != NQ_OK) return status;
  if (request->choice.engine)
    return request_says(request, NQ_ERROR_SIZE, "size %d takes no engine or plan but 'auto'", n);
  Setup setup = request_setup(request, n);
  uint128 total;
  status = count_large_board(&request->driver, &setup, &total);
  if (status == NQ_OK) *count = public_count(total);
  if (status != NQ_ERROR_SIZE) return status;
  return request_says(request, status, "size %d: more than %d rows are left to fill", n,
                      NQ_MAX_CONSTRAINED_SIZE);
}

nq_status nq_count(int n, const nq_options *options, nq_uint128 *count) {
  Request request;
  nq_status status = request_open(&request, options, count);
  bool is_large = n > NQ_MAX_CONSTRAINED_SIZE && request_is_constrained(&request);
  if (status == NQ_OK)
    status =
        is_large ? count_large(&request, n, count) : count_solutions(&request, n, false, count);
  return request_close(&request, status);
}

nq_status nq_count_unique(int n, const nq_options *options, nq_uint128 *count) {
  Request request;
  nq_status status = request_open(&request, options, count);
  if (status == NQ_OK) status = count_solutions(&request, n, true, count);
  return request_close(&request, status);
}

static nq_status count_by_square(Request *request, int n, nq_uint128 *counts) {
  Problem problem;
  nq_status status = request_problem(request, n, &problem);
  if (status == NQ_OK) status = request_choose_method(request);
  if (status != NQ_OK) return status;
  uint128 total, *squares = malloc((size_t)(n * n) * sizeof *squares);
  if (!squares) return NQ_ERROR_MEMORY;
  status = count_squares(&request->driver, request->choice, &problem, squares, &total);
  for (int square = 0; status == NQ_OK && square < n * n; square++)
    counts[square] = public_count(squares[square]);
  free(squares);
  return status;
}

nq_status nq_count_by_square(int n, const nq_options *options, nq_uint128 *counts) {
  Request request;
  nq_status status = request_open(&request, options, counts);
  if (status == NQ_OK) status = count_by_square(&request, n, counts);
  return request_close(&request, status);
}
