// The enumerator's inner part, which lists every way to fill the last few rows.
#ifndef NQ_SEARCH_ENUMERATE_TAIL_H
#define NQ_SEARCH_ENUMERATE_TAIL_H

#include "board/remainder.h"
#include "search/enumerate.h"

enum { TAIL_MIN_ROWS = 7, TAIL_MAX_ROWS = 14 };

typedef struct {
  VisitSolution *visit;
  Poll *poll;
  void *context;
  bool stopped;
  unsigned steps;
  int n;
  int columns[PROBLEM_MAX_SIZE];
} Lister;

static inline bool lister_goes_on(Lister *lister) {
  enum { STEPS_PER_POLL = 1 << 14 };
  if (++lister->steps % STEPS_PER_POLL == 0 && lister->poll && !lister->stopped)
    lister->stopped = !lister->poll(lister->context);
  return !lister->stopped;
}

static inline void lister_visit(Lister *lister) {
  lister->stopped = !lister->visit(lister->columns, lister->n, lister->context);
}

typedef struct Tail Tail;

// Tables for list_tail, which free() releases. Null if memory ran out.
Tail *tail_new(void);
// The rows must be those of a tightened problem, which has a free column for each of them.
void list_tail(Tail *tail, Lister *lister, const Remainder *rows);

#endif
