// nq_estimate: what a count would cost here.
#include "count/estimate.h"

#include <math.h>

#include "api/request.h"

static nq_status estimate_cost(Request *request, int n, double seconds, nq_cost *cost) {
  if (!isfinite(seconds) || seconds < 0)
    return request_says(request, NQ_ERROR_ARGUMENT, "%g seconds: expected 0 or more", seconds);
  Problem problem;
  nq_status status = request_problem(request, n, &problem);
  if (status == NQ_OK) status = request_choose_method(request);
  if (status != NQ_OK) return status;
  Driver *driver = &request->driver;
  Sampling sampling = {.seconds = seconds, .seed = request->options.seed};
  Plan plan;
  Estimate found = {0};
  status = plan_init(&plan, request->choice, &problem);
  if (status == NQ_OK) status = estimate_plan(driver, &plan, sampling, &found);
  if (status == NQ_OK)
    *cost = (nq_cost){.seconds = found.seconds,
                      .core_seconds = found.core_seconds,
                      .margin = found.margin,
                      .threads = driver->threads,
                      .memory = PROGRAM_BYTES + (size_t)driver->threads * driver->ration.budget,
                      .units = plan.units,
                      .sampled = found.sampled};
  plan_release(&plan);
  return status;
}

nq_status nq_estimate(int n, const nq_options *options, double seconds, nq_cost *cost) {
  Request request;
  nq_status status = request_open(&request, options, cost);
  if (status == NQ_OK) status = estimate_cost(&request, n, seconds, cost);
  return request_close(&request, status);
}
