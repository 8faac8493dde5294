#include "board/symmetry.h"

#include "board/problem.h"

static bool image_comes_first(const int *columns, const int *rows, int n, int symmetry) {
  const int *source = symmetry & TRANSPOSE ? rows : columns;
  for (int row = 0; row < n; row++) {
    int column = source[symmetry & FLIP_ROWS ? n - 1 - row : row];
    if (symmetry & FLIP_COLUMNS) column = n - 1 - column;
    if (column != columns[row]) return column < columns[row];
  }
  return false;
}

bool is_first_of_its_class(const int *columns, int n) {
  int rows[PROBLEM_MAX_SIZE];
  for (int row = 0; row < n; row++) rows[columns[row]] = row;
  for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
    if (image_comes_first(columns, rows, n, symmetry)) return false;
  return true;
}

int image_of_square(int n, int square, int symmetry) {
  int row = symmetry & TRANSPOSE ? square % n : square / n;
  int column = symmetry & TRANSPOSE ? square / n : square % n;
  if (symmetry & FLIP_ROWS) row = n - 1 - row;
  if (symmetry & FLIP_COLUMNS) column = n - 1 - column;
  return row * n + column;
}
