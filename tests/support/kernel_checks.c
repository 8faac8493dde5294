#include "support/kernel_checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/list_checks.h"
#include "support/random.h"
#include "support/search_checks.h"

static const atomic_bool never = false;

static void *allocated(void *memory) {
  if (!memory) abort();
  return memory;
}

static void *zeroed(size_t count, size_t size) { return allocated(calloc(count, size)); }

// ---- The sliced tally ----

enum { SLOTS = 32, SUMMARY_SHIFT = 3 };
enum { UNWRITTEN = 0xFF }; // fills new memory

typedef struct {
  int width, pooled, pooled_queens; // few queens leave many survivors, which carry far
  int rows, row_sets, column_sets, group_size;
} Trial;

static void *aligned(size_t bytes) {
  bytes = round_up(bytes, 64);
  return memset(allocated(aligned_alloc(64, bytes)), UNWRITTEN, bytes);
}

static bool is_unwritten(const uint8_t *bytes, size_t count) {
  for (size_t at = 0; at < count; at++)
    if (bytes[at] != UNWRITTEN) return false;
  return true;
}

static Placements new_placements(size_t count) {
  size_t bytes = (round_up(count, BLOCK_SIZE) + SLICED_SLACK) * sizeof(uint32_t);
  return (Placements){aligned(bytes), aligned(bytes), aligned(bytes)};
}

static void free_placements(Placements placements) {
  free(placements.sums);
  free(placements.diffs);
  free(placements.labels);
}

static SearchRow row_of(Trial trial, int row_set, int row) {
  uint32_t shift = (uint32_t)(row_set + 2 * row) % 16;
  return (SearchRow){(1U << trial.width) - 1, shift, 15 - shift};
}

// Appends a placement to the stream, and returns its diagonals. Rows that are paired differ.
static Taken stream_at_random(Stream *stream, Trial trial, uint32_t group, uint64_t *random) {
  Taken taken = {0};
  uint32_t squares = 0;
  for (int row = 0, square = 0; row < trial.rows; row++) {
    square = (square + 1 + random_below(random, trial.width - 1)) % trial.width;
    taken = with_queen(taken, row_of(trial, (int)group / trial.column_sets, row), 1U << square);
    int scale = row % 2 == 0 && row + 1 < trial.rows ? trial.width : 1;
    squares += (uint32_t)(square * scale) << row / 2 * 8;
  }
  stream->squares[stream->length] = squares;
  stream->groups[stream->length] = group;
  stream->summaries[stream->length++] =
      (taken.sums >> SUMMARY_SHIFT & 0xFFFF) | taken.diffs >> SUMMARY_SHIFT << 16;
  return taken;
}

// The solutions are in the order that the pool had before it was prepared.
typedef struct {
  uint32_t *cells, *multipliers;
  uint64_t *solutions;
} Expected;

// Makes the stream, and counts its pairs with the pool one by one.
static void make_stream(Stream *stream, const Pool *pool, Trial trial, Expected expected,
                        uint64_t *random) {
  for (uint32_t group = 0; group < (uint32_t)(trial.row_sets * trial.column_sets); group++) {
    for (int left = random_below(random, trial.group_size + 1); left; left--) {
      Taken taken = stream_at_random(stream, trial, group, random);
      for (size_t i = 0; i < pool->count; i++) {
        if (pool->placements.sums[i] & taken.sums || pool->placements.diffs[i] & taken.diffs)
          continue;
        uint32_t cell = pool->placements.labels[i] + group;
        expected.cells[cell]++;
        expected.solutions[i] += expected.multipliers[cell];
      }
    }
    stream->squares[stream->length] = 0;
    stream->summaries[stream->length++] = 0;
  }
}

static bool cells_hold(const Cells *cells, size_t count, const uint32_t *expected) {
  for (size_t at = 0; at < count; at++) {
    for (int digit = 0; digit < cells->digit_count; digit++)
      if (cells_digit(cells, digit)[at] >= DIGIT_LIMIT) return false;
    if (cells_value(cells, at) != expected[at]) return false;
  }
  return true;
}

// False if the tally wrote past the scratch that it asked for.
static bool run_tally(const KernelOps *ops, const SlicedTally *tally) {
  enum { MARGIN = 1 << 20 };
  size_t bytes = ops->sliced_scratch_bytes(tally->stream.length);
  uint8_t *scratch = aligned(bytes + MARGIN);
  ops->sliced_tally(tally, scratch);
  bool within = is_unwritten(scratch + bytes, MARGIN);
  free(scratch);
  return within;
}

// Adding 0 to an unwritten cell makes it carry, which shows a kernel that goes past the last row.
static bool tallies_to(const KernelOps *ops, SlicedTally tally, size_t count,
                       const uint32_t *expected) {
  Cells cells = {0};
  if (!cells_reset(&cells, count + MAX_VECTOR_BYTES)) abort();
  memset(cells_digit(&cells, 0), 0, count);
  memset(cells_digit(&cells, 0) + count, UNWRITTEN, MAX_VECTOR_BYTES);
  tally.cells = &cells;
  bool right = run_tally(ops, &tally) && cells_hold(&cells, count, expected) &&
               is_unwritten(cells_digit(&cells, 0) + count, MAX_VECTOR_BYTES);
  for (int digit = 0; digit < MAX_DIGITS; digit++) buffer_release(&cells.digits[digit]);
  return right;
}

// For counts by square.
static bool credits_to(const KernelOps *ops, SlicedTally tally, const uint32_t *origins,
                       Expected expected) {
  Crediting crediting = {expected.multipliers, zeroed(tally.pool->count, sizeof(uint64_t))};
  tally.crediting = &crediting;
  bool right = run_tally(ops, &tally);
  for (size_t at = 0; at < tally.pool->count; at++)
    right &= crediting.solutions[at] == (origins[at] ? expected.solutions[origins[at] - 1] : 0);
  free(crediting.solutions);
  return right;
}

// Returns the place that each placement had, counted from 1. It is 0 for those that fill a block.
static uint32_t *prepare(const KernelOps *ops, Pool *pool) {
  uint32_t *labels = pool->placements.labels, *listed = zeroed(pool->count + 1, sizeof *listed);
  for (uint32_t at = 0; at < pool->count; at++) {
    listed[at + 1] = labels[at];
    labels[at] = at + 1;
  }
  // The pool is divided once, if it can be, and the part at its back is sorted first.
  PoolPart parts[2] = {[1] = pad_pool(pool)};
  if (pool->count > 2 * (size_t)BLOCK_SIZE) parts[0] = ops->divide_pool(pool, &parts[1]);
  pool->cluster_count = 0;
  for (PoolPart *part = parts; part < parts + 2; part++) {
    if (part->from == part->to) continue;
    part->clusters = pool->clusters + pool->cluster_count;
    ops->prepare_pool(pool, part, &never);
    pool->cluster_count += part->cluster_count;
  }
  uint32_t *origins = zeroed(pool->count, sizeof *origins);
  for (size_t at = 0; at < pool->count; at++) {
    origins[at] = labels[at];
    labels[at] = listed[origins[at]];
  }
  free(listed);
  return origins;
}

static bool passes(const KernelOps *ops, Trial trial, uint64_t *random) {
  size_t count = (size_t)trial.pooled, groups = (size_t)trial.row_sets * (size_t)trial.column_sets;
  size_t row = round_up(groups, ops->vector_bytes);
  Pool pool = {new_placements(count), count, SUMMARY_SHIFT,
               aligned(most_clusters(count / BLOCK_SIZE + 1) * sizeof(Cluster)), 0};
  for (size_t i = 0; i < count; i++) {
    pool.placements.sums[i] = random_set(random, 32, trial.pooled_queens);
    pool.placements.diffs[i] = random_set(random, 32, trial.pooled_queens);
    pool.placements.labels[i] = (uint32_t)(i * SLOTS / count * row);
  }
  Placements streamed = new_placements(groups * (size_t)(trial.group_size + 1));
  SlicedTally tally = {.pool = &pool,
                       .stream = stream_in(streamed, 0),
                       .row_sets = (size_t)trial.row_sets,
                       .column_sets = (size_t)trial.column_sets,
                       .row_count = trial.rows,
                       .width = trial.width,
                       .stop = &never};
  for (int set = 0; set < trial.row_sets; set++)
    for (int i = 0; i < trial.rows; i++) tally.rows[set][i] = row_of(trial, set, i);
  Expected expected = {zeroed(SLOTS * row, sizeof(uint32_t)), zeroed(SLOTS * row, sizeof(uint32_t)),
                       zeroed(count, sizeof(uint64_t))};
  // Near the limit, so that a sum which is too narrow overflows.
  for (size_t cell = 0; cell < SLOTS * row; cell++)
    expected.multipliers[cell] = (uint32_t)(MOST_DENSE_MULTIPLIER - random_below(random, 1 << 16));
  make_stream(&tally.stream, &pool, trial, expected, random);
  uint32_t *origins = prepare(ops, &pool);
  // Densely, sparsely, and with some blocks each way.
  const size_t thresholds[] = {0, SIZE_MAX, tally.stream.length / 8};
  bool right = true;
  for (size_t i = 0; i < sizeof thresholds / sizeof *thresholds; i++) {
    tally.sparse_below = thresholds[i];
    tally.prefetching = i > 0;
    right &= tallies_to(ops, tally, SLOTS * row, expected.cells) &&
             credits_to(ops, tally, origins, expected);
  }
  free(origins);
  free(expected.cells);
  free(expected.multipliers);
  free(expected.solutions);
  free(pool.clusters);
  free_placements(pool.placements);
  free_placements(streamed);
  return right;
}

static bool sliced_tally_is_right(const KernelOps *ops) {
  static const Trial trials[] = {
      {4, 1, 1, 2, 1, 1, 5},       {8, 511, 1, 2, 3, 5, 90},    {9, 512, 4, 3, 1, 16, 9},
      {10, 513, 2, 4, 1, 17, 60},  {11, 1025, 3, 5, 3, 11, 30}, {12, 5000, 5, 6, 5, 13, 20},
      {15, 3000, 6, 7, 8, 8, 20},  {16, 2500, 4, 8, 2, 40, 25}, {6, 6000, 1, 2, 1, 31, 40},
      {13, 9000, 7, 6, 7, 23, 12}, {7, 2000, 1, 3, 2, 64, 200}, {14, 1500, 8, 8, 8, 1, 2},
  };
  uint64_t random = 2;
  bool right = true;
  for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
    right &= passes(ops, trials[i], &random);
  return right;
}

// ---- The join ----

enum { TABLE_CELLS = 3 * TABLE_ALIGN };

static bool joins_exactly(const KernelOps *ops, size_t count, int least, uint64_t *random) {
  uint8_t(*tables)[MAX_VECTOR_BYTES][TABLE_CELLS] = aligned(2 * sizeof *tables);
  void *interleaved[2];
  for (int team = 0; team < 2; team++) {
    const uint8_t *starts[MAX_VECTOR_BYTES];
    for (size_t table = 0; table < MAX_VECTOR_BYTES; table++) {
      starts[table] = tables[team][table];
      for (int cell = 0; cell < TABLE_CELLS; cell++)
        tables[team][table][cell] = (uint8_t)(least + random_below(random, DIGIT_LIMIT - least));
    }
    interleaved[team] = aligned(sizeof *tables);
    ops->interleave(starts, TABLE_CELLS, interleaved[team]);
  }
  CellPair *pairs = aligned((count + 1) * sizeof *pairs);
  uint64_t totals[MAX_VECTOR_BYTES] = {0}, expected[MAX_VECTOR_BYTES] = {0};
  for (CellPair *pair = pairs; pair < pairs + count; pair++) {
    pair->light = (uint32_t)random_below(random, TABLE_CELLS);
    pair->dark = (uint32_t)random_below(random, TABLE_CELLS);
    for (size_t table = 0; table < ops->vector_bytes; table++)
      expected[table] += (uint64_t)tables[0][table][pair->light] * tables[1][table][pair->dark];
  }
  ops->join(interleaved[0], interleaved[1], pairs, count, totals);
  free(pairs);
  free(interleaved[0]);
  free(interleaved[1]);
  free(tables);
  return memcmp(totals, expected, sizeof totals) == 0;
}

static bool join_is_right(const KernelOps *ops) {
  uint64_t random = 3;
  bool right = true;
  for (size_t count = 0; count < 10; count++) right &= joins_exactly(ops, count, 0, &random);
  // The largest digits, in numbers that take the sums past 32 bits.
  return right && joins_exactly(ops, 300001, DIGIT_LIMIT - 2, &random);
}

// ---- Every member ----

typedef struct {
  const char *member;
  bool (*is_right)(const KernelOps *ops);
} Check;

// Members that only work together share a check.
static const Check checks[] = {
    {"vector_bytes", join_is_right},
    {"backtrack", backtrack_is_right},
    {"search_scratch_bytes", search_is_right},
    {"search", search_is_right},
    {"open", open_is_right},
    {"extend", extend_is_right},
    {"divide_pool", sliced_tally_is_right},
    {"prepare_pool", sliced_tally_is_right},
    {"sliced_scratch_bytes", sliced_tally_is_right},
    {"sliced_tally", sliced_tally_is_right},
    {"interleave", join_is_right},
    {"join", join_is_right},
    {"sieve", sieve_is_right},
};
enum { MEMBERS = sizeof checks / sizeof *checks };

_Static_assert(sizeof(KernelOps) == MEMBERS * sizeof(size_t),
               "every member of KernelOps needs a check in this list");

int failed_kernel_checks(const char *name, const KernelOps *ops) {
  bool right[MEMBERS];
  int failed = 0;
  for (int i = 0; i < MEMBERS; i++) {
    int first = 0;
    while (checks[first].is_right != checks[i].is_right) first++;
    right[i] = first < i ? right[first] : checks[i].is_right(ops);
    if (!right[i]) fprintf(stderr, "%s: the check of %s failed\n", name, checks[i].member);
    failed += !right[i];
  }
  return failed;
}
