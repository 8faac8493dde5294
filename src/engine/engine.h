// An engine is one way to count solutions. A plan (see plan.h) cuts a problem into units and
// describes each, and the engine counts what is described. It never sees a unit's number, so making
// it faster cannot change a record. Threads, progress, shards and MPI are left to the runner.
#ifndef NQ_ENGINE_ENGINE_H
#define NQ_ENGINE_ENGINE_H

#include "base/parallel.h"
#include "engine/plan.h"
#include "kernel/kernel.h"

// A counter is all that one thread needs to count units.
typedef struct {
  const Engine *engine;
  const Kernel *kernel;
  const atomic_bool *stop; // This is never null. Once it is set, a unit soon ends with NQ_STOPPED.
  // It may use so many bytes, which is between the plan's least_bytes and most_bytes.
  size_t budget;
  Worker *worker;    // Its state is this counter. It is null if no other thread may help.
  void *workspace;   // This is the engine's own memory, and starts as null.
  void *description; // The plan describes the current unit here.
  // If this is not null, each solution adds its weight to squares[row * n + column] for each of its
  // queens.
  uint128 *squares;
  int n;
} Counter;

typedef nq_status CountUnit(Counter *counter, const void *description, uint128 *value);

struct Engine {
  const char *name; // This is the name that --engine takes.
  int max_size;
  bool uses_kernel;
  // Sets the engine's fields of the plan. It is null if they are all zero.
  nq_status (*prepare)(Plan *plan);
  // Counts a unit. Every engine that users can choose also fills in Counter.squares.
  CountUnit *count;
  CountUnit *recount; // Finds the same value by separate, slower code, for audits.
  // Estimates how many times as long as `count` the recount takes. If it is null, they take equally
  // long.
  double (*recount_slowdown)(const Plan *plan);
  void (*release_workspace)(void *workspace); // This is null if it keeps none.
};

extern const Engine split_engine, backtrack_engine, reference_engine, constrained_engine;
// These count only the solutions that the rotation maps to themselves, on an open board.
extern const Engine half_turn_engine, quarter_turn_engine;

// A choice is an engine and one of its plans. A null field stands for the default: the fastest
// engine for the problem, or that engine's newest plan that suits it.
typedef struct {
  const Engine *engine;
  const PlanRules *rules;
} Choice;

// Applies the chosen rules to a problem, which is quick at any size. Neither field of the choice
// may be null. The result is NQ_ERROR_SIZE if the board is too large or too small for the engine.
nq_status plan_build(Plan *plan, Choice choice, const Problem *problem);
void plan_release(Plan *plan);

// Returns a counter whose budget is the most memory that it can use.
Counter counter_for(const Plan *plan, const Kernel *kernel, const atomic_bool *stop);
void counter_release(Counter *counter);

// Has the plan describe a unit, and hands that to the engine's `count` or `recount`.
nq_status plan_count(const Plan *plan, uint64_t unit, CountUnit *count, Counter *counter,
                     uint128 *value);

static inline void credit_square(const Counter *counter, int row, int column, uint128 weight) {
  counter->squares[row * counter->n + column] += weight;
}

static inline bool counter_stopped(const Counter *counter) {
  return atomic_load_explicit(counter->stop, memory_order_relaxed);
}

#endif
