// nq_each_solution: the enumerator, with progress that goes on while no solution comes.
#include "api/request.h"
#include "search/enumerate.h"

typedef struct {
  Request *request;
  nq_solution_fn *visit;
  void *context;
} Listing;

// Solutions come in order, so the first two rows say roughly how far the listing is.
static bool pass_on(const int *columns, int n, void *context) {
  Listing *listing = context;
  if (n > 1)
    driver_advance(&listing->request->driver, (double)(columns[0] * n + columns[1]) / (n * n));
  return listing->visit(columns, n, listing->context);
}

static bool pulse(void *listing) { return request_pulse(((Listing *)listing)->request); }

static nq_status list_solutions(Request *request, int n, nq_solution_fn *visit, void *context) {
  Problem problem;
  nq_status status = request_problem(request, n, &problem);
  if (status != NQ_OK) return status;
  if (!request->options.progress) return enumerate_solutions(&problem, visit, context);
  Listing listing = {request, visit, context};
  if (!request_pulse(request)) return NQ_STOPPED;
  return enumerate_with_poll(&problem, pass_on, pulse, &listing);
}

nq_status nq_each_solution(int n, const nq_options *options, nq_solution_fn *visit, void *context) {
  Request request;
  nq_status status = request_open(&request, options, visit);
  if (status == NQ_OK) status = list_solutions(&request, n, visit, context);
  return request_close(&request, status);
}
