#include "engine/split/plan.h"

#include <stdlib.h>

#include "engine/scatter.h"
#include "engine/split/symmetry.h"

// The sets that the first team may take of one kind of line, by size and then in the plan's order.
typedef struct {
  size_t start[HALF_MAX + 2];
  LineSet *sets;
} Family;

// The units that share their even rows: one for each bundle of odd rows and range of even columns.
typedef struct {
  uint64_t first_unit;
  SetList even_rows, odd_rows, columns[2];
  size_t column_ranges;
} Slab;

// How much a unit takes of each list. Small boards share their quarters between units, so their
// units can be small. Larger ones repay the cost of their quarters within each unit.
typedef struct {
  size_t even_rows, odd_rows, even_columns;
} Grain;

struct SplitPlan {
  OpenBoard board;
  Grain grain;
  Family rows[2], columns[2];
  uint64_t units;
  size_t slab_count;
  Slab slabs[]; // and after them the families' sets
};

enum { WHOLE_NECKLACE = 0, ALL_SETS = 1 << HALF_MAX };

static Grain grain_of(const OpenBoard *board) {
  int n = board->n, open = set_size(board->rows);
  size_t even_columns = open <= 25 ? ALL_SETS : 128;
  if (board->scheme == EVEN_BOARD) return (Grain){1, n <= 22 ? 1 : WHOLE_NECKLACE, even_columns};
  if (board->scheme == ODD_BOARD && n <= 22) return (Grain){1, 16, even_columns};
  return (Grain){open <= 22 ? 4 : 8, 16, even_columns};
}

static size_t parts(size_t count, size_t part) { return (count + part - 1) / part; }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// ---- The open board ----

static OpenBoard open_board_of(const Problem *problem) {
  OpenBoard board = {.n = problem->n, .scheme = problem->n % 2 ? ODD_BOARD : EVEN_BOARD};
  board.rows = board.columns = complement(0, board.n);
  Problem tight = *problem;
  if (problem_is_constrained(problem)) {
    board.scheme = NO_SYMMETRY;
    tight = problem_tightened(problem);
  }
  for (int row = 0; row < board.n; row++) {
    board.allowed[row] = (uint32_t)tight.allowed[row];
    if (board.scheme == NO_SYMMETRY && set_size(board.allowed[row]) == 1) {
      board.rows ^= 1U << row;
      board.columns ^= board.allowed[row];
    }
  }
  return board;
}

// The open lines that have a light square, and those that have a dark one.
typedef struct {
  uint32_t light, dark;
} Colours;

static void find_colours(const OpenBoard *board, Colours *rows, Colours *columns) {
  *rows = *columns = (Colours){0};
  for (int row = 0; row < board->n; row++) {
    if (!(board->rows >> row & 1)) continue;
    uint32_t light = board->allowed[row] & (uint32_t)light_squares(row);
    uint32_t dark = board->allowed[row] ^ light;
    rows->light |= (uint32_t)(light != 0) << row;
    rows->dark |= (uint32_t)(dark != 0) << row;
    columns->light |= light;
    columns->dark |= dark;
  }
}

// ---- Lists of sets ----

// Sorting these puts sets in order of size, class, necklace and value.
static uint64_t sort_key(const OpenBoard *board, LineSet set) {
  uint64_t key = (uint64_t)set_size(set) << 48 | set;
  if (board->scheme != EVEN_BOARD) return key;
  int half = board->n / 2;
  return key | (uint64_t)class_of(set, half) << 32 | (uint64_t)necklace_of(set, half) << 16;
}

static int by_key(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

// What is compared between rows and columns, so that a transposed solution is counted once.
static LineSet rank_of(const OpenBoard *board, LineSet set) {
  return board->scheme == EVEN_BOARD ? class_of(set, board->n / 2) : set;
}

static bool is_listed(const OpenBoard *board, LineSet set, int parity, bool of_rows) {
  if (board->scheme == ODD_BOARD && parity == 0) return set <= reversed(set, (board->n + 1) / 2);
  if (board->scheme == EVEN_BOARD && parity == 0 && of_rows)
    return 4 * set_size(set) >= board->n && set == rank_of(board, set);
  return true;
}

static void fill_family(Family *family, const OpenBoard *board, Colours colours, int parity,
                        bool of_rows, uint64_t *keys) {
  LineSet open = set_of_lines(of_rows ? board->rows : board->columns, parity);
  LineSet may = set_of_lines(colours.light, parity);
  LineSet must = open & (LineSet)~set_of_lines(colours.dark, parity);
  size_t count = 0;
  for (uint32_t set = 0; set <= may; set++)
    if (!(set & ~(uint32_t)may) && (set & must) == must &&
        is_listed(board, (LineSet)set, parity, of_rows))
      keys[count++] = sort_key(board, (LineSet)set);
  qsort(keys, count, sizeof *keys, by_key);
  for (size_t i = 0; i < count; i++) {
    family->sets[i] = (LineSet)keys[i];
    for (int size = set_size(family->sets[i]) + 1; size <= HALF_MAX + 1; size++)
      family->start[size] = i + 1;
  }
}

static SetList of_size(const Family *family, int size) {
  if (size < 0 || size > HALF_MAX) return (SetList){0};
  return (SetList){family->sets + family->start[size],
                   family->start[size + 1] - family->start[size]};
}

static SetList part_of(SetList list, size_t part, size_t part_size) {
  size_t from = part * part_size;
  return (SetList){list.sets + from, least(part_size, list.count - from)};
}

static size_t count_ranked_below(const OpenBoard *board, SetList list, uint32_t rank) {
  size_t low = 0, high = list.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (rank_of(board, list.sets[middle]) < rank)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Cutoff cutoff_of(const OpenBoard *board, SetList list, int parity, LineSet even_rows) {
  if (board->scheme == NO_SYMMETRY || (board->scheme == ODD_BOARD && parity == 1))
    return (Cutoff){list.count, list.count};
  return (Cutoff){count_ranked_below(board, list, even_rows),
                  count_ranked_below(board, list, even_rows + 1U)};
}

// ---- Units ----

// A necklace's sets stand together, and its least comes first.
static size_t necklace_length(LineSet first, int half) {
  size_t length = 1;
  for (uint32_t word = rotated(first, half); word != first; word = rotated(word, half)) length++;
  return length;
}

// Bundle `index` of a slab's odd rows. With an index past the end, `bundles` gets how many there are.
static SetList odd_bundle(const SplitPlan *plan, SetList list, size_t index, size_t *bundles) {
  if (plan->grain.odd_rows != WHOLE_NECKLACE) {
    *bundles = parts(list.count, plan->grain.odd_rows);
    return index < *bundles ? part_of(list, index, plan->grain.odd_rows) : (SetList){0};
  }
  *bundles = 0;
  for (size_t at = 0, length; at < list.count; at += length) {
    length = necklace_length(list.sets[at], plan->board.n / 2);
    if ((*bundles)++ == index) return (SetList){list.sets + at, length};
  }
  return (SetList){0};
}

static void add_slab(SplitPlan *plan, SetList even_rows) {
  const OpenBoard *board = &plan->board;
  LineSet last = even_rows.sets[even_rows.count - 1];
  // The second team's even rows stand in its odd columns, so there must be as many of each.
  int even_size = set_size(last), odd_size = even_size + set_size(set_of_lines(board->columns, 1)) -
                                             set_size(set_of_lines(board->rows, 0));
  Slab slab = {plan->units,
               even_rows,
               of_size(&plan->rows[1], odd_size),
               {of_size(&plan->columns[0], even_size), of_size(&plan->columns[1], odd_size)},
               0};
  slab.odd_rows.count = cutoff_of(board, slab.odd_rows, 1, last).limit;
  slab.column_ranges =
      parts(cutoff_of(board, slab.columns[0], 0, last).limit, plan->grain.even_columns);
  size_t bundles;
  odd_bundle(plan, slab.odd_rows, SIZE_MAX, &bundles);
  if (!bundles || !slab.column_ranges || !slab.columns[1].count) return;
  plan->units += bundles * slab.column_ranges;
  plan->slabs[plan->slab_count++] = slab;
}

SplitPlan *split_plan_new(const Problem *problem) {
  size_t sets = (size_t)1 << (problem->n + 1) / 2;
  SplitPlan *plan = calloc(1, sizeof *plan + sets * (sizeof(Slab) + 4 * sizeof(LineSet)));
  uint64_t *keys = malloc(sets * sizeof *keys);
  if (!plan || !keys) return free(plan), free(keys), NULL;
  plan->board = open_board_of(problem);
  plan->grain = grain_of(&plan->board);

  Colours rows, columns;
  find_colours(&plan->board, &rows, &columns);
  LineSet *room = (LineSet *)(plan->slabs + sets);
  for (int parity = 0; parity < 2; parity++, room += 2 * sets) {
    plan->rows[parity].sets = room;
    plan->columns[parity].sets = room + sets;
    fill_family(&plan->rows[parity], &plan->board, rows, parity, true, keys);
    fill_family(&plan->columns[parity], &plan->board, columns, parity, false, keys);
  }
  free(keys);
  for (int size = 0; size <= HALF_MAX; size++) {
    SetList even_rows = of_size(&plan->rows[0], size);
    for (size_t i = 0; i < parts(even_rows.count, plan->grain.even_rows); i++)
      add_slab(plan, part_of(even_rows, i, plan->grain.even_rows));
  }
  return plan;
}

const OpenBoard *split_plan_board(const SplitPlan *plan) { return &plan->board; }
uint64_t split_plan_units(const SplitPlan *plan) { return plan->units; }

static const Slab *slab_holding(const SplitPlan *plan, uint64_t place) {
  size_t low = 0, high = plan->slab_count - 1;
  while (low < high) {
    size_t middle = (low + high + 1) / 2;
    if (plan->slabs[middle].first_unit <= place)
      low = middle;
    else
      high = middle - 1;
  }
  return &plan->slabs[low];
}

static void add_patterns(const OpenBoard *board, LineSet even_rows, LineSet odd_rows,
                         SplitUnit *unit) {
  Pattern pattern = {.first_rows = lines_of(even_rows, 0) | lines_of(odd_rows, 1),
                     .weight = SPLIT_DIVISOR,
                     .ties = 1};
  for (int parity = 0; parity < 2; parity++)
    pattern.columns[parity] = cutoff_of(board, unit->columns[parity], parity, even_rows);
  int steps = 1;
  if (board->scheme == ODD_BOARD) pattern.weight *= 2 * column_weight(board, even_rows);
  if (board->scheme == EVEN_BOARD) {
    Walk walk = walk_of(even_rows, odd_rows, board->n / 2);
    steps = walk.steps;
    pattern.weight *= 2 * walk.copies;
    pattern.ties += rank_of(board, odd_rows) == even_rows;
  }
  for (int step = 0; step < steps; step++) {
    unit->patterns[unit->pattern_count++] = pattern;
    pattern.first_rows = rotated(pattern.first_rows, board->n);
    pattern.phase ^= 1;
  }
}

void split_plan_unit(const SplitPlan *plan, uint64_t index, SplitUnit *unit) {
  uint64_t place = scattered(index, plan->units);
  const Slab *slab = slab_holding(plan, place);
  size_t within = (size_t)(place - slab->first_unit), bundles;
  SetList odd_rows = odd_bundle(plan, slab->odd_rows, within / slab->column_ranges, &bundles);
  unit->columns[0] = slab->columns[0];
  unit->columns[1] = slab->columns[1];
  unit->even_from = within % slab->column_ranges * plan->grain.even_columns;
  unit->even_to = least(unit->even_from + plan->grain.even_columns, slab->columns[0].count);
  unit->pattern_count = 0;
  for (size_t j = 0; j < odd_rows.count; j++)
    for (size_t i = 0; i < slab->even_rows.count; i++)
      add_patterns(&plan->board, slab->even_rows.sets[i], odd_rows.sets[j], unit);
}
