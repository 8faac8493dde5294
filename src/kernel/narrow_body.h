// These functions narrow a stream for a cluster of the pool. All of a cluster's placements share
// some diagonals, so a streamed placement that takes one of those pairs with none, and is dropped.
#include "kernel/sliced.h"
#include "kernel/vector.h"

// A step tests one streamed placement against a block, by looking up each pair of its rows in a
// table (see steps_body.h). Here a leaf's stream is ready for that: its squares have become 16-bit
// byte offsets into the tables. offsets[0] has those for pairs 0 and 2, and offsets[1] has those
// for pairs 1 and 3.
typedef struct {
  uint32_t *offsets[2];
  // For a sparse block, this has the group of each step. For a dense one, it has the first step of
  // each group.
  uint32_t *groups;
  size_t length;
} Steps;

enum {
  ENTRY_BYTES = BLOCK_SIZE / 8,
  TABLE_BYTES = SLICED_MAX_WIDTH * SLICED_MAX_WIDTH * ENTRY_BYTES,
};

// Returns where two tables start, as two 16-bit offsets. Adding that to the offsets in advance lets
// one base register serve for all the tables.
INLINE uint32_t tables_at(uint32_t low, uint32_t high) { return (high << 16 | low) * TABLE_BYTES; }

// The last vector of a stream reaches past its end. This fills the excess with separators that take
// every diagonal, so that narrowing drops them.
INLINE void close_stream(Stream stream) {
  vec_store(stream.summaries + stream.length, ~(Vec){0});
  vec_store(stream.squares + stream.length, (Vec){0});
}

INLINE unsigned separators_in(Vec squares) { return vec_disjoint_lanes(squares, squares); }

// A stream is narrowed for dense blocks, for sparse ones, or for both. Dense blocks need the
// separators to tell groups apart, and sparse ones need each placement's group number.
typedef enum { FOR_DENSE, FOR_SPARSE, FOR_BOTH } Use;

// Copies the entries that avoid the `taken` diagonals. `to` must have room for all of `from`, and
// `taken` must not be empty.
INLINE Stream narrowed_for(Use use, Stream from, Summary taken, Stream to) {
  size_t length = 0;
  for (size_t at = 0; at < from.length; at += VEC_LANES) {
    Vec summaries = vec_load(from.summaries + at), squares = vec_load(from.squares + at);
    unsigned keep = vec_disjoint_lanes(summaries, vec_splat(taken));
    if (use == FOR_SPARSE) keep &= ~separators_in(squares);
    vec_store(to.squares + length, vec_pack(squares, keep));
    if (use != FOR_DENSE) vec_store(to.groups + length, vec_pack(vec_load(from.groups + at), keep));
    vec_store(to.summaries + length, vec_pack(summaries, keep));
    length += lane_count(keep);
  }
  to.length = length;
  close_stream(to);
  return to;
}

static NOINLINE Stream narrowed(Use use, Stream from, Summary taken, Stream to) {
  return use == FOR_DENSE    ? narrowed_for(FOR_DENSE, from, taken, to)
         : use == FOR_SPARSE ? narrowed_for(FOR_SPARSE, from, taken, to)
                             : narrowed_for(FOR_BOTH, from, taken, to);
}

// Finds the first step of each group. It also adds a second separator after the last one, so that
// the list ends in two steps that count nothing.
INLINE void find_groups(Steps steps) {
  uint32_t *start = steps.groups;
  *start++ = 0;
  Vec next = vec_lane_numbers() + 1;
  for (size_t at = 0; at < steps.length; at += VEC_LANES, next += VEC_LANES) {
    unsigned separators = vec_disjoint_lanes(vec_load(steps.offsets[0] + at), vec_splat(0xFFFF));
    vec_store(start, vec_pack(next, separators));
    start += lane_count(separators);
  }
  steps.offsets[0][steps.length] = steps.offsets[1][steps.length] = 0;
}

// Narrows a stream for a leaf of the tree, and converts what is left into steps.
INLINE Steps steps_of(Stream from, Summary taken, Steps to, bool sparse) {
  to.length = 0;
  for (size_t at = 0; at < from.length; at += VEC_LANES) {
    Vec squares = vec_load(from.squares + at);
    unsigned keep = vec_disjoint_lanes(vec_load(from.summaries + at), vec_splat(taken));
    if (sparse) keep &= ~separators_in(squares);
    Halves kept = (Halves)vec_pack(squares, keep);
    vec_store(to.offsets[0] + to.length, (Vec)((kept & 0xFF) * ENTRY_BYTES) + tables_at(0, 2));
    vec_store(to.offsets[1] + to.length, (Vec)((kept >> 8) * ENTRY_BYTES) + tables_at(1, 3));
    if (sparse) vec_store(to.groups + to.length, vec_pack(vec_load(from.groups + at), keep));
    to.length += lane_count(keep);
  }
  if (!sparse) find_groups(to);
  return to;
}
