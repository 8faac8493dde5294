// The eight rotations and reflections of the board, each as a set of these steps.
#ifndef NQ_BOARD_SYMMETRY_H
#define NQ_BOARD_SYMMETRY_H

#include <stdbool.h>

enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

// Whether no image of this solution comes before it in lexicographic order.
bool is_first_of_its_class(const int *columns, int n);

// Squares are numbered row * n + column.
int image_of_square(int n, int square, int symmetry);

#endif
