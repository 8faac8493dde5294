// What is to be counted. Every constraint comes down to the squares that a queen may stand on.
#ifndef NQ_BOARD_PROBLEM_H
#define NQ_BOARD_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

#include "base/bits.h"

enum { PROBLEM_MAX_SIZE = 64 };

typedef struct {
  int n;
  uint64_t allowed[PROBLEM_MAX_SIZE]; // bit c of allowed[r]: square (r, c); rows past n are 0
} Problem;

static inline bool problem_allows(const Problem *problem, int row, int column) {
  return problem->allowed[row] >> column & 1;
}

// The light squares of a row, on a board of any size.
static inline uint64_t light_squares(int row) { return UINT64_C(0x5555555555555555) << (row & 1); }

// The squares that a queen, given as its column's bit, attacks in a row at this distance.
static inline uint64_t attacked_at(uint64_t queen, int distance) {
  return queen | queen << distance | queen >> distance;
}

// Callers keep sizes within 1 to PROBLEM_MAX_SIZE, and squares on the board.
Problem problem_open_board(int n);
void problem_block(Problem *problem, int row, int column);
// Blocks the rest of the row. Queens that attack each other simply leave no solution.
void problem_place(Problem *problem, int row, int column);
// Blocks the squares of other rows that a queen here would attack.
void problem_block_attacked(Problem *problem, int row, int column);
// Bit r of `rows` set: row r's queen stands on a light square. Clear: on a dark one.
void problem_set_light_rows(Problem *problem, uint64_t rows);

bool problem_is_constrained(const Problem *problem);
bool problem_equal(const Problem *a, const Problem *b);

// The same solutions on fewer squares: a row or column with one square left holds a queen, and
// what it attacks is blocked, until nothing changes. If a line runs out, every square is blocked.
Problem problem_tightened(const Problem *problem);
// Returns whether so few squares are left that any search is over in a moment.
bool problem_is_tiny(const Problem *problem);

typedef struct {
  char text[160];
} ProblemName;

// As "size 20", or "size 8 with 57 squares open".
ProblemName problem_name(const Problem *problem);

#endif
