// The plan constrained-1 of docs/internals/plans.md: a unit is the Start of a few queens.
// Frozen.
#include <stdlib.h>
#include <string.h>

#include "engine/constrained/unit.h"
#include "engine/scatter.h"

enum { UNITS_WANTED = 1024 }; // at most; a small search gets fewer

// Branches breadth first until enough starts wait in the queue. Those are the units.
static nq_status list_starts(Plan *plan) {
  enum { CAPACITY = UNITS_WANTED + PROBLEM_MAX_SIZE };
  Start *queue = malloc(sizeof *queue * 2 * CAPACITY);
  if (!queue) return NQ_ERROR_MEMORY;
  queue[0] = empty_start(&plan->problem);
  size_t head = 0, tail = 1;
  while (head < tail && tail - head < UNITS_WANTED && queue[head].rest.count > 1) {
    for (Branches line = fewest_branches(&queue[head].rest); line.squares;
         line.squares &= line.squares - 1)
      tail += extend_start(&queue[head], line, &queue[tail]);
    if (++head == CAPACITY) {
      memmove(queue, queue + head, sizeof *queue * (tail - head));
      tail -= head;
      head = 0;
    }
  }
  plan->index = memmove(queue, queue + head, sizeof *queue * (tail - head));
  plan->units = tail - head;
  return NQ_OK;
}

static void describe(const Plan *plan, uint64_t unit, void *description) {
  const Start *all = plan->index;
  *(Start *)description = all[scattered(unit, plan->units)];
}

const PlanRules constrained_1 = {
    .name = "constrained-1",
    .divisor = 1,
    .description_bytes = sizeof(Start),
    .init = list_starts,
    .describe = describe,
    .fingerprint = start_fingerprint,
};
