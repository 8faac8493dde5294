// This file gathers the logic that all kernels share. A kernel's file includes it after defining
// the vector operations of vector.h, and so compiles its own copy.
#include "kernel/forward_body.h"
#include "kernel/frontier_body.h"
#include "kernel/join_body.h"
#include "kernel/ops.h"
#include "kernel/sieve_body.h"
#include "kernel/sliced_body.h"

_Static_assert(VEC_BYTES <= MAX_VECTOR_BYTES, "callers size their arrays by the widest vector");

#define KERNEL_OPS                                                                                 \
  {                                                                                                \
    .vector_bytes = VEC_BYTES, .backtrack = frontier_count, .search = search_forward,              \
    .open = open_placements, .extend = extend, .search_scratch_bytes = search_scratch_bytes,       \
    .divide_pool = divide_pool, .prepare_pool = prepare_pool,                                      \
    .sliced_scratch_bytes = sliced_scratch_bytes, .sliced_tally = sliced_tally,                    \
    .interleave = interleave_tables, .join = join_tables, .sieve = sieve                           \
  }
