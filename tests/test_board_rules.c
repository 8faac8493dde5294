// The rules that open docs/board-files.md: for each, files that it reads and files that it refuses.
#include "support/board_outcomes.h"

#define SOLVED "-Q--/---Q/Q---/--Q-" // The list 2 0 3 1.
#define OTHER "--Q-/Q---/---Q/-Q--"  // The list 1 3 0 2.
#define PARTIAL "-----/-----/-----/---Q-/Q----"
#define GRID ".Q..\n...Q\nQ...\n..Q.\n"
#define PAIRS "[(0,2),(1,0),(2,3),(3,1)]"
#define ATOMS "queen(1,3) queen(2,1) queen(3,4) queen(4,2)\n"

TEST(any_prose_may_surround_a_whole_board) {
  static const char *const files[] = {
      "Found by tabu search\n" GRID "That took 1,024 steps\nPopulation size: 100",
      "Nauck put queens on b4 and d5\n" GRID,
      "2026-01-31 12:30\n" GRID,
      "[2026-01-31 12:30:01] INFO done\n2 0 3 1\nSolution 1, 12 ms\nTime: 0,5 s",
      "Q = queen, x = blocked\n" GRID,
      "17\n" GRID,
      "Size: small\nRows: 4, Columns: 4\nx = blocked, Q = queen\n" GRID "4",
      "Rows run from 0 to n-1, and T(n) = 2\n" GRID,
      "Row | Col\n----|----\n1 | 3\n2 | 1\n3 | 4\n4 | 2",
      "best = " PAIRS " (found by luck)",
      "first,second,third,fourth\n2,0,3,1",
      "row0,row1,row2,row3\n2,0,3,1",
      "The column of each row\n2 0 3 1\n15 backtracks",
      ">>> solve(4)\n[2, 0, 3, 1]",
      "Solution for n=4: [2, 0, 3, 1]",
      "{\"solver\": \"v2\", \"stats\": {\"size\": 99, \"flags\": [\"fast\"]}, \"q\": [2,0,3,1]}",
      "{\"blocked\": [], \"queens\": [2, 0, 3, 1]}",
  };
  assert_all_read_as(files, COUNT(files), SOLVED);
}

TEST(loose_squares_read_under_listed_words) {
  static const char *const files[] = {
      "N = 5\nQueens:\n0,0\n1,3",
      "Size: 5\nplaced = [(0,0), (1,3)]",
      "Board size: 5\nrow,col\n0,0\n1,3\n",
      "n,5\n\"row\",\"column\"\n\"0\",\"0\"\n\"1\",\"3\"",
      "5x5\na1 d2",
      "5 × 5\na1 d2",
      "sep=;\nn = 5;\n0;0\n1;3",
      "5 by 5 board\n(0, 0)\n(1, 3)",
      "5\n0 0\n1 3",
      "0;0;\n1;3;\n5",
      "n = 5\n2\n0 0\n1 3",
      "[0, 0]\n[1, 3]\nn = 5",
      "int: n = 5;\nqueens = [| 0, 0 | 1, 3 |];",
      "N-Queens\nn = 5\nSolution 7 of 10: 0 3 -1 -1 -1\n10 solutions",
      "Board 1\n0 3 -1 -1 -1 # walls",
      "{\"N\": 5, \"Queens\": [[0,0],[1,3]]}",
      "{\"queens\": {\"0\": 0, \"1\": 3}, \"boardSize\": \"5\"}",
      "{'board': {'size': 5, 'queens': [(0,0), (1,3),]}}",
      "[(np.int64(0), np.int64(0)), (np.int32(1), 3)]\nn = 5",
      "queen(1,1).\nboard(5).\nqueen(2,4).",
  };
  assert_all_read_as(files, COUNT(files), PARTIAL);
  assert_string_equal(outcome("n = 3\n0,1"), "---/---/-Q-");
  assert_string_equal(outcome("n = 3\n(0, 1)"), "---/---/-Q-");
}

TEST(loose_squares_are_refused_beside_any_other_word) {
  static const char *const cases[][2] = {
      {"n = 5\nholes = [(0,0),(1,3)]", "2: 'holes =' is not understood*start the line with #*"},
      {"Keep clear\nn = 5\na1 d2", "1: 'Keep clear' is not understood*"},
      {"0 3 -1 -1 -1\nand the corners", "*2: 'and the corners' is not understood*"},
      {"n = 5\nqueens != [(0,0)]", "2: 'queens !=' is not understood*"},
      {"n = 5\n(0, 0) given\n(1, 3)", "*2: 'given' is not understood*"},
      {"6 queens\na1 d2", "1: '6 queens' is not understood*"},
      {"n = 5\nwrap = 1\ninit = [[0,0]]", "2: 'wrap = 1' is not understood*"},
      {"n = 3\nwalls = [(0,0),(1,0),(2,0),(2,1)]", "2: 'walls =' is not understood*"},
      {"A torus\nn = 5", "1: 'A torus' is not understood*"},
      {"{\"n\": 5, \"queens\": [[0,0]], \"torus\": true}", "1: 'torus: true' is not understood*"},
      {"{\"n\": 5,\n\"queens\": [[0,0]],\n\"torus\": null}", "3: 'torus*' is not understood*"},
      {"{\"n\": 5, \"q\": [[0,0]], \"more\": {\"holes\": [[1,1]]}}", "1: \"more holes\" may be*"},
      {"n = 5\nq = [0, 3]", "2: n is 5, but the board has 2 rows"},
      {"queens = [[0, 1]]", "1: a partial board gives no size*"},
      {"[(0, 0)]", "1: a partial board gives no size*"},
  };
  assert_outcomes(cases, COUNT(cases));
}

TEST(labels_hold_for_every_form) {
  static const char *const cases[][2] = {
      {"Blocked:\n0 1\n1 0", "1: write blocked squares as x*"},
      {"Matrix of forbidden cells\n0 1\n1 0", "1: write blocked squares as x*"},
      {"Day 3, blocked queens\nx.\n.Q", "x-/-Q"},
      {"Blocked: the top row\nx.\n.Q", "1: write blocked squares as x*"},
      {GRID "blockedSquares = c1", "*5: write blocked squares as x*"},
      {"excluded = " PAIRS, "1: write blocked squares as x*"},
      {"col,row\n" PAIRS, "1: the row must come before the column*"},
      {"Queens (column, row): " PAIRS, "1: the row must come before the column*"},
      {"{\"order\": \"col,row\", \"q\": [0]}", "1: the row must come before the column*"},
      {ATOMS "column -> row", "*2: the row must come before the column*"},
      {"id,row,col\n0,0,1\n1,1,2", "2: expected a row and a column*"},
      {"d c b a\n" GRID, "1: the axis runs backwards*"},
      {"dcba\n" GRID, "1: the axis runs backwards*"},
      {"3210\n" GRID, "1: the axis runs backwards*"},
      {"a b c d\n" GRID "4 3 2 1", "6: the axis runs backwards*"},
      {"Files: d c b a\n" GRID, "1: this may be part of a board*"},
      {"Puzzle (N = 5)\n" GRID, "2: n is 5, but the board has 4 rows"},
      {GRID "Size: 5x5", "*5: n is 5, but the board has 4 rows"},
      {"size = 5\n{\"n\": 4, \"q\": [2, 0, 3, 1]}", "2: size 4, but it was 5 above"},
      {"q = [0];\nn = 1;\nq = [2, 0, 3, 1];\nn = 4;", "Q " SOLVED},
  };
  assert_outcomes(cases, COUNT(cases));
}

TEST(no_size_is_inferred_against_a_number) {
  static const char *const cases[][2] = {
      {"Dimension 5\n" PAIRS, "1: the size may be 5 or 4*"},
      {"puzzle9 = " PAIRS, "1: the size may be 9 or 4*"},
      {ATOMS "on a side of 6", "*2: the size may be 6 or 4*"},
      {"{\"width\": 5, \"queens\": [[0,2],[1,0],[2,3],[3,1]]}", "1: the size may be 5 or 4*"},
      {"Order 5 solution:\n" PAIRS, "1: the size may be 5 or 4*"},
      {"Dimension 5\nn = 4\n" PAIRS, SOLVED},
      {"clingo version 5.7.1\nAnswer: 12\n" ATOMS "Models : 40+\nTime : 9.000s", SOLVED},
      {"5\n" PAIRS, "*1: 5 is neither the size nor the count*"},
      {"4\n2 0 3 1\n1", SOLVED},
      {"4\n3142\n2413\n2 solutions", SOLVED " " OTHER},
      {"2\n2 0 3 1\n1 3 0 2", SOLVED " " OTHER},
      {"2 0 3 1\n1 3 0 2\n3", "*3: 3 is neither the size nor the count*"},
      {"12\n0 2 4 7 9 11 5 10 1 6 8 3", "---Q--------/*/Q-----------"},
      {"4\n2\n0\n3\n1", "1: 4 may be the size or the first column*"},
      {"4 4\n0 2\n1 0\n2 3\n3 1", "1: this may be a queen or the size*"},
      {"n = 5\n5 2\n1 1\n2 4", "2: this may be a queen or the size*"},
  };
  assert_outcomes(cases, COUNT(cases));
}

TEST(data_is_read_or_refused) {
  static const char *const cases[][2] = {
      {"[np.int64(2), np.int64(0), np.int64(3), np.int64(1)]", SOLVED},
      {"Winner: [2][0][3][1]", SOLVED},
      {"2 0 3 1\n[Some(1), Some(3), Some(0), Some(2)]", "*2: expected a whole number*"},
      {"2 0 3 1\nthen [1u8, 3u8]", "*2: this may be part of a board*"},
      {"Insert (0, 0)\n" GRID, "1: this may be part of a board*"},
      {"Also: a1\n" GRID, "1: this may be part of a board*"},
      {GRID "One more at row 3, column 3", "*5: this may be part of a board*"},
      {"4, 4 (given)\n0, 2\n1, 0\n2, 3\n3, 1", "1: this may be part of a board*"},
      {"2413 (best)\n3142", "1: this may be part of a board*"},
      {"2\n0\n1\n3 (last)", "*4: this may be part of a board*"},
      {GRID "Row 5: . . Q .", "*5: this may be part of a board*"},
      {"n = 3\n_ _ _\n_ + _\n_ _ _", "3: *found '+'*"},
      {"n = 3\n---\n-=-\n---", "3: *found '='*"},
      {"n = 2\n+-+\n+-+", "3: no board*"},
      {"0 1 0 0\n0 0 -1 0\n1 0 0 -1\n0 0 0 0", "2: *found '-1'*"},
      {"size(5). queen(1,1).", "1: this may be part of a board*"},
      {"Q--\n---\n---\n- + -", "*4: *found '+'*"},
      {"n = 5\n0,0\n#REF!,3", "3: a spreadsheet's error*"},
      {"NaN,5\n0,0\n1,3", "1: *found 'N'*"},
      {"row,col\n0,\n1,\n2,", "2: expected a row and a column"},
      {"1;2;3\n;;\n;4;\n;;", "*3: expected a number in each cell*"},
      {"[ ][ ],\n[Q][ ],", "--/Q-"},
      {",,,\n,,,\n,,,\n1,2,3,", "4: 4 rows of 4 cells*"},
      {"Xmas puzzle\n..\n..", "--/--"},
  };
  assert_outcomes(cases, COUNT(cases));
}

TEST(two_readings_are_compared) {
  static const char *const two_boards[] = {
      "(1,3)(2,1)(3,4)(4,2)\n(1,2)(2,4)(3,1)(4,3)",
      "0 2\n1 0\n2 3\n3 1\n\n3 2\n2 0\n1 3\n0 1",
      "row,col\n0,2\n1,0\n2,3\n3,1\n0,1\n1,3\n2,0\n3,2",
      "n = 4\n(0, 2), (1, 0), (2, 3), (3, 1)\n(0, 1), (1, 3), (2, 0), (3, 2)",
      ATOMS "queen(1,2) queen(2,4) queen(3,1) queen(4,3)",
      "board(4) num(1..4) " ATOMS "Answer: 2\nnum(1..4) q(1,2) q(2,4) q(3,1) q(4,3)",
  };
  assert_all_read_as(two_boards, COUNT(two_boards), SOLVED " " OTHER);
  static const char *const cases[][2] = {
      {"0 2\n\n1 0\n\n2 3\n\n3 1", SOLVED},
      {"(0,2) (1,0)\n(2,3) (3,1)", SOLVED},
      {"n = 4\nrow,col\n0,1\n2,3", "----/---Q/----/-Q--"},
      {"n = 5\n0,1\n2,3", "-----/-----/---Q-/-----/-Q---"},
      {"n = 4\n0,1\n2,3", "2: these may be pairs or one list*"},
      {"n = 4\n[2, 0,\n3, 1]", SOLVED},
      {"0,0\n0,1\n2,2", "--Q/---/QQ-"},
      {"[0 1\n2 3]", "1: a partial board gives no size*"},
      {"5\n0 2 4\n1 3", "---Q-/-Q---/----Q/--Q--/Q----"},
      {"0 2 4 1\n3", "---Q-/-Q---/----Q/--Q--/Q----"},
      {"n = 4\n0,0\n1,2\n\n0,1\n1,3", "5: a second queen in its row may start another board*"},
      {"n = 4\n0,2\n1,0\n2,3\n3,1\n0,0", "*6: these queens may join the board above*"},
      {"0 1 0 0 0 1 1 0 0", "1: 9 zeros and ones may be a grid*"},
  };
  assert_outcomes(cases, COUNT(cases));
}

TEST(a_library_is_not_told_to_give_flags) {
  static const char *const files[] = {".*\n..", "..#.",     "X.\n..",      "2/1K",
                                      "c1 f2",  "0,0\n1,3", "b1 d2 a3 c4", "Side 3\n{0: 1, 1: 0}"};
  for (size_t index = 0; index < COUNT(files); index++) {
    assert_matches(files[index], outcome(files[index]), "* -[-n]*");
    const char *found = outcome_with(&(BoardFileOptions){0}, files[index]);
    assert_true(strstr(found, "option legend") || strstr(found, "the argument n"));
    assert_true(!strstr(found, "--legend") && !strstr(found, " -n"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_prose_may_surround_a_whole_board),
      cmocka_unit_test(loose_squares_read_under_listed_words),
      cmocka_unit_test(loose_squares_are_refused_beside_any_other_word),
      cmocka_unit_test(labels_hold_for_every_form),
      cmocka_unit_test(no_size_is_inferred_against_a_number),
      cmocka_unit_test(data_is_read_or_refused),
      cmocka_unit_test(two_readings_are_compared),
      cmocka_unit_test(a_library_is_not_told_to_give_flags),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
