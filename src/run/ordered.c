#include "run/ordered.h"

// A search often needs only its first few results, so they are looked at this often.
#define COLLECT_SECONDS 0.004

typedef struct {
  const OrderedTasks *tasks;
  Context *context;
  _Atomic uint64_t started;
  uint64_t collected;
  bool has_enough;
} Sequence;

static bool take_number(void *state, const atomic_bool *stop, uint64_t *number) {
  (void)stop;
  Sequence *sequence = state;
  return (*number = sequence->started++) < sequence->tasks->count;
}

static nq_status work_on(void *data, Worker *worker, uint64_t number, void *result,
                         const atomic_bool *stop) {
  const OrderedTasks *tasks = ((const Sequence *)data)->tasks;
  nq_status status = tasks->work(tasks->data, &(Task){number, worker->state, result, stop});
  return status == NQ_OK && is_stopped(stop) ? NQ_STOPPED : status; // It may have been cut short.
}

static bool goes_on(void *data) {
  const Sequence *sequence = data;
  const OrderedTasks *tasks = sequence->tasks;
  return !sequence->has_enough &&
         progress_report_if_due(&sequence->context->progress,
                                tasks->fraction_done ? tasks->fraction_done(tasks->data) : 0);
}

// Progress is told before each result, since a slow `collect` could take long over them all.
static void collect_next(void *data, const void *result) {
  Sequence *sequence = data;
  const OrderedTasks *tasks = sequence->tasks;
  if (!goes_on(sequence)) return;
  sequence->has_enough =
      tasks->collect && !tasks->collect(tasks->data, sequence->collected, result);
  sequence->collected++;
}

nq_status run_in_order(Context *context, const OrderedTasks *tasks) {
  if (!tasks->count) return NQ_OK;
  Sequence sequence = {.tasks = tasks, .context = context};
  if (!goes_on(&sequence)) return NQ_STOPPED;
  // A thread has one result in hand, and may have another waiting.
  size_t thread_bytes = tasks->scratch_bytes + 2 * tasks->result_bytes;
  Demand demand = {tasks->count, .is_brief = tasks->is_brief,
                   .memory = {tasks->shared_bytes + MEBIBYTE, thread_bytes, thread_bytes, 0}};
  const MachineSettings *machine = tasks->is_brief ? &context->machine : context_machine(context);
  Budget budget = budget_for(machine, demand);
  int threads;
  nq_status status = run_tasks(&(Tasks){.source = {take_number, &sequence, tasks->count},
                                        .state_bytes = tasks->scratch_bytes,
                                        .result_bytes = tasks->result_bytes,
                                        .keeps_order = true,
                                        .data = &sequence,
                                        .work = work_on,
                                        .collect = collect_next,
                                        .watch = goes_on,
                                        .tick_seconds = COLLECT_SECONDS},
                               machine, budget, &threads);
  context_note_threads(context, budget, threads);
  if (sequence.has_enough || sequence.collected == tasks->count) return NQ_OK;
  return status_worse(status, NQ_STOPPED);
}
