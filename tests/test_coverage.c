// Proves that the units of each plan of the split hold every cell once, at sizes too large to
// count.
//
// A cell's number of solutions is replaced by a random value. All that a plan may rely on is that a
// cell and its eight images have the same number, so the value is made to share that: it is the
// sum, over the images, of h0(A) * h1(B) * h2(C) * h3(D) for the image's four sets. The sum over
// all cells then factors by list, and the weighted sum over all units must come to 12 times that.
//
// The arithmetic is modulo a prime, and each h is 32 random bits. By the Schwartz-Zippel lemma, a
// plan with any cell's weight wrong passes with a chance of at most 4 in 2^32.
#include "support/check.h"

#include "base/random.h"
#include "engine/choice.h"
#include "engine/registry.h"
#include "engine/split/plan/unit.h"

#define PRIME ((UINT64_C(1) << 61) - 1)

enum { IMAGES = 8, LISTS = 4, SEED = 30 };

static uint64_t reduced(uint128 number) {
  uint64_t folded = (uint64_t)(number & PRIME) + (uint64_t)(number >> 61);
  folded = (folded & PRIME) + (folded >> 61);
  return folded == PRIME ? 0 : folded;
}

static uint64_t times(uint64_t a, uint64_t b) { return reduced((uint128)a * b); }

// ---- The random values ----

static uint32_t random_factor(Axis axis, Parity parity, uint32_t set) {
  return (uint32_t)mix(mix(SEED) + 4 * (uint64_t)set + 2 * (uint64_t)axis + (uint64_t)parity);
}

// An image may mirror the rows, mirror the columns, and then exchange the two. Each of these takes
// a set to one set, whatever the cell's other three are, and that is why the sums factor.
static uint32_t factor_in_image(int n, Axis axis, Parity parity, LineSet set, int image) {
  bool mirrors[2] = {image & 1, image & 2}, transposes = image & 4;
  uint32_t lines = lines_of(set, parity);
  // One mirror of an even board exchanges the colours, so the other team's lines become light.
  if (n % 2 == 0 && mirrors[ROWS] != mirrors[COLUMNS])
    lines ^= lines_of((LineSet)complement(0, n / 2), parity);
  if (mirrors[axis]) lines = reversed(lines, n);
  if (mirrors[axis] && n % 2 == 0) parity = other_parity(parity);
  if (transposes) axis = axis == ROWS ? COLUMNS : ROWS;
  return random_factor(axis, parity, set_of_lines(lines, parity));
}

// A set's factor in each image. A constrained board has no symmetry, so it has only the first.
static uint32_t factors[2][2][1 << HALF_MAX][IMAGES];

static void draw_factors(const SplitBoard *board) {
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++)
      for (uint32_t set = 0; set < 1U << line_count(board->n, parity); set++)
        for (int image = 0; image < IMAGES; image++)
          factors[axis][parity][set][image] =
              image && board->scheme == NO_SYMMETRY
                  ? 0
                  : factor_in_image(board->n, axis, parity, (LineSet)set, image);
}

// ---- The sum over all cells, which knows nothing of any plan ----

// Constraints decide the colour of a line that has squares of only one.
static uint64_t sum_over_sets(const SplitBoard *board, Axis axis, Parity parity, int size) {
  BoardLines lines = lines_along(board, axis);
  uint32_t may = set_of_lines(lines.all & lines.light, parity),
           must = set_of_lines(lines.all & ~lines.dark, parity);
  uint64_t sum = 0;
  for (uint32_t set = 0; set < 1U << line_count(board->n, parity); set++)
    if (set_size(set) == size && !(set & ~may) && !(must & ~set))
      sum += random_factor(axis, parity, set);
  return sum;
}

// Every symmetry permutes the cells, so each image adds the same.
static uint64_t sum_over_cells(const SplitBoard *board) {
  uint64_t sum = 0;
  for (int size = 0; size <= HALF_MAX; size++) {
    uint64_t product = 1;
    for (Axis axis = ROWS; axis <= COLUMNS; axis++)
      product = times(times(product, sum_over_sets(board, axis, EVEN, size)),
                      sum_over_sets(board, axis, ODD, odd_size_for(board, size)));
    sum = reduced((uint128)sum + product);
  }
  return times(sum, board->scheme == NO_SYMMETRY ? 1 : IMAGES);
}

// ---- The sum over a plan's units, weighed just as the counters weigh them ----

typedef struct {
  uint64_t of[IMAGES];
} ByImage;

// Sums over the lists from number `depth` on, where `chosen` has a member of each list before.
static ByImage sum_over_lists(const Box *box, Member chosen[2][2], int depth) {
  Axis axis = depth < 2 ? COLUMNS : ROWS;
  Parity parity = depth % 2 ? EVEN : ODD;
  MemberList list = box->lists[axis][parity];
  ByImage sum = {0};
  for (size_t at = 0; at < list.count;) {
    ByImage own = {0}, rest;
    chosen[axis][parity] = list.members[at];
    for (size_t end = stretch_end(box, axis, parity, at); at < end; at++)
      for (int image = 0; image < IMAGES; image++)
        own.of[image] += factors[axis][parity][list.members[at].set][image];
    if (depth + 1 < LISTS) rest = sum_over_lists(box, chosen, depth + 1);
    unsigned weight = depth + 1 < LISTS ? 0 : cell_weight(box, chosen[ROWS], chosen[COLUMNS]);
    for (int image = 0; image < IMAGES; image++)
      sum.of[image] = reduced(
          (uint128)own.of[image] * (depth + 1 < LISTS ? rest.of[image] : weight) + sum.of[image]);
  }
  return sum;
}

// A deliberate mistake in one unit, to show that the proof can fail.
typedef struct {
  enum { NO_FLAW, UNIT_LEFT_OUT, WEIGHT_CHANGED } kind;
  uint64_t unit;
} Flaw;

static uint64_t sum_over_unit(const Plan *plan, uint64_t number, Flaw flaw) {
  SplitUnit unit;
  plan->rules->describe(plan, number, &unit);
  if (flaw.unit == number && flaw.kind == UNIT_LEFT_OUT) unit.box_count = 0;
  if (flaw.unit == number && flaw.kind == WEIGHT_CHANGED) unit.boxes[0].weight += SPLIT_DIVISOR;
  uint128 sum = 0;
  for (const Box *box = unit.boxes; box < unit.boxes + unit.box_count; box++) {
    if (box_cells(box) == 0) continue;
    ByImage images = sum_over_lists(box, (Member[2][2]){0}, 0);
    for (int image = 0; image < IMAGES; image++) sum += images.of[image];
  }
  return reduced(sum);
}

static bool holds_every_cell_once(const Plan *plan, Flaw flaw) {
  SplitBoard board = split_board_of(&plan->problem);
  draw_factors(&board);
  uint128 sum = 0;
  // A reduction clause on 128 bits would need libatomic under clang.
#pragma omp parallel
  {
    uint128 own = 0;
#pragma omp for schedule(dynamic, 64)
    for (uint64_t unit = 0; unit < plan->units; unit++) own += sum_over_unit(plan, unit, flaw);
#pragma omp critical
    sum += own;
  }
  return reduced(sum) == times(sum_over_cells(&board), SPLIT_DIVISOR);
}

// ---- The tests ----

typedef void Check(const Plan *plan);

static void check_every_plan(Problem problem, Check *check) {
  int plans = 0;
  for (int index = 0; plan_at(index).rules; index++) {
    if (plan_at(index).engine != &split_engine) continue;
    Plan plan;
    assert_int_equal(plan_init(&plan, plan_at(index), &problem), NQ_OK);
    check(&plan);
    plan_release(&plan);
    plans++;
  }
  assert_true(plans >= 3);
}

static void expect_proof(const Plan *plan) {
  if (!holds_every_cell_once(plan, (Flaw){0}))
    fail_msg("%s does not cover %s", plan->rules->name, problem_name(&plan->problem).text);
}

static void expect_flaws_to_show(const Plan *plan) {
  for (uint64_t third = 0; third <= 3; third++) {
    uint64_t unit = (plan->units - 1) * third / 3;
    assert_false(holds_every_cell_once(plan, (Flaw){UNIT_LEFT_OUT, unit}));
    assert_false(holds_every_cell_once(plan, (Flaw){WEIGHT_CHANGED, unit}));
  }
}

TEST(the_units_of_an_open_board_hold_every_cell_once) {
  for (int n = 1; n <= (slow_tests() ? 30 : 26); n++)
    check_every_plan(problem_open_board(n), expect_proof);
}

TEST(so_do_those_of_a_constrained_board) {
  for (int n = 6; n <= (slow_tests() ? 28 : 24); n++) {
    Problem problem = problem_open_board(n);
    problem_block(&problem, 0, 1);
    check_every_plan(problem, expect_proof);
    problem_place(&problem, n / 3, n / 2);
    for (int column = 0; column < n; column += 2) problem_block(&problem, n - 1, column);
    check_every_plan(problem, expect_proof);
  }
}

TEST(the_proof_fails_if_one_unit_is_left_out_or_one_weight_is_changed) {
  for (int n = 20; n <= 23; n++) check_every_plan(problem_open_board(n), expect_flaws_to_show);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_units_of_an_open_board_hold_every_cell_once),
      cmocka_unit_test(so_do_those_of_a_constrained_board),
      cmocka_unit_test(the_proof_fails_if_one_unit_is_left_out_or_one_weight_is_changed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
