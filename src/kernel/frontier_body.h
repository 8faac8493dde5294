// This is the backtracking over batches of states that frontier.h describes. It is compiled once
// for each instruction set.
#include "kernel/frontier.h"
#include "kernel/vector.h"

typedef struct {
  Vec columns, sums, diffs, safe;
} States;

INLINE States load_states(const FrontierLevel *level, size_t at) {
  return (States){vec_load(level->columns + at), vec_load(level->sums + at),
                  vec_load(level->diffs + at), vec_load(level->safe + at)};
}

// Appends the states that have a safe square, and returns the new end.
INLINE size_t push_live_states(FrontierLevel *level, size_t at, States states) {
  unsigned keep = vec_nonzero_lanes(states.safe);
  vec_store(level->columns + at, vec_pack(states.columns, keep));
  vec_store(level->sums + at, vec_pack(states.sums, keep));
  vec_store(level->diffs + at, vec_pack(states.diffs, keep));
  vec_store(level->safe + at, vec_pack(states.safe, keep));
  return at + lane_count(keep);
}

// Returns the states of the next row, after a queen goes on `square` in each lane. A lane with no
// square yields a state with no safe square, which is then dropped.
INLINE States children_of(States parents, Vec square, uint32_t allowed) {
  States next;
  next.columns = parents.columns | square;
  next.sums = (parents.sums | square) >> 1;
  next.diffs = (parents.diffs | square) << 1;
  next.safe = (Vec)(square != 0) & (allowed & ~(next.columns | next.sums | next.diffs));
  return next;
}

// Makes one pass over the newest batch of a depth. Each state takes its lowest untried square, and
// makes a child with a queen there.
INLINE void expand_batch(Frontier *frontier, int depth) {
  FrontierLevel *level = &frontier->levels[depth], *below = level + 1;
  uint32_t allowed = frontier->allowed[depth + 1];
  size_t end = level->count, first = end > FRONTIER_BATCH ? end - FRONTIER_BATCH : 0;
  size_t kept = first, born = below->count;
  vec_store(level->safe + end, vec_splat(0));
  for (size_t at = first; at < end; at += VEC_LANES) {
    States states = load_states(level, at);
    Vec square = lowest_bits(states.safe);
    born = push_live_states(below, born, children_of(states, square, allowed));
    states.safe ^= square;
    kept = push_live_states(level, kept, states);
  }
  level->count = kept;
  below->count = born;
  frontier->nodes += end - first;
}

// Makes one pass over the last depth, where each safe square completes a placement.
INLINE void finish_batch(Frontier *frontier, FrontierLevel *level) {
  size_t end = level->count, kept = 0;
  vec_store(level->safe + end, vec_splat(0));
  for (size_t at = 0; at < end; at += VEC_LANES) {
    Vec safe = vec_load(level->safe + at), rest = safe ^ lowest_bits(safe);
    unsigned keep = vec_nonzero_lanes(rest);
    vec_store(level->safe + kept, vec_pack(rest, keep));
    kept += lane_count(keep);
  }
  level->count = kept;
  frontier->leaves += end;
  frontier->nodes += end;
}

// Expands the deepest full batch until no depth has one. The depths less than `drained` will
// receive no more states, so they are expanded until they are empty.
INLINE void work_batches(Frontier *frontier, int drained) {
  int last = frontier->row_count - 1, top = drained ? drained - 1 : 0;
  for (int depth = top; depth >= top;) {
    FrontierLevel *level = &frontier->levels[depth];
    if (atomic_load_explicit(frontier->stop, memory_order_relaxed)) level->count = 0;
    if (level->count < (depth < drained ? 1 : FRONTIER_BATCH))
      depth--;
    else if (depth == last)
      finish_batch(frontier, level);
    else
      expand_batch(frontier, depth++);
  }
}

static uint64_t frontier_count(Frontier *frontier, const Taken *starts, size_t count) {
  FrontierLevel *top = frontier->levels;
  frontier->leaves = frontier->nodes = 0;
  for (int depth = 0; depth < frontier->row_count; depth++) frontier->levels[depth].count = 0;
  for (size_t start = 0; start < count; start++) {
    top->columns[top->count] = starts[start].columns;
    top->sums[top->count] = starts[start].sums;
    top->diffs[top->count] = starts[start].diffs;
    top->safe[top->count] =
        safe_in_row(starts[start], (SearchRow){.allowed = frontier->allowed[0]});
    top->count += top->safe[top->count] != 0;
    if (top->count == FRONTIER_BATCH) work_batches(frontier, 0);
  }
  for (int drained = 1; drained <= frontier->row_count; drained++) work_batches(frontier, drained);
  return frontier->leaves;
}
