// The colour split as an engine. docs/method.md explains it.
#include <stdlib.h>

#include "engine/split/count.h"
#include "engine/split/recount.h"

int tune[8];
typedef struct {
  SplitPlan *plan;
  Store *store; // null if each thread keeps its own
} Shared;

typedef struct {
  Tallier tallier;
  Store *own_store;
} Scratch;

static void close_plan(void *memory) {
  Shared *shared = memory;
  store_free(shared->store);
  free(shared->plan);
  free(shared);
}

static nq_status open_plan(Plan *plan) {
  if (getenv("T0")) tune[0] = atoi(getenv("T0"));
  if (getenv("T1")) tune[1] = atoi(getenv("T1"));
  if (getenv("T2")) tune[2] = atoi(getenv("T2"));
  Shared *shared = plan->shared = calloc(1, sizeof *shared);
  if (!shared || !(shared->plan = split_plan_new(&plan->problem))) return NQ_ERROR_MEMORY;
  const OpenBoard *board = split_plan_board(shared->plan);
  if (keeps_quarters(board) && !(shared->store = store_new(store_slots(board))))
    return NQ_ERROR_MEMORY;
  plan->units = split_plan_units(shared->plan);
  plan->divisor = SPLIT_DIVISOR;
  plan->shared_bytes = kept_quarter_bytes(board);
  plan->counter_bytes = tallier_bytes(board);
  return NQ_OK;
}

static void release(void *memory) {
  Scratch *scratch = memory;
  tallier_release(&scratch->tallier);
  store_free(scratch->own_store);
  free(scratch);
}

// Null when out of memory.
static Tallier *tallier_of(Counter *counter) {
  const Shared *shared = counter->plan->shared;
  if (!counter->scratch) counter->scratch = calloc(1, sizeof(Scratch));
  Scratch *scratch = counter->scratch;
  if (!scratch) return NULL;
  Tallier *tallier = &scratch->tallier;
  tallier->board = split_plan_board(shared->plan);
  tallier->kernel = counter->kernel;
  tallier->stop = counter->stop;
  if (!shared->store && !scratch->own_store)
    scratch->own_store = store_new(store_slots(tallier->board));
  tallier->store = shared->store ? shared->store : scratch->own_store;
  return tallier->store ? tallier : NULL;
}

static nq_status count_unit(Counter *counter, uint64_t index, uint128 *value) {
  const Shared *shared = counter->plan->shared;
  Tallier *tallier = tallier_of(counter);
  if (!tallier) return NQ_ERROR_MEMORY;
  SplitUnit unit;
  split_plan_unit(shared->plan, index, &unit);
  return split_count(tallier, &unit, value);
}

static nq_status recount_unit(Counter *counter, uint64_t index, uint128 *value) {
  const Shared *shared = counter->plan->shared;
  SplitUnit unit;
  split_plan_unit(shared->plan, index, &unit);
  return split_recount(counter, split_plan_board(shared->plan), &unit, value);
}

const Engine split_engine = {
    .name = "split",
    .plan_name = "split-1",
    .max_size = 2 * HALF_MAX,
    .uses_kernel = true,
    .open = open_plan,
    .close = close_plan,
    .count = count_unit,
    .recount = recount_unit,
    .release = release,
};
