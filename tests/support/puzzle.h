// Boards as lists of squares, and a count of their solutions that shares no code with the library.
#ifndef NQ_TESTS_SUPPORT_PUZZLE_H
#define NQ_TESTS_SUPPORT_PUZZLE_H

#include "board/setup.h"

// A setup that owns its lists, and the options that go with it. It has room for n + 2 queens, and
// for every square to be blocked, or from size 2048 for two lines of them.
typedef struct {
  Setup setup;
  nq_options options; // on one thread
  Square *placed, *blocked;
} Puzzle;

Puzzle puzzle_new(int n);
void puzzle_free(Puzzle *puzzle);
void puzzle_place(Puzzle *puzzle, int row, int column);
void puzzle_block(Puzzle *puzzle, int row, int column);
// All but `left` of a solution's queens, chosen at random.
Puzzle puzzle_from_solution(int n, int left, uint64_t *seed);
Puzzle puzzle_randomly_blocked(int n, int percent, uint64_t *seed);
// With a square of this side blocked in the centre.
Puzzle puzzle_with_a_hole(int n, int side);

// A progress hook for an endless search. `reports` is an int that starts at 0.
bool refuse_the_fifth(double fraction, void *reports);

bool puzzle_is_solved_by(const Puzzle *puzzle, const int *columns);
uint64_t puzzle_count(const Puzzle *puzzle);

#endif
