#include "support/kernel_checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/list_checks.h"
#include "support/random.h"

static const atomic_bool never = false;

static void *allocated(void *memory) {
  if (!memory) abort();
  return memory;
}

// ---- The frontier ----

enum { CELLS = 251, MOST_STARTS = 600 };

typedef struct {
  Frontier frontier;
  Taken starts[MOST_STARTS];
  uint16_t cell_of[1 << 16];
  uint32_t cells[3][CELLS]; // by the kernel, by the portable one, by recursion
} FrontierCase;

static uint64_t recurse(FrontierCase *test, int depth, Taken taken, bool rolling) {
  if (depth == test->frontier.row_count) {
    if (!rolling) test->cells[2][test->cell_of[taken.columns]]++;
    return 1;
  }
  SearchRow row = test->frontier.rows[depth];
  uint64_t count = 0;
  for (uint32_t open = safe_in_row(taken, row); open; open &= open - 1) {
    Taken next = with_queen(taken, row, open & -open);
    if (!rolling && depth + 1 == test->frontier.tally.second_quarter) next.columns = 0;
    count += recurse(test, depth + 1, rolling ? rolled(next) : next, rolling);
  }
  return count;
}

// The boards have all 32 columns, or all 16 of a quarter, so that every lane bit is used.
static void randomise(FrontierCase *test, bool rolling, uint64_t *random) {
  uint32_t width = rolling ? UINT32_MAX : UINT16_MAX;
  test->frontier.row_count = 1 + random_below(random, 4);
  test->frontier.tally.second_quarter = random_below(random, test->frontier.row_count);
  for (int i = 0; i < test->frontier.row_count; i++) {
    uint32_t shift = rolling ? 0 : (uint32_t)random_below(random, 17);
    test->frontier.rows[i] =
        (SearchRow){random_bits(random) & width, shift, rolling ? 0 : 16 - shift};
  }
  for (int i = 0; i < MOST_STARTS; i++)
    test->starts[i] = (Taken){random_set(random, rolling ? 32 : 16, 3), random_set(random, 32, 7),
                              random_set(random, 32, 7)};
  memset(test->cells, 0, sizeof test->cells);
}

static bool searches_agree(const KernelOps *ops, FrontierCase *test, size_t count, bool rolling) {
  uint64_t expected = 0;
  for (size_t i = 0; i < count; i++) expected += recurse(test, 0, test->starts[i], rolling);
  const KernelOps *both[2] = {ops, &portable_ops};
  bool agree = true;
  for (int i = 0; i < 2; i++) {
    test->frontier.tally.cells = test->cells[i];
    FrontierSearch *search = rolling ? both[i]->count : both[i]->tally;
    agree &= search(&test->frontier, test->starts, count) == expected &&
             memcmp(test->cells[i], test->cells[2], sizeof test->cells[i]) == 0;
  }
  return agree;
}

static bool search_is_right(const KernelOps *ops, bool rolling) {
  static const size_t counts[] = {0,  1,  3,  4,  5,   7,   8,   9,
                                  15, 16, 17, 33, 255, 256, 257, MOST_STARTS};
  FrontierCase *test = allocated(calloc(1, sizeof *test));
  for (int set = 0; set < 1 << 16; set++) test->cell_of[set] = (uint16_t)(set % CELLS);
  test->frontier.stop = &never;
  test->frontier.tally.cell_of = test->cell_of;
  uint64_t random = 1;
  bool right = true;
  for (size_t round = 0; round < 4 * sizeof counts / sizeof *counts; round++) {
    randomise(test, rolling, &random);
    right &= searches_agree(ops, test, counts[round / 4], rolling);
  }
  free(test);
  return right;
}

static bool count_is_right(const KernelOps *ops) { return search_is_right(ops, true); }
static bool tally_is_right(const KernelOps *ops) { return search_is_right(ops, false); }

// ---- The sliced tally ----

enum { SLOTS = 32, SUMMARY_SHIFT = 3 };
enum { UNWRITTEN = 0xFF }; // fills new memory

typedef struct {
  int width, pooled, pooled_queens; // few queens leave many survivors, which carry far
  int rows, groups, group_size;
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

static SearchRow row_of(Trial trial, int row) {
  return (SearchRow){(1U << trial.width) - 1, (uint32_t)(2 * row), (uint32_t)(15 - 2 * row)};
}

// Appends a placement to the stream, and returns its diagonals. Rows that are paired differ.
static Taken stream_at_random(Stream *stream, Trial trial, uint32_t group, uint64_t *random) {
  Taken taken = {0};
  uint32_t squares = 0;
  for (int row = 0, square = 0; row < trial.rows; row++) {
    square = (square + 1 + random_below(random, trial.width - 1)) % trial.width;
    taken = with_queen(taken, row_of(trial, row), 1U << square);
    int scale = row % 2 == 0 && row + 1 < trial.rows ? trial.width : 1;
    squares += (uint32_t)(square * scale) << row / 2 * 8;
  }
  stream->squares[stream->length] = squares;
  stream->groups[stream->length] = group;
  stream->summaries[stream->length++] =
      (taken.sums >> SUMMARY_SHIFT & 0xFFFF) | taken.diffs >> SUMMARY_SHIFT << 16;
  return taken;
}

// The pool's shares are in the order that it had before it was prepared.
typedef struct {
  uint32_t *cells, *worths;
  uint64_t *pool_shares, *stream_shares;
} Expected;

// Makes the stream, and counts its pairs with the pool one by one.
static void make_stream(Stream *stream, const Pool *pool, Trial trial, Expected expected,
                        uint64_t *random) {
  for (uint32_t group = 0; group < (uint32_t)trial.groups; group++) {
    for (int left = random_below(random, trial.group_size + 1); left; left--) {
      Taken taken = stream_at_random(stream, trial, group, random);
      for (size_t i = 0; i < pool->count; i++) {
        if (pool->placements.sums[i] & taken.sums || pool->placements.diffs[i] & taken.diffs)
          continue;
        uint32_t cell = pool->placements.labels[i] + group;
        expected.cells[cell]++;
        expected.pool_shares[i] += expected.worths[cell];
        expected.stream_shares[stream->length - 1] += expected.worths[cell];
      }
    }
    for (uint32_t left = SLICED_RUN; left--; stream->length++) {
      stream->squares[stream->length] = left << 8;
      stream->summaries[stream->length] = 0;
    }
  }
}

static bool cells_hold(const Cells *cells, size_t count, const uint32_t *expected) {
  for (size_t at = 0; at < count; at++) {
    uint64_t value = 0;
    for (int digit = 0; digit < cells->digit_count; digit++) {
      if (cells_digit(cells, digit)[at] >= DIGIT_LIMIT) return false;
      value += (uint64_t)cells_digit(cells, digit)[at] << DIGIT_BITS * digit;
    }
    if (value != expected[at]) return false;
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

// Densely, sparsely, and with some blocks each way. Adding 0 to an unwritten cell makes it carry,
// which shows a kernel that goes further than its group_step says.
static bool tallies_to(const KernelOps *ops, SlicedTally tally, size_t count,
                       const uint32_t *expected) {
  const size_t thresholds[] = {0, SIZE_MAX, tally.stream.length / 8};
  Cells cells = {0};
  bool right = true;
  for (size_t i = 0; i < sizeof thresholds / sizeof *thresholds; i++) {
    if (!cells_reset(&cells, count + MAX_VECTOR_BYTES)) abort();
    memset(cells_digit(&cells, 0), 0, count);
    memset(cells_digit(&cells, 0) + count, UNWRITTEN, MAX_VECTOR_BYTES);
    tally.cells = &cells;
    tally.sparse_below = thresholds[i];
    tally.prefetching = i > 0;
    right &= run_tally(ops, &tally) && cells_hold(&cells, count, expected) &&
             is_unwritten(cells_digit(&cells, 0) + count, MAX_VECTOR_BYTES);
  }
  cells_release(&cells);
  return right;
}

static void *zeroed(size_t count, size_t size) { return allocated(calloc(count, size)); }

// For counts by square. It numbers the stream's placements, in place of their groups.
static bool shares_to(const KernelOps *ops, SlicedTally tally, const uint32_t *origins,
                      Expected expected) {
  size_t pooled = tally.pool->count, streamed = tally.stream.length;
  uint32_t *group_of = zeroed(streamed, sizeof *group_of);
  for (uint32_t at = 0; at < streamed; at++) {
    group_of[at] = tally.stream.groups[at];
    tally.stream.groups[at] = at;
  }
  Sharing sharing = {expected.worths, group_of, zeroed(pooled, sizeof(uint64_t)),
                     zeroed(streamed, sizeof(uint64_t))};
  tally.sharing = &sharing;
  bool right = run_tally(ops, &tally) && memcmp(sharing.stream_shares, expected.stream_shares,
                                                streamed * sizeof(uint64_t)) == 0;
  for (size_t at = 0; at < pooled; at++)
    right &= sharing.pool_shares[at] == (origins[at] ? expected.pool_shares[origins[at] - 1] : 0);
  free(group_of);
  free(sharing.pool_shares);
  free(sharing.stream_shares);
  return right;
}

// Returns the place that each placement had, counted from 1. It is 0 for those that fill a block.
static uint32_t *prepare(const KernelOps *ops, Pool *pool) {
  uint32_t *labels = pool->placements.labels, *listed = zeroed(pool->count + 1, sizeof *listed);
  for (uint32_t at = 0; at < pool->count; at++) {
    listed[at + 1] = labels[at];
    labels[at] = at + 1;
  }
  Placements spare = new_placements(pool->count);
  ops->prepare_pool(pool, &spare, &never);
  uint32_t *origins = zeroed(pool->count, sizeof *origins);
  for (size_t at = 0; at < pool->count; at++) {
    origins[at] = labels[at];
    labels[at] = listed[origins[at]];
  }
  free_placements(spare);
  free(listed);
  return origins;
}

static bool passes(const KernelOps *ops, Trial trial, uint64_t *random) {
  size_t count = (size_t)trial.pooled, row = round_up((size_t)trial.groups, ops->group_step);
  Pool pool = {new_placements(count), count, SUMMARY_SHIFT,
               aligned(most_clusters(count / BLOCK_SIZE + 1) * sizeof(Cluster)), 0};
  for (size_t i = 0; i < count; i++) {
    pool.placements.sums[i] = random_set(random, 32, trial.pooled_queens);
    pool.placements.diffs[i] = random_set(random, 32, trial.pooled_queens);
    pool.placements.labels[i] = (uint32_t)(i * SLOTS / count * row);
  }
  size_t most_streamed = (size_t)trial.groups * (size_t)(trial.group_size + SLICED_RUN);
  Placements streamed = new_placements(most_streamed);
  SlicedTally tally = {.pool = &pool,
                       .stream = stream_in(streamed, 0),
                       .group_count = (size_t)trial.groups,
                       .row_count = trial.rows,
                       .width = trial.width,
                       .stop = &never};
  for (int i = 0; i < trial.rows; i++) tally.rows[i] = row_of(trial, i);
  Expected expected = {zeroed(SLOTS * row, sizeof(uint32_t)), zeroed(SLOTS * row, sizeof(uint32_t)),
                       zeroed(count, sizeof(uint64_t)), zeroed(most_streamed, sizeof(uint64_t))};
  for (size_t cell = 0; cell < SLOTS * row; cell++) expected.worths[cell] = random_bits(random);
  make_stream(&tally.stream, &pool, trial, expected, random);
  uint32_t *origins = prepare(ops, &pool);
  bool right = tallies_to(ops, tally, SLOTS * row, expected.cells) &&
               shares_to(ops, tally, origins, expected);
  free(origins);
  free(expected.cells);
  free(expected.worths);
  free(expected.pool_shares);
  free(expected.stream_shares);
  free(pool.clusters);
  free_placements(pool.placements);
  free_placements(streamed);
  return right;
}

static bool sliced_tally_is_right(const KernelOps *ops) {
  static const Trial trials[] = {
      {4, 1, 1, 2, 1, 5},        {8, 511, 1, 2, 15, 90},    {9, 512, 4, 3, 16, 9},
      {10, 513, 2, 4, 17, 60},   {11, 1025, 3, 5, 33, 30},  {12, 5000, 5, 6, 65, 20},
      {15, 3000, 6, 7, 64, 20},  {16, 2500, 4, 8, 80, 25},  {6, 6000, 1, 2, 31, 40},
      {13, 9000, 7, 6, 161, 12}, {7, 2000, 1, 3, 128, 200},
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
    {"group_step", sliced_tally_is_right},
    {"count", count_is_right},
    {"tally", tally_is_right},
    {"open", open_is_right},
    {"extend", extend_is_right},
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
