// The plan constrained-2 of docs/internals/plans.md. Frozen.
//
// The search's size decides how many pieces there are. They are dealt down its tree, evenly among
// each start's branches, so a piece is found from its number alone and no list is kept.
#include "engine/constrained/unit.h"
#include "engine/scatter.h"

enum {
  PROBES = 256,
  STARTS_IN_A_UNIT = 1 << 20, // some tenths of a second
  FEW_UNITS = 1024,           // a smaller search is still cut this finely, to share it out,
  FEWEST_STARTS = 64,         // while its units have this many starts
  MOST_UNITS = 1 << 30,
};

// The line to branch on, without the squares that lead nowhere at once.
static Branches live_branches(const Remainder *rest) {
  Branches line = fewest_branches(rest), live = line;
  for (Remainder next; line.squares; line.squares &= line.squares - 1)
    if (!take_first_branch(rest, line, &next)) live.squares ^= line.squares & -line.squares;
  return live;
}

static uint64_t branch_count(Branches line) { return (uint64_t)__builtin_popcountll(line.squares); }

static Branches without_first(Branches line, uint64_t count) {
  while (count--) line.squares &= line.squares - 1;
  return line;
}

static void descend(Start *start, Branches line, uint64_t branch) {
  Start next;
  extend_start(start, without_first(line, branch), &next);
  *start = next;
}

// Knuth's estimate of the starts in the search: follow one random branch, and take its siblings to
// be like it. It is in whole numbers, so that every machine gets the same.
static uint128 probe(Start start, uint64_t random) {
  uint128 starts = 0, width = 1;
  while (start.rest.count > 1 && width <= UINT64_MAX) {
    Branches line = live_branches(&start.rest);
    if (!line.squares) break;
    width *= branch_count(line);
    starts += width;
    random = hash_in(random, 0);
    descend(&start, line, random % branch_count(line));
  }
  return starts;
}

static nq_status init(Plan *plan) {
  uint128 starts = 0;
  for (uint64_t i = 0; i < PROBES; i++) starts += probe(empty_start(&plan->problem), i);
  starts /= PROBES;
  uint128 units = starts / STARTS_IN_A_UNIT, finely = starts / FEWEST_STARTS + 1;
  if (units < FEW_UNITS) units = finely < FEW_UNITS ? finely : FEW_UNITS;
  plan->units = units < MOST_UNITS ? (uint64_t)units : MOST_UNITS;
  return NQ_OK;
}

// Blocks the line's squares but for those of the branches `from` up to `to`.
static void keep_branches(Remainder *rest, Branches line, uint64_t from, uint64_t to) {
  uint64_t kept = without_first(line, from).squares ^ without_first(line, to).squares;
  if (!line.is_column) rest->safe[line.index] = kept;
  for (int i = 0; line.is_column && i < rest->count; i++)
    if (!(kept >> i & 1)) rest->safe[i] &= ~(UINT64_C(1) << line.index);
}

static void describe(const Plan *plan, uint64_t unit, void *description) {
  Start *start = description;
  *start = empty_start(&plan->problem);
  Remainder *rest = &start->rest;
  uint64_t piece = scattered(unit, plan->units), pieces = plan->units; // among those of `rest`
  while (pieces > 1 && rest->count > 1) {
    Branches line = live_branches(rest);
    uint64_t branches = branch_count(line);
    if (pieces < branches || !branches) {
      keep_branches(rest, line, branches * piece / pieces, branches * (piece + 1) / pieces);
      return;
    }
    uint64_t branch = ((piece + 1) * branches - 1) / pieces, first = pieces * branch / branches;
    descend(start, line, branch);
    piece -= first;
    pieces = pieces * (branch + 1) / branches - first;
  }
  if (piece > 0) rest->safe[0] = 0; // the first piece has the one row that is left
}

const PlanRules constrained_2 = {
    .name = "constrained-2",
    .divisor = 1,
    .description_bytes = sizeof(Start),
    .init = init,
    .describe = describe,
    .fingerprint = start_fingerprint,
};
