// The enumerator's inner part, which lists every way to fill the last few open rows.
#ifndef NQ_ENGINE_ENUMERATE_TAIL_H
#define NQ_ENGINE_ENUMERATE_TAIL_H

#include "engine/enumerate.h"

enum { TAIL_MIN_ROWS = 7, TAIL_MAX_ROWS = 14 };

// The rows that still have a choice, and the squares left to each.
typedef struct {
  int count;
  int row[PROBLEM_MAX_SIZE];
  uint64_t open[PROBLEM_MAX_SIZE];
} OpenRows;

typedef struct {
  VisitSolution *visit;
  Pulse *pulse;
  void *context;
  bool stopped;
  unsigned steps;
  int n;
  int columns[PROBLEM_MAX_SIZE];
} Walk;

static inline bool walk_goes_on(Walk *walk) {
  enum { STEPS_PER_PULSE = 1 << 14 };
  if (++walk->steps % STEPS_PER_PULSE == 0 && walk->pulse && !walk->stopped)
    walk->stopped = !walk->pulse(walk->context);
  return !walk->stopped;
}

static inline void walk_visit(Walk *walk) {
  walk->stopped = !walk->visit(walk->columns, walk->n, walk->context);
}

// What a queen attacks in a row at this distance.
static inline uint64_t attacked_at(uint64_t queen, int distance) {
  return queen | queen << distance | queen >> distance;
}

typedef struct Tail Tail;

// Tables for walk_tail, which free() releases. Null if memory ran out.
Tail *tail_new(void);
// The rows must be those of a tightened problem, which has a free column for each of them.
void walk_tail(Tail *tail, Walk *walk, const OpenRows *rows);

#endif
