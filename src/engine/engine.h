// An engine counts what its plans describe. Its counters never see a unit's number, so making them
// faster cannot change a record. Threads, progress, shards and MPI are the runner's business.
#ifndef NQ_ENGINE_ENGINE_H
#define NQ_ENGINE_ENGINE_H

#include "base/parallel.h"
#include "engine/plan.h"
#include "kernel/kernel.h"

// One thread's means to count units.
typedef struct {
  const Engine *engine;
  const Kernel *kernel;
  const atomic_bool *stop; // never null; once set, a unit ends with NQ_STOPPED within a moment
  size_t budget;           // of bytes, from the plan's least_bytes to its most_bytes
  Worker *worker;          // with this counter as its state; null if no thread can help
  int threads;             // that the job has, or 0 if there is no worker
  double seconds;          // that they are predicted to take between them
  void *workspace;         // the engine's own; starts null
  void *description;       // room for the unit in hand
  // Null, or by row * n + column: each solution also adds its weight to the squares of its queens.
  uint128 *squares;
  int n;
} Counter;

typedef nq_status CountUnit(Counter *counter, const void *description, uint128 *value);

struct Engine {
  const char *name; // as in --engine
  int max_size;
  bool uses_kernel;
  // Sets the engine's part of the plan. Null if that is all zeros.
  nq_status (*prepare)(Plan *plan);
  CountUnit *count;   // heeds Counter.squares, if the engine is one that users may choose
  CountUnit *recount; // the same value by other code, for audits; slower
  // About how many times as long as `count` that takes, over the plan's units. Null: as long.
  double (*recount_slowdown)(const Plan *plan);
  void (*release_workspace)(void *workspace); // null if it keeps none
};

extern const Engine split_engine, backtrack_engine, reference_engine, constrained_engine;
// These count only the solutions that the rotation maps to themselves, on an open board.
extern const Engine half_turn_engine, quarter_turn_engine;

// An engine and one of its plans. What is null is left to the default: the fastest engine for the
// problem, and its newest plan.
typedef struct {
  const Engine *engine;
  const PlanRules *rules;
} Choice;

// Neither field of the choice is null. NQ_ERROR_SIZE if the engine does not reach the problem's
// size. Quick at any size.
nq_status plan_build(Plan *plan, Choice choice, const Problem *problem);
void plan_release(Plan *plan);

// Its budget is the most that it can use.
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
