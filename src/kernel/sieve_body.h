// The sieve filters a list of placements, and keeps those that avoid some diagonals. It is the only
// kernel function that an audit's recount uses. No ordinary count uses it, so a fault in it cannot
// affect both.
#include "kernel/sliced.h"
#include "kernel/vector.h"

INLINE size_t sieve_fields(Placements from, size_t count, Taken taken, Placements to,
                           bool labels_only) {
  size_t kept = 0;
  for (size_t at = 0; at < count; at += VEC_LANES) {
    Vec sums = vec_load(from.sums + at), diffs = vec_load(from.diffs + at);
    unsigned keep = vec_disjoint_lanes((sums & taken.sums) | (diffs & taken.diffs), ~(Vec){0});
    if (__builtin_expect(count - at < VEC_LANES, 0)) keep &= (1U << (count - at)) - 1;
    vec_store(to.labels + kept, vec_pack(vec_load(from.labels + at), keep));
    if (!labels_only) {
      vec_store(to.sums + kept, vec_pack(sums, keep));
      vec_store(to.diffs + kept, vec_pack(diffs, keep));
    }
    kept += lane_count(keep);
  }
  return kept;
}

static size_t sieve(Placements from, size_t count, Taken taken, Placements to) {
  return to.sums ? sieve_fields(from, count, taken, to, false)
                 : sieve_fields(from, count, taken, to, true);
}
