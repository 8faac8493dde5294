// What only large boards reach. Whole units would take minutes to recount, so these take slivers of
// their lists. In the slow form the slivers are thicker, and the most crowded sizes are included:
// that takes about six minutes.
#include <stdlib.h>

#include "engine/choice.h"
#include "engine/split/audit/recount.h"
#include "engine/split/count.h"
#include "engine/split/plan/bundles.h"
#include "engine/split/tally.h"
#include "engine/split/tuning.h"
#include "support/check.h"

typedef struct {
  SplitBoard board;
  Inventory inventories[4];
  Counter counter;
  SplitUnit unit;
} Trial;

static const atomic_bool never = false;

static void begin(Trial *trial, int n) {
  Problem open = problem_open_board(n);
  trial->board = split_board_of(&open);
  for (int i = 0; i < 4; i++)
    assert_true(
        inventory_init(&trial->inventories[i], &trial->board, (Axis)(i / 2), (Parity)(i % 2), 0));
  trial->counter = (Counter){&split_engine, kernel_fastest(), &never, most_bytes_for(&trial->board),
                             .worker = NULL};
}

static void end(Trial *trial) {
  counter_release(&trial->counter);
  for (int i = 0; i < 4; i++) inventory_release(&trial->inventories[i]);
}

// A box of the plan's lists for one size, from their middle on. Its even rows start later, so that
// most of its cells have a weight.
static void take_box(Trial *trial, int even_size) {
  trial->unit = (SplitUnit){.board = &trial->board, .box_count = 1, .boxes[0].weight = 12};
  for (int i = 0; i < 4; i++) {
    Bundles all = bundles_of_size(&trial->inventories[i],
                                  i % 2 ? odd_size_for(&trial->board, even_size) : even_size);
    trial->unit.boxes[0].lists[i / 2][i % 2] =
        list_of_bundles(bundles_part(all, all.count * (i ? 2 : 3) / 4, all.count));
  }
}

// Keeps so many sets of the even and odd rows, then of the even and odd columns. From WHOLE_RANKS
// on it also keeps the rest of the last one's rank, as folding needs.
enum { WHOLE_RANKS = 20 };

static void thin(Trial *trial, const size_t most[4]) {
  for (int i = 0; i < 4; i++) {
    MemberList *list = &trial->unit.boxes[0].lists[i / 2][i % 2];
    size_t kept = most[i];
    while (kept >= WHOLE_RANKS && kept < list->count && list->members[kept].rank &&
           list->members[kept].rank == list->members[kept - 1].rank)
      kept++;
    if (list->count > kept) list->count = kept;
  }
}

static uint128 value_by(Trial *trial, CountUnit *count) {
  uint128 value = 0;
  assert_int_equal(count(&trial->counter, &trial->unit, &value), NQ_OK);
  return value;
}

static const Team *last_team(const Trial *trial, Colour colour) {
  return &((const Workspace *)trial->counter.workspace)->teams[colour];
}

TEST(every_size_of_sets_matches_both_recounts_on_boards_of_25_to_32) {
  bool all = slow_tests();
  int solvable = 0;
  for (int n = 25; n <= 32; n++) {
    Trial trial;
    begin(&trial, n);
    for (int size = n % 2 ? 1 : (n + 2) / 4; size <= (n + 1) / 2; size++) {
      int most_rows = most_rows_for(&trial.board, size);
      if (!all && most_rows > 10) continue;
      take_box(&trial, size);
      if (all && most_rows <= 9) {
        thin(&trial, (size_t[]){20, 20, 2, 40});
        assert_true(value_by(&trial, split_count) == value_by(&trial, split_recount));
      }
      // Each row more makes a recount about five times as dear.
      thin(&trial, most_rows <= 11 ? (size_t[]){1, 2, 1, 60} : (size_t[]){1, 1, 1, 1});
      uint128 value = value_by(&trial, split_count);
      assert_true(value == value_by(&trial, split_recount));
      assert_true(value == value_by(&trial, split_recount_by_recursion));
      solvable += value > 0;
    }
    end(&trial);
  }
  assert_true(solvable >= 24);
}

// The search has more row sets here than it has tables. Each class is also tried where no plan
// would search it.
TEST(a_search_of_many_row_sets_matches_the_recount_on_boards_of_25_to_32) {
  int solvable = 0;
  for (int n = 25; n <= 32; n++) {
    Trial trial;
    begin(&trial, n);
    for (int size = n % 2 ? 1 : (n + 2) / 4; size <= (n + 1) / 2; size++) {
      int most_rows = most_rows_for(&trial.board, size);
      if (most_rows > (slow_tests() ? 11 : 9)) continue;
      take_box(&trial, size);
      bool is_light = 2 * (size + odd_size_for(&trial.board, size)) >= n;
      trial.unit.boxes[0].is_searched[is_light ? LIGHT : DARK] = true;
      size_t columns = slow_tests() && most_rows <= 9 ? 100 : 4;
      thin(&trial, (size_t[]){is_light ? 1 : 34, is_light ? 34 : 1, 1, columns});
      uint128 value = value_by(&trial, split_count);
      assert_true(value == value_by(&trial, split_recount));
      solvable += value > 0;
    }
    end(&trial);
  }
  assert_true(solvable >= 18);
}

static size_t shapes_along(const Team *team, Axis axis) {
  size_t shapes = 0;
  for (int patch = 0; patch < team->shapes[axis].patch_count; patch++)
    shapes += pooled_sets(team, axis, patch).count * streamed_sets(team, axis, patch).count;
  return shapes;
}

static bool saves_work(const Trial *trial, Colour colour, Axis axis) {
  const MemberList *lists = trial->unit.boxes[0].lists[axis];
  return shapes_along(last_team(trial, colour), axis) < lists[EVEN].count * lists[ODD].count;
}

TEST(teams_that_fold_or_slide_match_the_recount) {
  static const struct { int n, even_size; } cases[] = {{20, 5}, {20, 7}, {21, 5}, {21, 6}, {24, 6}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    Trial trial;
    begin(&trial, cases[i].n);
    take_box(&trial, cases[i].even_size);
    size_t bundle = (size_t)cases[i].n;
    thin(&trial, (size_t[]){bundle, bundle, bundle, 2 * bundle});
    uint128 value = value_by(&trial, split_count);
    assert_true(value > 0 && value == value_by(&trial, split_recount));
    for (Axis axis = ROWS; axis <= COLUMNS; axis++)
      assert_true(saves_work(&trial, LIGHT, axis) || saves_work(&trial, DARK, axis));
    end(&trial);
  }
}

TEST(a_searched_team_matches_the_recount_on_an_even_open_board) {
  Trial trial;
  begin(&trial, 28);
  take_box(&trial, 9);
  thin(&trial, (size_t[]){2, 2, 19, 40});
  uint128 value = value_by(&trial, split_count);
  assert_true(value > 0 && value == value_by(&trial, split_recount));
  const Team *team = last_team(&trial, LIGHT);
  assert_true(team->is_searched);
  assert_true(saves_work(&trial, LIGHT, COLUMNS));
  end(&trial);
}

TEST(counts_that_need_a_third_digit_are_joined) {
  Trial trial;
  begin(&trial, 32);
  take_box(&trial, 8);
  thin(&trial, (size_t[]){8, 8, 3, 8});
  assert_true(value_by(&trial, split_count) == value_by(&trial, split_recount));
  assert_true(last_team(&trial, DARK)->cells.digit_count >= 3);
  end(&trial);
}

// Real multipliers get this large only on boards that are too slow to test, so a weight far above
// any plan's stands in for large counts. Each multiplier still fits in 32 bits, but a dense block's
// sum of them does not.
TEST(large_multipliers_do_not_overflow_a_count_by_square) {
  enum { N = 20, SCALE = 1 << 22 };
  uint128 usual[N * N] = {0}, scaled[N * N] = {0};
  Trial trial;
  begin(&trial, N);
  take_box(&trial, 5);
  thin(&trial, (size_t[]){4, 4, 100, 100});
  trial.counter.squares = usual;
  assert_true(value_by(&trial, split_count) > 0);
  trial.unit.boxes[0].weight *= SCALE;
  trial.counter.squares = scaled;
  value_by(&trial, split_count);
  for (int square = 0; square < N * N; square++)
    assert_true(scaled[square] == usual[square] * SCALE);
  end(&trial);
}

// Each solution has a queen in every line, whichever way its team's squares were credited.
TEST(the_squares_of_every_line_add_up_to_a_value) {
  static const struct {
    int n, even_size;
    size_t most[4];
  } cases[] = {{22, 6, {3, 3, 40, 300}},
               {25, 5, {2, 2, 8, 100}},
               {28, 9, {1, 2, 1, 300}},
               {32, 8, {2, 2, 2, 8}}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    Trial trial;
    int n = cases[i].n;
    uint128 squares[32 * 32] = {0};
    begin(&trial, n);
    take_box(&trial, cases[i].even_size);
    thin(&trial, cases[i].most);
    trial.counter.squares = squares;
    uint128 value = value_by(&trial, split_count);
    for (int line = 0; line < n; line++) {
      uint128 row = 0, column = 0;
      for (int at = 0; at < n; at++)
        row += squares[line * n + at], column += squares[at * n + line];
      assert_true(value > 0 && row == value && column == value);
    }
    end(&trial);
  }
}

// These budgets are far below the least that is ever given, so boxes, pools and bands are all cut.
TEST(the_budget_never_changes_a_value) {
  for (int i = 0; i < 6; i++) {
    Trial trial;
    begin(&trial, 15 + i % 2);
    take_box(&trial, 4);
    if (i >= 2) trial.unit.boxes[0].is_searched[i / 4] = true;
    uint128 value = value_by(&trial, split_count);
    size_t cells = last_team(&trial, LIGHT)->cells.count;
    for (trial.counter.budget = 1 << 18; trial.counter.budget >= 1 << 16; trial.counter.budget /= 4)
      assert_true(value == value_by(&trial, split_count) &&
                  value == value_by(&trial, split_recount));
    assert_true(value > 0 && last_team(&trial, LIGHT)->cells.count < cells);
    end(&trial);
  }
}

// Otherwise a thread would hold both the largest tables and the largest pool.
TEST(the_pool_gives_its_memory_back_when_the_tables_may_have_more) {
  Trial trial;
  begin(&trial, 30);
  take_box(&trial, 8);
  thin(&trial, (size_t[]){1, 8, 1, 8});
  value_by(&trial, split_count);
  const Workspace *work = trial.counter.workspace;
  size_t tables = work->table_bytes, pool = work->pool.fields[0].bytes;
  take_box(&trial, 9);
  thin(&trial, (size_t[]){1, 1, 1, 1});
  value_by(&trial, split_count);
  assert_true(work->table_bytes > 2 * tables && work->pool.fields[0].bytes < pool);
  end(&trial);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_size_of_sets_matches_both_recounts_on_boards_of_25_to_32),
      cmocka_unit_test(a_search_of_many_row_sets_matches_the_recount_on_boards_of_25_to_32),
      cmocka_unit_test(teams_that_fold_or_slide_match_the_recount),
      cmocka_unit_test(a_searched_team_matches_the_recount_on_an_even_open_board),
      cmocka_unit_test(counts_that_need_a_third_digit_are_joined),
      cmocka_unit_test(large_multipliers_do_not_overflow_a_count_by_square),
      cmocka_unit_test(the_squares_of_every_line_add_up_to_a_value),
      cmocka_unit_test(the_budget_never_changes_a_value),
      cmocka_unit_test(the_pool_gives_its_memory_back_when_the_tables_may_have_more),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
