// The enumerator's inner part, which lists every way to fill the last few rows.
#ifndef NQ_SEARCH_ENUMERATE_TAIL_H
#define NQ_SEARCH_ENUMERATE_TAIL_H

#include "base/progress.h"
#include "board/remainder.h"

enum { TAIL_MIN_ROWS = 7, TAIL_MAX_ROWS = 14 };

typedef struct {
  nq_solution_fn *visit;
  void *data;
  Progress *progress;
  bool stopped;
  int n;
  int columns[PROBLEM_MAX_SIZE];
} Lister;

static inline bool lister_goes_on(Lister *lister) {
  if (!progress_poll(lister->progress, 1)) lister->stopped = true;
  return !lister->stopped;
}

static inline void lister_visit(Lister *lister) {
  lister->stopped = !lister->visit(lister->columns, lister->n, lister->data);
}

typedef struct Tail Tail;

// Tables for list_tail, which free() releases. Null if memory ran out.
Tail *tail_new(void);
// The rows must be those of a tightened problem, which has a free column for each of them.
void list_tail(Tail *tail, Lister *lister, const Remainder *rows);

#endif
