#include "run/context.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "machine/headroom.h"

nq_status failure(Context *context, nq_status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(context->cause.text, sizeof context->cause.text, format, values);
  va_end(values);
  return context->cause.status = status;
}

nq_status file_failure(Context *context, const char *path, int error) {
  context->cause.error = error;
  return failure(context, error == ENOMEM ? NQ_ERROR_MEMORY : NQ_ERROR_FILE, "%s: %s", path,
                 strerror(error));
}

void context_note(const Context *context, const char *format, ...) {
  char line[MESSAGE_BYTES];
  va_list values;
  va_start(values, format);
  vsnprintf(line, sizeof line, format, values);
  va_end(values);
  if (context->note) context->note(context->note_data, line);
}

void cause_to_note(Context *context, nq_status status) {
  if (status != NQ_OK) context_note(context, "%s", context->cause.text);
  context->cause.status = NQ_OK;
}

// The limits are read only once, or a later job would count what the earlier ones left mapped
// against itself.
const MachineSettings *context_machine(Context *context) {
  MachineSettings *machine = &context->machine;
  if (!machine->memory.limits.machine) machine->memory.limits = limits_for(machine);
  return machine;
}

void context_note_threads(Context *context, Budget budget, int threads) {
  context->budget = budget;
  if (threads > context->report.threads) context->report.threads = threads;
}

void context_begin(Context *context) {
  const Progress *old = &context->progress;
  context->progress = (Progress){old->hook, old->data, .ignores_clock = old->ignores_clock};
  context->report = (nq_report){.threads = 1};
  context->budget = (Budget){0};
  context->cause.status = NQ_OK;
  context->start = wall_seconds();
  context->machine.crew = &context->crew;
}

static nq_status too_little_memory(Context *context) {
  const Budget *budget = &context->budget;
  size_t needed = (budget->needed + MEBIBYTE - 1) / MEBIBYTE;
  char remedy[64] = "raise the limits that 'nq-count info' shows";
  if (budget->needed <= budget->ceiling)
    snprintf(remedy, sizeof remedy, "give %smemory %zuM", option_prefix(context), needed);
  return failure(context, NQ_ERROR_MEMORY,
                 "too little memory: with %d thread%s this needs %zu MiB, and may use %zu; %s%s",
                 budget->threads, plural(budget->threads), needed, budget->allowed / MEBIBYTE,
                 remedy, budget->threads > 1 ? ", or use fewer threads" : "");
}

static nq_status general_failure(Context *context, nq_status status) {
  if (status == NQ_ERROR_MEMORY && budget_is_short(&context->budget))
    return too_little_memory(context);
  if (status == NQ_ERROR_SYSTEM && !thread_stacks_suffice())
    return failure(context, status,
                   "the threads' stacks are too small; set OMP_STACKSIZE to %dK or more",
                   LEAST_STACK_KIB);
  if (status == NQ_ERROR_MEMORY || status == NQ_ERROR_SYSTEM)
    return failure(context, status, "%s; lower %sthreads, or raise the limits that ulimit -a shows",
                   nq_status_message(status), option_prefix(context));
  return failure(context, status, "%s", nq_status_message(status));
}

nq_status context_end(Context *context, nq_status status) {
  crew_dismiss(&context->crew);
  context->machine.crew = NULL;
  context->report.seconds = wall_seconds() - context->start;
  if (status != NQ_OK)
    return context->cause.status == status ? status : general_failure(context, status);
  progress_stage(&context->progress, 0, 1);
  progress_report(&context->progress, 1); // It is too late to stop, so the answer is ignored.
  return NQ_OK;
}
