#include "support/search_checks.h"

#include <stdlib.h>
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

enum { MOST_ROW_SETS = 100, MOST_COLUMN_SETS = 12870 }; // The second is 16 choose 8.

typedef struct {
  int rows, taken; // The search has so many rows, and a row set takes so many of them.
  int row_sets;    // It is given so many random row sets, less any that come up twice.
  int squares;     // Each row allows so many squares.
  int diagonals;   // Each start takes so many, of each direction.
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

// Every third column set is unwanted, so its placements must reach no cell.
static void choose_column_sets(ForwardSearch *search, Trial trial) {
  static uint16_t sets[MOST_COLUMN_SETS], number_at[FORWARD_PLACES];
  size_t count = 0, seen = 0;
  for (size_t place = 0; place < FORWARD_PLACES; place++) number_at[place] = FORWARD_UNWANTED;
  for (uint32_t set = 0; set <= UINT16_MAX; set++) {
    if (__builtin_popcount(set) != trial.taken || ++seen % 3 == 0) continue;
    number_at[forward_place(set)] = (uint16_t)count;
    sets[count++] = (uint16_t)set;
  }
  search->column_sets = sets;
  search->column_set_count = count;
  search->number_at = number_at;
}

static void choose_row_sets(ForwardSearch *search, Trial trial, uint64_t *random) {
  static ForwardRowSet sets[MOST_ROW_SETS];
  static bool is_chosen[1 << FORWARD_MAX_ROWS];
  for (int i = 0; i < trial.row_sets; i++) {
    uint32_t rows = 0;
    while (__builtin_popcount(rows) < trial.taken) rows |= 1U << random_below(random, trial.rows);
    is_chosen[rows] = true;
  }
  size_t count = 0;
  for (uint32_t rows = 0; rows < 1U << trial.rows; rows++) {
    if (!is_chosen[rows]) continue;
    is_chosen[rows] = false;
    sets[count] = (ForwardRowSet){rows, count * search->column_set_count};
    count++;
  }
  search->row_sets = sets;
  search->row_set_count = count;
}

// This is the plain loop. It returns how many placements it found, wanted or not.
static uint64_t placements_on(const ForwardSearch *search, uint32_t rows, Taken taken,
                              uint64_t *cells) {
  if (!rows) {
    uint16_t number = search->number_at[forward_place(taken.columns)];
    if (number != FORWARD_UNWANTED) cells[number]++;
    return 1;
  }
  SearchRow squares = search->rows[__builtin_ctz(rows)];
  uint64_t found = 0;
  for (uint32_t safe = safe_in_row(taken, squares); safe; safe &= safe - 1)
    found +=
        placements_on(search, rows & (rows - 1), with_queen(taken, squares, safe & -safe), cells);
  return found;
}

// The scratch starts as ones, and the kernel must leave those past its end alone.
static bool searches_to(const KernelOps *ops, ForwardSearch search, Placements starts, size_t count,
                        const uint64_t *expected) {
  enum { MARGIN = 1 << 16 };
  size_t cell_count = search.row_set_count * search.column_set_count;
  size_t bytes = ops->search_scratch_bytes(&search);
  Cells cells = {0};
  Buffer scratch = {0};
  uint8_t *memory = buffer_reserve(&scratch, bytes + MARGIN, 0);
  if (!memory || !cells_reset(&cells, cell_count)) abort();
  memset(memory, 0xFF, bytes + MARGIN);
  memset(cells_digit(&cells, 0), 0, cell_count);
  search.cells = &cells;
  ops->search(&search, starts, count, memory);
  bool right = cells.status == NQ_OK;
  for (size_t at = 0; at < cell_count; at++) right &= cells_value(&cells, at) == expected[at];
  for (size_t at = bytes; at < bytes + MARGIN; at++) right &= memory[at] == 0xFF;
  buffer_release(&scratch);
  for (int digit = 0; digit < MAX_DIGITS; digit++) buffer_release(&cells.digits[digit]);
  return right;
}

// The starts past the end would find placements too, if a kernel took them in.
static bool searches(const KernelOps *ops, size_t count, Trial trial, uint64_t *random) {
  static uint32_t sums[MOST_STARTS + SLICED_SLACK], diffs[MOST_STARTS + SLICED_SLACK];
  ForwardSearch search = {.width = 16, .capacity = FORWARD_LEAST_CAPACITY, .stop = &never};
  choose_rows(&search, trial, random);
  choose_column_sets(&search, trial);
  choose_row_sets(&search, trial, random);
  uint64_t *expected = calloc(MOST_ROW_SETS * search.column_set_count + 1, sizeof *expected);
  if (!expected) abort();
  uint64_t found = 0;
  for (size_t i = 0; i < count + SLICED_SLACK; i++) {
    sums[i] = i ? random_set(random, 32, trial.diagonals) : 0;
    diffs[i] = i ? random_set(random, 32, trial.diagonals) : 0;
    for (size_t set = 0; i < count && set < search.row_set_count; set++)
      found += placements_on(&search, search.row_sets[set].rows, (Taken){0, sums[i], diffs[i]},
                             expected + search.row_sets[set].first_cell);
  }
  Placements starts = {sums, diffs, NULL};
  bool right = (found || !count) && searches_to(ops, search, starts, count, expected);
  search.capacity = 20000;
  right &= searches_to(ops, search, starts, count, expected);
  free(expected);
  return right;
}

bool search_is_right(const KernelOps *ops) {
  uint64_t random = 7;
  bool right = true;
  // With few rows, counts pass a byte.
  for (int rows = 1; rows <= 3; rows++)
    for (int i = 0; i < START_COUNTS; i++)
      right &= searches(ops, start_counts[i], (Trial){rows + i % 2, rows, 3, 13, 3}, &random);
  // Each number of rows has code of its own, both for taking a row and for skipping one.
  for (int rows = 4; rows <= FORWARD_MAX_ROWS; rows++) {
    int squares = rows < 8 ? 7 : 5, diagonals = rows < 12 ? 3 : 1;
    right &= searches(ops, 300, (Trial){rows, rows, 1, squares, diagonals}, &random);
    right &= searches(ops, 40, (Trial){rows, rows - 1, 6, squares, diagonals}, &random);
  }
  // These have more row sets than the kernel has tables.
  for (int taken = 2; taken <= 6; taken++)
    right &=
        searches(ops, 2000 >> taken, (Trial){4 + 2 * taken, taken, MOST_ROW_SETS, 6, 3}, &random);
  return right;
}
