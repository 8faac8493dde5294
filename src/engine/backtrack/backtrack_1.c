// The plan backtrack-1 of docs/internals/plans.md: a unit is a placement of the first few rows.
// Frozen.
#include <stdlib.h>

#include "engine/backtrack/unit.h"
#include "engine/scatter.h"
#include "engine/signature.h"

typedef struct {
  Taken taken;
  uint32_t weight;
} Prefix;

typedef struct {
  SearchRow rows[FRONTIER_MAX_ROWS];
  int depth; // how many rows each prefix fills
  size_t count;
  Prefix prefixes[];
} Prefixes;

// Enough to share between many workers, yet few enough that each fills the frontier's batches.
static size_t prefixes_wanted(int n) { return (size_t)1 << 2 * (n < 12 ? 0 : n > 20 ? 8 : n - 12); }

static uint32_t mirror_weight(int n, uint32_t first_square) {
  int column = __builtin_ctz(first_square);
  return 2 * column + 1 < n ? 2 : 2 * column + 1 == n;
}

// The prefixes that are one row longer, in lexicographic order. Frees the shorter ones.
static Prefixes *extended(Prefixes *shorter, int n, bool mirrored) {
  SearchRow row = shorter->rows[shorter->depth];
  Prefixes *longer = malloc(sizeof *longer + shorter->count * (size_t)n * sizeof(Prefix));
  if (longer) {
    *longer = *shorter;
    longer->depth++;
    longer->count = 0;
  }
  for (size_t i = 0; longer && i < shorter->count; i++) {
    Prefix parent = shorter->prefixes[i];
    for (uint32_t safe = safe_in_row(parent.taken, row); safe; safe &= safe - 1) {
      uint32_t square = safe & -safe;
      uint32_t weight = mirrored && !shorter->depth ? mirror_weight(n, square) : parent.weight;
      if (weight)
        longer->prefixes[longer->count++] =
            (Prefix){rolled(with_queen(parent.taken, row, square)), weight};
    }
  }
  free(shorter);
  return longer;
}

static nq_status list_prefixes(Plan *plan) {
  int n = plan->problem.n;
  Problem tight = problem_tightened(&plan->problem);
  Prefixes *all = calloc(1, sizeof *all + sizeof(Prefix));
  if (!all) return NQ_ERROR_MEMORY;
  for (int row = 0; row < n; row++) all->rows[row].allowed = (uint32_t)tight.allowed[row];
  all->prefixes[all->count++].weight = 1;
  do {
    all = extended(all, n, !problem_is_constrained(&plan->problem));
    if (!all) return NQ_ERROR_MEMORY;
  } while (all->depth < n && all->count < prefixes_wanted(n));
  plan->index = all;
  plan->units = all->count;
  return NQ_OK;
}

static void describe(const Plan *plan, uint64_t number, void *description) {
  const Prefixes *all = plan->index;
  Prefix prefix = all->prefixes[scattered(number, plan->units)];
  BacktrackUnit *unit = description;
  *unit = (BacktrackUnit){.weight = prefix.weight};
  for (int row = all->depth; row < plan->problem.n; row++, prefix.taken = rolled(prefix.taken))
    unit->safe[unit->row_count++] = safe_in_row(prefix.taken, all->rows[row]);
}

static uint64_t fingerprint(const void *description) {
  const BacktrackUnit *unit = description;
  uint64_t hash = hash_in(0, unit->weight);
  for (int row = 0; row < unit->row_count; row++) hash = hash_in(hash, unit->safe[row]);
  return hash;
}

const PlanRules backtrack_1 = {
    .name = "backtrack-1",
    .divisor = 1,
    .description_bytes = sizeof(BacktrackUnit),
    .init = list_prefixes,
    .describe = describe,
    .fingerprint = fingerprint,
};
