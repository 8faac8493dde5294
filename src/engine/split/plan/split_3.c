// This is the plan split-3, which docs/internals/plans.md defines. Stored records depend on it, so
// these figures must never change.
//
// It is split-2 with larger units. A crowded team is searched, and gains from having all the row
// sets of a quarter in one unit. The other teams are sliced, and gain from larger pools.
#include <sys/param.h>

#include "engine/split/plan/slabs.h"

enum {
  FEWEST_FREE_ROWS = 22,
  // A search of the dark team starts from its odd rows, of which a unit has about so many sets.
  DARK_ODD_ROWS = 16,
};

typedef struct {
  int free_rows;     // The rule applies to boards with at most so many free rows.
  int fewest_queens; // A team with so many queens is searched.
  size_t light_odd_rows, even_columns;
} SearchRule;

static SearchRule search_rule_for(int free_rows) {
  static const SearchRule rules[] = {{23, 14, ALL, 16}, {25, 15, ALL, 8}, {27, 16, ALL, 4},
                                     {28, 17, ALL, 4},  {30, 17, ALL, 1}, {32, 17, 800, 1}};
  size_t at = 0;
  while (rules[at].free_rows < free_rows) at++;
  return rules[at];
}

// Constraints that decide the colour of some lines can leave too few sets to fill a larger unit.
static bool has_larger_units(const SplitBoard *board) {
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    BoardLines lines = lines_along(board, axis);
    if (lines.all & ~(lines.light & lines.dark)) return false;
  }
  return set_size(board->rows.all) >= FEWEST_FREE_ROWS;
}

// The pool comes from the odd rows of the more crowded team, so its columns get the longer list. On
// an even board, folding leaves room for more sets.
static Grain large_pool_grain(const SplitBoard *board, int light, int dark) {
  if (light == dark) return (Grain){170, {250, 260}};
  if (board->scheme == EVEN_BOARD) return (Grain){150, {150, 390}};
  return light > dark ? (Grain){150, {120, 280}} : (Grain){150, {280, 120}};
}

static Cutting cutting_for(const SplitBoard *board, int even_size) {
  if (!has_larger_units(board)) return split_2_cutting(board, even_size);
  int free_rows = set_size(board->rows.all);
  int light = even_size + odd_size_for(board, even_size), dark = free_rows - light;
  Colour crowded = light >= dark ? LIGHT : DARK;
  SearchRule rule = search_rule_for(free_rows);
  if (most_rows_for(board, even_size) >= TALL_ROWS || MAX(light, dark) >= rule.fewest_queens) {
    size_t odd_rows = crowded == LIGHT ? rule.light_odd_rows : DARK_ODD_ROWS;
    Cutting cutting = {{odd_rows, {rule.even_columns, ALL}}, .has_fine_bundles = true};
    cutting.is_searched[crowded] = true;
    return cutting;
  }
  // split-2's largest units on this board are over a thousandth of the work.
  if (free_rows == 24) return (Cutting){.grain = {96, {240, 310}}};
  // Smaller boards have few units already, and at 26 larger pools were no faster.
  if (free_rows < 24 || free_rows == 26) return split_2_cutting(board, even_size);
  return (Cutting){.grain = large_pool_grain(board, light, dark)};
}

// This only chooses the default, and so may change. The squares are credited by slices, which the
// searched units suit badly. And with a third of the board blocked, a search has too little to
// find.
static bool suits(const Problem *problem, bool by_square) {
  if (by_square || problem->n > 2 * HALF_MAX) return false;
  SplitBoard board = split_board_of(problem);
  int free_rows = set_size(board.rows.all), squares = 0;
  for (uint32_t rows = board.rows.all; rows; rows &= rows - 1)
    squares += set_size(board.allowed[__builtin_ctz(rows)]);
  return has_larger_units(&board) && 4 * squares >= 3 * free_rows * free_rows;
}

static nq_status init(Plan *plan) { return slabs_init(plan, cutting_for); }

const PlanRules split_3 = {.name = "split-3", .suits = suits, .init = init, SLAB_RULES};
