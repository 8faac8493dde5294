// The plan backtrack-1 of docs/internals/plans.md: a unit is a placement of the first few rows.
// Frozen.
#include <stdlib.h>
#include <string.h>

#include "engine/backtrack/unit.h"
#include "engine/scatter.h"
#include "engine/signature.h"

typedef struct {
  SearchRow rows[FRONTIER_MAX_ROWS];
  int n;
  bool mirrored;
  size_t depth, count; // how many rows each prefix fills, and how many prefixes there are
  uint8_t columns[];   // of their queens, one prefix after another
} Prefixes;

// Enough to share between many workers, yet few enough that each fills the frontier's batches.
static size_t prefixes_wanted(int n) { return (size_t)1 << 2 * (n < 12 ? 0 : n > 20 ? 8 : n - 12); }

static uint32_t weight_of(const Prefixes *all, int first_column) {
  if (!all->mirrored) return 1;
  return 2 * first_column + 1 < all->n ? 2 : 2 * first_column + 1 == all->n;
}

static Taken taken_by(const Prefixes *all, const uint8_t *prefix) {
  Taken taken = {0};
  for (size_t row = 0; row < all->depth; row++)
    taken = rolled(with_queen(taken, all->rows[row], UINT32_C(1) << prefix[row]));
  return taken;
}

// The prefixes that are one row longer, in lexicographic order. Frees the shorter ones.
static Prefixes *extended(Prefixes *shorter) {
  size_t depth = shorter->depth;
  SearchRow row = shorter->rows[depth];
  size_t most = shorter->count * (size_t)__builtin_popcount(row.allowed);
  Prefixes *longer = malloc(sizeof *longer + most * (depth + 1));
  if (longer) {
    *longer = *shorter;
    longer->depth++;
    longer->count = 0;
  }
  for (size_t i = 0; longer && i < shorter->count; i++) {
    const uint8_t *parent = shorter->columns + i * depth;
    for (uint32_t safe = safe_in_row(taken_by(shorter, parent), row); safe; safe &= safe - 1) {
      uint8_t *child = memcpy(longer->columns + longer->count * longer->depth, parent, depth);
      child[depth] = (uint8_t)__builtin_ctz(safe);
      longer->count += weight_of(longer, child[0]) > 0;
    }
  }
  free(shorter);
  return longer;
}

static nq_status list_prefixes(Plan *plan) {
  int n = plan->problem.n;
  Problem tight = problem_tightened(&plan->problem);
  Prefixes *all = malloc(sizeof *all);
  if (!all) return NQ_ERROR_MEMORY;
  *all = (Prefixes){.n = n, .mirrored = !problem_is_constrained(&plan->problem), .count = 1};
  for (int row = 0; row < n; row++) all->rows[row].allowed = (uint32_t)tight.allowed[row];
  do {
    all = extended(all);
    if (!all) return NQ_ERROR_MEMORY;
  } while (all->depth < (size_t)n && all->count < prefixes_wanted(n));
  plan->index = all;
  plan->units = all->count;
  return NQ_OK;
}

static void describe(const Plan *plan, uint64_t number, void *description) {
  const Prefixes *all = plan->index;
  const uint8_t *prefix = all->columns + scattered(number, plan->units) * all->depth;
  BacktrackUnit *unit = description;
  *unit = (BacktrackUnit){.weight = weight_of(all, prefix[0])};
  memcpy(unit->prefix, prefix, all->depth);
  Taken taken = taken_by(all, prefix);
  for (int row = (int)all->depth; row < all->n; row++, taken = rolled(taken))
    unit->safe[unit->row_count++] = safe_in_row(taken, all->rows[row]);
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
