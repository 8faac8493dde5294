#include "support/search_checks.h"

#include <string.h>

#include "support/random.h"

enum { MOST_STARTS = 2200 };

static const atomic_bool never = false;

// On both sides of each vector's and each batch's length.
static const size_t start_counts[] = {0,  1,  3,  4,   5,   7,   8,    9,    15,   16,         17,
                                      31, 32, 33, 255, 256, 257, 1023, 1024, 1025, MOST_STARTS};
enum { START_COUNTS = sizeof start_counts / sizeof *start_counts };

// ---- backtrack ----

static uint64_t ways_below(const Frontier *frontier, int row, Taken taken) {
  if (row == frontier->row_count) return 1;
  SearchRow squares = {.allowed = frontier->allowed[row]};
  uint64_t ways = 0;
  for (uint32_t safe = safe_in_row(taken, squares); safe; safe &= safe - 1)
    ways += ways_below(frontier, row + 1, rolled(with_queen(taken, squares, safe & -safe)));
  return ways;
}

// The boards have all 32 columns, so that every bit of a lane is used.
static bool counts(const KernelOps *ops, size_t count, int row_count, uint64_t *random) {
  static Frontier frontier = {.stop = &never};
  static Taken starts[MOST_STARTS];
  frontier.row_count = row_count;
  for (int row = 0; row < row_count; row++) frontier.allowed[row] = random_bits(random);
  uint64_t expected = 0;
  for (size_t i = 0; i < count; i++) {
    starts[i].columns = random_set(random, 32, 3);
    starts[i].sums = random_set(random, 32, 7);
    starts[i].diffs = random_set(random, 32, 7);
    expected += ways_below(&frontier, 0, starts[i]);
  }
  return ops->backtrack(&frontier, starts, count) == expected;
}

bool backtrack_is_right(const KernelOps *ops) {
  uint64_t random = 1;
  bool right = true;
  for (int rows = 1; rows <= 4; rows++)
    for (int i = 0; i < START_COUNTS; i++) right &= counts(ops, start_counts[i], rows, &random);
  return right;
}

// ---- search ----

static uint64_t placements_below(const ForwardSearch *search, int row, Taken taken,
                                 uint64_t *by_place) {
  if (row == search->row_count) {
    by_place[forward_place(taken.columns)]++;
    return 1;
  }
  SearchRow squares = search->rows[row];
  uint64_t found = 0;
  for (uint32_t safe = safe_in_row(taken, squares); safe; safe &= safe - 1)
    found += placements_below(search, row + 1, with_queen(taken, squares, safe & -safe), by_place);
  return found;
}

typedef struct {
  int rows, squares; // allowed in each row
  int diagonals;     // that each start takes, of each direction
} Trial;

// These 16 queens do not attack each other. Their squares are always allowed, and the first start
// takes nothing, so that a search of any depth has something to find.
static const uint32_t solution[FORWARD_MAX_ROWS] = {0,  2, 4,  1, 12, 8,  13, 11,
                                                    14, 5, 15, 6, 3,  10, 7,  9};

static void choose_rows(ForwardSearch *search, Trial trial, uint64_t *random) {
  search->row_count = trial.rows;
  for (int i = 0, used = 0; i < trial.rows;) {
    int line = random_below(random, FORWARD_MAX_ROWS);
    if (used >> line & 1) continue;
    used |= 1 << line;
    search->rows[i++] = (SearchRow){random_set(random, 16, trial.squares) | 1U << solution[line],
                                    (uint32_t)line, (uint32_t)(16 - line)};
  }
}

// The starts past the end would find placements too, if a kernel took them in.
static bool searches(const KernelOps *ops, size_t count, Trial trial, uint64_t *random) {
  static ForwardSearch search;
  static uint32_t sums[MOST_STARTS + SLICED_SLACK], diffs[MOST_STARTS + SLICED_SLACK];
  static uint64_t expected[FORWARD_COUNTS];
  memset(search.levels, 0xFF, sizeof search.levels);
  memset(search.states, 0xFF, sizeof search.states);
  memset(search.low_counts, 0, sizeof search.low_counts);
  memset(search.high_counts, 0, sizeof search.high_counts);
  memset(expected, 0, sizeof expected);
  search.stop = &never;
  choose_rows(&search, trial, random);
  uint64_t found = 0;
  for (size_t i = 0; i < count + SLICED_SLACK; i++) {
    sums[i] = i ? random_set(random, 32, trial.diagonals) : 0;
    diffs[i] = i ? random_set(random, 32, trial.diagonals) : 0;
    if (i < count) found += placements_below(&search, 0, (Taken){0, sums[i], diffs[i]}, expected);
  }
  bool right =
      (found || !count) && ops->search(&search, (Placements){sums, diffs, NULL}, count) == found;
  for (size_t place = 0; place < FORWARD_COUNTS; place++)
    right &=
        ((uint64_t)search.high_counts[place] << 8 | search.low_counts[place]) == expected[place];
  return right;
}

// Each number of rows left has code of its own. With few rows, counts pass a byte.
bool search_is_right(const KernelOps *ops) {
  uint64_t random = 7;
  bool right = true;
  for (int rows = 1; rows <= 3; rows++)
    for (int i = 0; i < START_COUNTS; i++)
      right &= searches(ops, start_counts[i], (Trial){rows, 13, 3}, &random);
  for (int rows = 4; rows <= FORWARD_MAX_ROWS; rows++)
    right &= searches(ops, 600, (Trial){rows, rows < 8 ? 7 : 5, rows < 12 ? 3 : 1}, &random);
  return right;
}
