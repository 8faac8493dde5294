// Narrows a stream to the placements that keep off the diagonals which a cluster of seeds shares.
#include "kernel/sliced.h"
#include "kernel/vector.h"

// Room for the narrowed streams on one path down the tree. Each is about half its parent.
typedef struct {
  uint32_t *squares;
  Signature *signatures;
  size_t capacity;
} StreamStack;

typedef struct {
  Stream stream;
  size_t stack_used;
} Narrowed;

static size_t stack_capacity(Stream stream) { return 3 * (stream.length + STREAM_SLACK); }

static uint32_t shifted_half(uint32_t half, int by) {
  return (by < 0 ? half >> -by : half << by) & 0xFFFF;
}

static Signature shifted_signature(Signature signature, SlicedRow by) {
  return shifted_half(signature & 0xFFFF, by.sum) | shifted_half(signature >> 16, by.diff) << 16;
}

// A leaf needs no signatures. What lies past the stream's end is copied too, and never read.
INLINE Narrowed narrowed(Narrowed parent, Signature taken, StreamStack stack, bool is_leaf) {
  Stream from = parent.stream;
  if (!taken || parent.stack_used + from.length + 2 * STREAM_SLACK > stack.capacity) return parent;
  uint32_t *squares = stack.squares + parent.stack_used;
  Signature *signatures = stack.signatures + parent.stack_used;
  size_t length = 0;
  for (size_t at = 0; at < from.length; at += VEC_LANES) {
    Vec signature = vec_load(from.signatures + at);
    unsigned keep = vec_disjoint_lanes(signature, vec_splat(taken));
    vec_store(squares + length, vec_pack(vec_load(from.squares + at), keep));
    if (!is_leaf) vec_store(signatures + length, vec_pack(signature, keep));
    length += lane_count(keep);
  }
  length = length < from.length ? length : from.length;
  return (Narrowed){{squares, signatures, length, from.set_count},
                    parent.stack_used + round_up(length, VEC_LANES)};
}
