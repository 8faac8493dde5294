// A simulated machine. Units are counted on one thread, and the times of their pieces are dealt out
// to many workers much as the runner would. It shows the balance, but no contention or start-up.
//
// The linker's --wrap, set in bench.mk, lets this see each parallel loop and each piece.
#include <stdlib.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/random.h"
#include "cases.h"

enum { NONE = -1, MOST_WORKERS = 1024, MOST_TIMED = 2048, SAMPLED = 48 };

// A stretch of work on one thread. It ends where a loop starts, or where a piece or a unit ends.
typedef struct {
  double seconds;
  int first_piece, next_piece; // of the loop that it starts, and of the one that it is in
  int sequel, waits_for;       // the stretch that follows it, and how many this one follows
} Stretch;

typedef struct {
  Buffer stretches;
  int count;
  double cost;
} Trace;

static Stretch *stretch_at(const Trace *trace, int index) {
  return (Stretch *)trace->stretches.memory + index;
}

static void *or_abort(void *memory) {
  if (!memory) abort();
  return memory;
}

// ---- Tracing ----

typedef struct {
  int before, after, last_piece; // stretches
} TracedLoop;

static struct {
  Trace *trace; // null unless a unit is being traced
  TracedLoop *loop;
  int stretch;
  double since;
} tracing;

static int new_stretch(void) {
  Trace *trace = tracing.trace;
  size_t bytes = (size_t)trace->count * sizeof(Stretch);
  or_abort(buffer_reserve(&trace->stretches, bytes + sizeof(Stretch), bytes));
  *stretch_at(trace, trace->count) = (Stretch){0, NONE, NONE, NONE, 0};
  return trace->count++;
}

// Ends the present stretch, which `sequel` has to wait for, and goes on in `next`.
static void end_stretch(int sequel, int next) {
  double now = thread_seconds();
  Stretch *stretch = stretch_at(tracing.trace, tracing.stretch);
  stretch->seconds = now - tracing.since;
  stretch->sequel = sequel;
  if (sequel != NONE) stretch_at(tracing.trace, sequel)->waits_for++;
  tracing.stretch = next;
  tracing.since = now;
}

__typeof__(next_piece) real_next_piece __asm__("__real_next_piece");
__typeof__(next_piece) wrap_next_piece __asm__("__wrap_next_piece");
__typeof__(parallel_loop) real_parallel_loop __asm__("__real_parallel_loop");
__typeof__(parallel_loop) wrap_parallel_loop __asm__("__wrap_parallel_loop");

bool wrap_next_piece(Pieces *pieces, size_t *index) {
  bool more = real_next_piece(pieces, index);
  if (!tracing.trace || !more) return more;
  TracedLoop *loop = tracing.loop;
  int piece = new_stretch();
  if (loop->last_piece == NONE)
    stretch_at(tracing.trace, loop->before)->first_piece = piece;
  else
    stretch_at(tracing.trace, loop->last_piece)->next_piece = piece;
  loop->last_piece = piece;
  end_stretch(loop->after, piece);
  return true;
}

nq_status wrap_parallel_loop(Worker *owner, LoopDepth depth, size_t count, LoopBody *body,
                             void *data) {
  if (!tracing.trace) return real_parallel_loop(owner, depth, count, body, data);
  TracedLoop loop = {tracing.stretch, new_stretch(), NONE}, *outer = tracing.loop;
  tracing.loop = &loop;
  nq_status status = real_parallel_loop(owner, depth, count, body, data);
  end_stretch(loop.after, loop.after);
  tracing.loop = outer;
  return status;
}

static bool trace_unit(const Plan *plan, uint64_t unit, Counter *counter, Trace *trace,
                       uint128 *sum) {
  uint128 value = 0;
  trace->cost = plan_unit_cost(plan, unit);
  tracing.trace = trace;
  tracing.stretch = new_stretch();
  tracing.since = thread_seconds();
  nq_status status = plan_count(plan, unit, plan->engine->count, counter, &value);
  end_stretch(NONE, NONE);
  tracing.trace = NULL;
  *sum += value;
  return status == NQ_OK;
}

// ---- Simulating ----

// A unit in hand, with a stack of the stretches that could start.
typedef struct {
  const Trace *trace; // null while the place is free
  double scale;
  int *arrived, *ready, ready_count;
} Unit;

typedef struct {
  double free_at;
  Unit *unit; // null while it is idle
  int stretch;
} Simulated;

typedef struct {
  const Plan *plan;
  const Trace *traces;
  uint64_t timed, started;
  int workers, turn;
  Unit units[MOST_WORKERS];
  Simulated simulated[MOST_WORKERS];
} Machine;

// A unit that was not timed is taken to be like a random one that was, scaled by their costs.
static void start_unit(Machine *machine, Unit *unit) {
  uint64_t number = machine->started++, units = machine->plan->units;
  const Trace *trace =
      &machine->traces[machine->timed == units ? number : shuffled(number, units, 1) % SAMPLED];
  int *room = or_abort(calloc(2 * (size_t)trace->count, sizeof *room));
  *unit = (Unit){trace, plan_unit_cost(machine->plan, number) / trace->cost, room,
                 room + trace->count, 1};
}

static void finish_stretch(Unit *unit, int index) {
  const Stretch *stretch = stretch_at(unit->trace, index);
  for (int piece = stretch->first_piece; piece != NONE;
       piece = stretch_at(unit->trace, piece)->next_piece)
    unit->ready[unit->ready_count++] = piece;
  if (stretch->sequel == NONE) {
    free(unit->arrived);
    *unit = (Unit){0};
  } else if (++unit->arrived[stretch->sequel] ==
             stretch_at(unit->trace, stretch->sequel)->waits_for) {
    unit->ready[unit->ready_count++] = stretch->sequel;
  }
}

// A worker keeps to its unit, then takes a new one, and then helps with each in turn.
static Unit *unit_for(Machine *machine, Unit *last) {
  if (last && last->ready_count) return last;
  if (last && !last->trace && machine->started < machine->plan->units) {
    start_unit(machine, last);
    return last;
  }
  for (int i = 0; i < machine->workers; i++) {
    Unit *unit = &machine->units[machine->turn++ % machine->workers];
    if (unit->ready_count) return unit;
  }
  return NULL;
}

// Returns the seconds of work that it was given.
static double give_work(Machine *machine, Simulated *worker, double now) {
  Unit *unit = worker->unit = unit_for(machine, worker->unit);
  if (!unit) return 0;
  worker->stretch = unit->ready[--unit->ready_count];
  double seconds = unit->scale * stretch_at(unit->trace, worker->stretch)->seconds;
  worker->free_at = now + seconds;
  return seconds;
}

static double share_of_time_busy(Machine *machine) {
  Simulated *all = machine->simulated, *end = all + machine->workers;
  double now = 0, busy = 0;
  for (int i = 0; i < machine->workers; i++) {
    all[i].unit = &machine->units[i];
    busy += give_work(machine, &all[i], now);
  }
  for (;;) {
    Simulated *first = NULL;
    for (Simulated *worker = all; worker < end; worker++)
      if (worker->unit && (!first || worker->free_at < first->free_at)) first = worker;
    if (!first) return busy / machine->workers / now;
    now = first->free_at;
    Unit *unit = first->unit;
    finish_stretch(unit, first->stretch);
    busy += give_work(machine, first, now);
    for (Simulated *worker = all; worker < end && unit->ready_count; worker++)
      if (!worker->unit) busy += give_work(machine, worker, now);
  }
}

// Where a whole count would take too long, evenly spaced units are timed. The last quarter of them
// is next to none of the work.
static bool trace_units(Machine *machine, Trace *traces) {
  const Plan *plan = machine->plan;
  const atomic_bool never = false;
  Counter counter = counter_for(plan, kernel_fastest(), &never);
  counter.threads = machine->workers; // so that it cuts the work as it would for them
  counter.seconds = plan->divisible_seconds;
  bool whole = plan->units <= MOST_TIMED, right = true;
  uint128 sum = 0, total = 0;
  machine->timed = whole ? plan->units : SAMPLED;
  for (uint64_t i = 0, step = whole ? 1 : plan->units * 3 / 4 / SAMPLED; i < machine->timed; i++)
    right &= trace_unit(plan, i * step, &counter, &traces[i], &sum);
  counter_release(&counter);
  return right && (!whole || (plan_total(plan, sum, &total) == NQ_OK &&
                              is_published_total(plan->problem.n, total)));
}

void time_schedule(Timing *timing, const void *argument) {
  const Setting *setting = argument;
  Plan plan;
  if (!init_split(timing, &plan, setting->n)) return;
  while (timing_continues(timing)) {
    Trace *traces = or_abort(calloc(MOST_TIMED, sizeof *traces));
    Machine machine = {&plan, traces, .workers = setting->amount};
    timing_check(timing, trace_units(&machine, traces));
    timing_label(timing, "simulated: %d workers are %.1f%% busy", setting->amount,
                 100 * share_of_time_busy(&machine));
    for (int i = 0; i < MOST_TIMED; i++) buffer_release(&traces[i].stretches);
    free(traces);
  }
  plan_release(&plan);
}
