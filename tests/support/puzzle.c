#include "support/puzzle.h"

#include "support/check.h"

#include <stdlib.h>

#include "support/random.h"

static void *zeros(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) abort();
  return memory;
}

Puzzle puzzle_new(int n) {
  Puzzle puzzle = {.placed = zeros((size_t)n + 2, sizeof(Square)),
                   .blocked = zeros((size_t)n * (n < 2048 ? (size_t)n : 2), sizeof(Square))};
  puzzle.setup = (Setup){.n = n, .placed = puzzle.placed, .blocked = puzzle.blocked};
  puzzle.options = (nq_options){.threads = 1, .placed = puzzle.placed, .blocked = puzzle.blocked};
  return puzzle;
}

void puzzle_free(Puzzle *puzzle) {
  free(puzzle->placed);
  free(puzzle->blocked);
}

void puzzle_place(Puzzle *puzzle, int row, int column) {
  puzzle->placed[puzzle->setup.placed_count++] = (Square){row, column};
  puzzle->options.placed_count++;
}

void puzzle_block(Puzzle *puzzle, int row, int column) {
  puzzle->blocked[puzzle->setup.blocked_count++] = (Square){row, column};
  puzzle->options.blocked_count++;
}

Puzzle puzzle_from_solution(int n, int left, uint64_t *seed) {
  Puzzle puzzle = puzzle_new(n);
  int *columns = zeros((size_t)n, sizeof *columns);
  puzzle.options.seed = random_bits(seed);
  assert_int_equal(nq_solve(n, &puzzle.options, columns), NQ_OK);
  puzzle.options.seed = random_bits(seed);
  for (int row = 0; row < n; row++)
    if (random_below(seed, n - row) < left)
      left--;
    else
      puzzle_place(&puzzle, row, columns[row]);
  free(columns);
  return puzzle;
}

// Against the rows whose column is not -1.
static bool fits(const Setup *setup, const int *columns, int row, int column) {
  for (int other = 0; other < setup->n; other++)
    if (other != row && columns[other] >= 0 &&
        (columns[other] == column || abs(columns[other] - column) == abs(other - row)))
      return false;
  for (size_t i = 0; i < setup->blocked_count; i++)
    if (setup->blocked[i].row == row && setup->blocked[i].column == column) return false;
  return true;
}

static bool keeps_the_placed(const Setup *setup, const int *columns) {
  for (size_t i = 0; i < setup->placed_count; i++) {
    Square queen = setup->placed[i];
    if (columns[queen.row] != queen.column || !fits(setup, columns, queen.row, queen.column))
      return false;
  }
  return true;
}

Puzzle puzzle_randomly_blocked(int n, int percent, uint64_t *seed) {
  Puzzle puzzle = puzzle_new(n);
  for (int square = 0; square < n * n; square++)
    if (random_below(seed, 100) < percent) puzzle_block(&puzzle, square / n, square % n);
  return puzzle;
}

Puzzle puzzle_with_a_hole(int n, int side) {
  Puzzle puzzle = puzzle_new(n);
  for (int square = 0; square < side * side; square++)
    puzzle_block(&puzzle, (n - side) / 2 + square / side, (n - side) / 2 + square % side);
  return puzzle;
}

bool refuse_the_fifth(double fraction, void *reports) {
  (void)fraction;
  return ++*(int *)reports < 5;
}

bool puzzle_is_solved_by(const Puzzle *puzzle, const int *columns) {
  const Setup *setup = &puzzle->setup;
  for (int row = 0; row < setup->n; row++)
    if (columns[row] < 0 || columns[row] >= setup->n || !fits(setup, columns, row, columns[row]))
      return false;
  return keeps_the_placed(setup, columns);
}

static uint64_t count_from(const Setup *setup, int *columns, bool *is_used, int row) {
  while (row < setup->n && columns[row] >= 0) row++;
  if (row == setup->n) return 1;
  uint64_t count = 0;
  for (int column = 0; column < setup->n; column++) {
    if (is_used[column] || !fits(setup, columns, row, column)) continue;
    columns[row] = column;
    is_used[column] = true;
    count += count_from(setup, columns, is_used, row + 1);
    columns[row] = -1;
    is_used[column] = false;
  }
  return count;
}

uint64_t puzzle_count(const Puzzle *puzzle) {
  const Setup *setup = &puzzle->setup;
  int *columns = zeros((size_t)setup->n, sizeof *columns);
  bool *is_used = zeros((size_t)setup->n, sizeof *is_used);
  for (int row = 0; row < setup->n; row++) columns[row] = -1;
  for (size_t i = 0; i < setup->placed_count; i++) {
    columns[setup->placed[i].row] = setup->placed[i].column;
    is_used[setup->placed[i].column] = true;
  }
  uint64_t count = keeps_the_placed(setup, columns) ? count_from(setup, columns, is_used, 0) : 0;
  free(columns);
  free(is_used);
  return count;
}
