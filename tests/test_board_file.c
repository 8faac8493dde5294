#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board/board_file.h"
#include "board/grid.h"
#include "support/check.h"

// The board as rows from the top, as "-Q/x-", or the error, as "2: cause".
static const char *outcome_of_stream(FILE *stream) {
  static char text[400];
  Position position;
  BoardFileError error;
  nq_status status = board_file_read(stream, &position, &error);
  fclose(stream);
  if (status != NQ_OK) {
    assert_int_equal(status, NQ_ERROR_ARGUMENT);
    snprintf(text, sizeof text, "%zu: %s", error.line, error.cause);
    return text;
  }
  char *at = text;
  for (int row = position.n - 1; row >= 0; row--) {
    for (int column = 0; column < position.n; column++)
      *at++ = position_symbol(&position, row, column);
    *at++ = row ? '/' : 0;
  }
  position_free(&position);
  return text;
}

static const char *outcome_of_bytes(const char *bytes, size_t length) {
  return outcome_of_stream(fmemopen((void *)bytes, length, "rb"));
}

static const char *outcome(const char *text) { return outcome_of_bytes(text, strlen(text)); }

TEST(grids_read_as_people_save_them) {
  static const char *const files[] = {
      "--x\n---\n-Q-\n",
      "..X\r\n...\r\n.q.",
      "..x\r...\r.Q.\r",
      "\ufeff.\t.\tx\n\n.\t.\t.\n.\t♛\t.\n\n",
      "# one\n..x % two\n$ three\n...\n.♕\ufe0f.\n",
      "My puzzle (n = 3)\n..x\n...\n.Q.\n",
      "3\n..x\n...\n.Q.\n",
      "n = 3\n\n..x\n...\n.Q.\n",
      ".,.,x,\n.,.,.,\n.,Q,.,\n,,,\n",
      "2 | - - x\n1 | - - -\n0 | - Q -\n  +------\n    0 1 2\n",
      "2|--x\n1|---\n0|-Q-\n+---\n012\n",
      " +-------+\n3| . . x |\n2| . . . |\n1| . Q . |\n +-------+\n   a b c\n",
  };
  for (size_t index = 0; index < sizeof files / sizeof *files; index++)
    assert_string_equal(outcome(files[index]), "--x/---/-Q-");
  assert_string_equal(outcome_of_bytes("\xff\xfeQ\0\r\0\n\0", 8), "Q");
  assert_string_equal(outcome_of_bytes("\xfe\xff\0x", 4), "x");
}

TEST(each_form_has_its_own_first_index) {
  static const char *const cases[][2] = {
      {"1 -1 0", "Q--/---/-Q-"},
      {"[1,-1,0]\n", "Q--/---/-Q-"},
      {"-1, 2, -1,\n", "---/--Q/---"},
      {"0", "Q"},
      {"letting n = 3\nletting init = [[0,1],[2,0]]", "Q--/---/-Q-"},
      {"language ESSENCE' 1.0\nLETTING init BE [[0,1]] letting N be 3", "---/---/-Q-"},
      {"letting n = 2 letting init = []", "--/--"},
      {"letting n = 3\nletting blocks = [[1,2],\n[3,3],\n]", "--x/---/-x-"},
      {"n = 3\nnumdiags = 1\ndiags = [[1,1]]", "---/x--/-x-"},
      {"n = 3\nnumdiags = 1\ndiags = [[3,0]]", "-x-/x--/---"},
      {"num(1). num(3). num(2).\nblock(1,2).", "---/---/-x-"},
      {"block(3,1). BOARD(3).", "x--/---/---"},
      {"num(1..2).", "--/--"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
    assert_string_equal(outcome(cases[index][0]), cases[index][1]);
}

static void assert_starts_with(const char *text, const char *start) {
  if (strncmp(text, start, strlen(start)) != 0) fail_msg("'%s' should start '%s'", text, start);
}

TEST(broken_files_name_the_line_and_the_cause) {
  static const char *const cases[][2] = {
      {"# nothing\n", "1: no board"},
      {"...\n..\n...", "2: a row of 2 squares"},
      {"...\r\n\r\n.?.\r\n...", "3: expected a grid square"},
      {"..o.\n....\n....\n....\n....", "1: expected a grid square"},
      {"...\n...\n", "2: the grid ends after 2 of 3 rows"},
      {"..\n..\n\n..\n..", "4: more than 2 rows"},
      {"0 ...\n1 ...\n2 ...", "1: row label 0 where 2 belongs"},
      {"..\n..\n1 0", "3: expected the column labels"},
      {"Q,,,\n,,,\n", "1: expected a grid square"},
      {"2 4 1 3", "1: column 4 is off a board of size 4"},
      {"1 -2", "1: column -2 is off"},
      {"1,,0", "1: expected a number"},
      {"1-1", "1: expected a space"},
      {"0 1.5", "1: expected a whole number"},
      {"[0 1", "1: expected ']'"},
      {"1 3 0 2\n2 0 3 1\n", "2: a second line"},
      {"0 4294967297", "1: expected a number that fits"},
      {"letting n = 4097", "1: a board of size 4097"},
      {"letting n = 0", "1: a board of size 0"},
      {"letting n = 4\nletting n = 4", "2: n is set twice"},
      {"letting n = 4\nletting init = [[4,0]]", "2: square 4,0 is off the board"},
      {"letting n = 4\nletting blocks = [[1,1],\n[0,1]]", "3: square 0,1 is off the board"},
      {"letting n = 4\nletting blocks = [[1,1],", "2: expected ']'"},
      {"letting n = 4\nletting queens = []", "2: expected n, init"},
      {"n = 4 init = []\nblocks = []", "2: init counts from 0"},
      {"letting init = [[0,0]]", "1: no size"},
      {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "2: numdiags is 2, but diags lists 1"},
      {"n = 4\ndiags = [[7,1]]", "2: no diagonal [7,1]"},
      {"n = 4\ndiags = [[1,2]]", "2: no diagonal [1,2]"},
      {"num(1). num(3).", "1: num(2) is missing"},
      {"board(4).\nnum(1..5).", "2: num() runs to 5"},
      {"board(4).\nboard(5).", "2: size 5, but it was 4"},
      {"board(4)\nblock(1,1).", "1: expected '.'"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
    assert_starts_with(outcome(cases[index][0]), cases[index][1]);
  assert_starts_with(outcome_of_bytes("..\n.\0.", 6), "2: a zero byte");
  assert_starts_with(outcome_of_bytes("\xff\xfeQ", 3), "0: unreadable UTF-16");
}

TEST(a_file_past_the_limit_is_refused) {
  FILE *file = tmpfile();
  assert_int_equal(ftruncate(fileno(file), ((off_t)BOARD_FILE_MAX_MIB << 20) + 1), 0);
  assert_starts_with(outcome_of_stream(file), "0: larger than 256 MiB");
  assert_starts_with(outcome_of_stream(fopen("/dev/zero", "rb")), "0: larger than 256 MiB");
}

TEST(a_printed_grid_with_wide_labels_reads_back) {
  enum { N = 1001 };
  Position position = position_empty(N), again;
  position_mark(&position, (Square){N - 1, 7}, MARK_QUEEN);
  position_mark(&position, (Square){10, N - 1}, MARK_BLOCKED);
  size_t length = format_grid(N, position_symbol, &position, NULL, 0);
  char *text = malloc(length + 1);
  format_grid(N, position_symbol, &position, text, length + 1);
  FILE *stream = fmemopen(text, length, "rb");
  assert_int_equal(board_file_read(stream, &again, &(BoardFileError){0}), NQ_OK);
  assert_int_equal(again.n, N);
  assert_memory_equal(again.marks, position.marks, (size_t)N * N);
  fclose(stream);
  free(text);
  position_free(&position);
  position_free(&again);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(grids_read_as_people_save_them),
      cmocka_unit_test(each_form_has_its_own_first_index),
      cmocka_unit_test(broken_files_name_the_line_and_the_cause),
      cmocka_unit_test(a_file_past_the_limit_is_refused),
      cmocka_unit_test(a_printed_grid_with_wide_labels_reads_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
