// The text picture of a board: labelled rows, the highest first, over a labelled axis.
#ifndef NQ_BOARD_GRID_H
#define NQ_BOARD_GRID_H

#include <stddef.h>

enum { GRID_QUEEN = 'Q', GRID_EMPTY = '-', GRID_BLOCKED = 'x' };

typedef char GridSymbol(const void *board, int row, int column);

// As snprintf: writes at most `capacity` bytes, the final 0 included, and returns the full length.
size_t format_grid(int n, GridSymbol *symbol, const void *board, char *buffer, size_t capacity);

#endif
