// No released plan may change. Each line of released/signatures.txt pins a plan's units on one
// board. Given a plan's name, this program prints its lines instead, to be added when it is
// released.
#include "support/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/choice.h"
#include "engine/signature.h"

// Plans of fewer than twice as many units are hashed whole.
enum { OPEN_SAMPLE = 8192, CONSTRAINED_SAMPLE = 1024 };

typedef struct {
  char text[128];
} Pin;

static Problem board_named(const char *name, int n) {
  Problem problem = problem_open_board(n);
  if (strcmp(name, "placed") == 0) problem_place(&problem, n / 3, n / 2);
  for (int row = 0; row < n && strcmp(name, "blocked") == 0; row++)
    for (int column = 0; column < n; column++)
      if ((row * column + 3 * row + 5 * column) % 7 == 1) problem_block(&problem, row, column);
  return problem;
}

static Pin pin_of(Choice choice, const char *board, int n) {
  Problem problem = board_named(board, n);
  Plan plan;
  uint64_t signature = 0, hash = 0;
  assert_int_equal(plan_init(&plan, choice, &problem), NQ_OK);
  assert_int_equal(plan_signature(&plan, &signature), NQ_OK);
  assert_int_equal(
      plan_hash(&plan, strcmp(board, "open") == 0 ? OPEN_SAMPLE : CONSTRAINED_SAMPLE, &hash),
      NQ_OK);
  Pin pin;
  snprintf(pin.text, sizeof pin.text, "%s %s %d %" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n",
           plan.rules->name, board, n, plan.units, signature, hash);
  plan_release(&plan);
  return pin;
}

TEST(every_released_plan_has_the_units_that_it_had) {
  FILE *file = fopen("tests/released/signatures.txt", "r");
  assert_non_null(file);
  int kept = 0, changed = 0;
  for (Pin released; fgets(released.text, sizeof released.text, file);) {
    if (released.text[0] == '#') continue;
    char name[32], board[32], size[32];
    assert_int_equal(sscanf(released.text, "%31s %31s %31s", name, board, size), 3);
    assert_non_null(plan_named(name).rules);
    Pin now = pin_of(plan_named(name), board, (int)strtol(size, NULL, 10));
    bool same = strcmp(now.text, released.text) == 0;
    if (!same) print_error("was %snow %s", released.text, now.text);
    kept += same;
    changed += !same;
  }
  fclose(file);
  assert_int_equal(changed, 0);
  assert_true(kept > 0);
}

static int print_pins(const char *name) {
  static const char *const boards[] = {"open", "placed", "blocked"};
  Choice choice = plan_named(name);
  if (!choice.rules) {
    fprintf(stderr, "there is no plan '%s'\n", name);
    return 2;
  }
  for (int board = 0; board < (engine_is_offered(choice.engine) ? 3 : 1); board++)
    for (int n = 1; n <= choice.engine->max_size; n++)
      fputs(pin_of(choice, boards[board], n).text, stdout);
  return 0;
}

int main(int argc, char **argv) {
  if (argc > 1) return print_pins(argv[1]);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_released_plan_has_the_units_that_it_had)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
