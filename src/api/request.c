#include "api/request.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "engine/registry.h"
#include "machine/headroom.h"

static const size_t FIRST_OPTIONS_SIZE = offsetof(nq_options, progress_context) + sizeof(void *);

nq_status nq_options_init(nq_options *options, size_t size) {
  if (!options || size < FIRST_OPTIONS_SIZE) return NQ_ERROR_ARGUMENT;
  memset(options, 0, size);
  options->struct_size = size;
  return NQ_OK;
}

nq_status request_says(const Request *request, nq_status status, const char *format, ...) {
  if (!request->options.message) return status;
  va_list values;
  va_start(values, format);
  vsnprintf(request->options.message, NQ_MESSAGE_SIZE, format, values);
  va_end(values);
  return status;
}

// A caller built with a later header is served, as long as it leaves the later fields unset.
static nq_status read_options(Request *request, const nq_options *given) {
  nq_options *options = &request->options;
  if (given->struct_size < FIRST_OPTIONS_SIZE) return NQ_ERROR_ARGUMENT;
  size_t shared = given->struct_size < sizeof *options ? given->struct_size : sizeof *options;
  memcpy(options, given, shared);
  if (options->message) options->message[0] = 0;
  for (size_t byte = shared; byte < given->struct_size; byte++)
    if (((const char *)given)[byte])
      return request_says(request, NQ_ERROR_ARGUMENT, "an option is newer than libnqueens %s",
                          NQ_VERSION);
  request->driver = (Driver){
      .run = run_job,
      .crew = {.threads = options->threads,
               .bind = options->bind,
               .memory = {.requested = options->memory}},
      .progress = options->progress,
      .context = options->progress_context,
  };
  return NQ_OK;
}

static bool is_auto(const char *name) { return !name || strcmp(name, "auto") == 0; }

static nq_status reject_name(const Request *request, const char *kind, const char *name) {
  return request_says(request, NQ_ERROR_ARGUMENT, "there is no %s named '%s'", kind, name);
}

nq_status request_choose_method(Request *request) {
  const nq_options *options = &request->options;
  if (options->threads < 0 || options->threads > NQ_MAX_THREADS)
    return request_says(request, NQ_ERROR_ARGUMENT,
                        "%d threads: expected 1 to %d, or 0 for the default", options->threads,
                        NQ_MAX_THREADS);
  if ((unsigned)options->bind > NQ_BIND_THREADS) return NQ_ERROR_ARGUMENT;
  if (!is_auto(options->engine)) {
    request->choice.engine = engine_named(options->engine);
    if (!request->choice.engine) return reject_name(request, "engine", options->engine);
  }
  if (!is_auto(options->plan)) {
    Choice named = plan_named(options->plan);
    if (!engine_is_offered(named.engine)) return reject_name(request, "plan", options->plan);
    if (request->choice.engine && request->choice.engine != named.engine)
      return request_says(request, NQ_ERROR_ARGUMENT, "plan %s belongs to the %s engine",
                          options->plan, named.engine->name);
    request->choice = named;
  }
  const Kernel *kernel =
      is_auto(options->kernel) ? kernel_fastest() : kernel_named(options->kernel);
  if (!kernel) return reject_name(request, "kernel", options->kernel);
  request->driver.crew.kernel = kernel;
  return kernel_runs_here(kernel) ? NQ_OK : NQ_ERROR_KERNEL;
}

nq_status request_open(Request *request, const nq_options *given, bool has_pointers) {
  *request = (Request){.options = nq_default_options(),
                       .driver = {.run = run_job},
                       .effort = {.pulse = request_pulse, .context = request}};
  nq_status status = given ? read_options(request, given) : NQ_OK;
  if (status != NQ_OK || has_pointers) return status;
  return request_says(request, NQ_ERROR_ARGUMENT, "a null pointer");
}

nq_status request_close(Request *request, nq_status status) {
  if (status == NQ_OK) driver_report(&request->driver, 1); // too late to stop
  if (status == NQ_ERROR_FILE) errno = request->error;
  if (status == NQ_OK || !request->options.message || request->options.message[0]) return status;
  const Ration *ration = &request->driver.ration;
  if (status == NQ_ERROR_MEMORY && ration_is_short(ration))
    return request_says(request, status, "too little memory: this needs %zu MiB, and may use %zu",
                        (ration->needed + MEBIBYTE - 1) / MEBIBYTE, ration->allowed / MEBIBYTE);
  if (status == NQ_ERROR_SYSTEM && !thread_stacks_suffice())
    return request_says(request, status, "OMP_STACKSIZE must be %dK or more", LEAST_STACK_KIB);
  return request_says(request, status, "%s", nq_status_message(status));
}

bool request_pulse(void *context) {
  Request *request = context;
  double now = wall_seconds();
  if (now < request->next_pulse) return true;
  request->next_pulse = now + JOB_TICK_SECONDS;
  return driver_report(&request->driver, 0);
}

static nq_status check_squares(const Request *request, int n, const char *kind,
                               const nq_square *squares, size_t count) {
  if (count && !squares) return request_says(request, NQ_ERROR_ARGUMENT, "%s is null", kind);
  for (size_t index = 0; index < count; index++) {
    nq_square at = squares[index];
    if (at.row < 0 || at.row >= n || at.column < 0 || at.column >= n)
      return request_says(request, NQ_ERROR_ARGUMENT,
                          "the %s square %d,%d is off the board: rows and columns run from 0 to %d",
                          kind, at.row, at.column, n - 1);
  }
  return NQ_OK;
}

nq_status request_check_board(const Request *request, int n, int max_size) {
  const nq_options *options = &request->options;
  if (n < 1 || n > max_size)
    return request_says(request, NQ_ERROR_SIZE, "size %d: expected 1 to %d", n, max_size);
  nq_status status = check_squares(request, n, "placed", options->placed, options->placed_count);
  if (status != NQ_OK) return status;
  return check_squares(request, n, "blocked", options->blocked, options->blocked_count);
}

nq_status request_problem(const Request *request, int n, Problem *problem) {
  const nq_options *options = &request->options;
  int max_size = request_is_constrained(request) ? NQ_MAX_CONSTRAINED_SIZE : NQ_MAX_SIZE;
  nq_status status = request_check_board(request, n, max_size);
  if (status != NQ_OK) return status;
  *problem = problem_open_board(n);
  for (size_t index = 0; index < options->placed_count; index++)
    problem_place(problem, options->placed[index].row, options->placed[index].column);
  for (size_t index = 0; index < options->blocked_count; index++)
    problem_block(problem, options->blocked[index].row, options->blocked[index].column);
  return NQ_OK;
}
