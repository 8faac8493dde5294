// The array board: a tally for every row, column and diagonal, so that no query walks the board.
#include <stdlib.h>
#include <string.h>

#include "board/grid.h"
#include "nqueens.h"

// One allocation, so that a clone is one copy. The arrays follow each other in `cells`.
struct nq_board {
  int size;
  int queens;
  int clashes; // over all lines, the queens beyond the first
  int cells[];
};

// COLUMN_OF_ROW holds -1 plus (column + 1) for each queen in the row. That is -1 for none and the
// column for one, whatever came and went in between. ROW_OF_COLUMN likewise. Values are offsets in
// units of the size; a diagonal family takes two.
typedef enum {
  COLUMN_OF_ROW = 0,
  ROW_OF_COLUMN = 1,
  QUEENS_IN_ROW = 2,
  QUEENS_IN_COLUMN = 3,
  QUEENS_ON_RISING = 4,
  QUEENS_ON_FALLING = 6,
  OCCUPIED = 8, // a bit for each square, which alone tells queens apart when lines are shared
} Array;

enum { LINES_THROUGH_A_SQUARE = 4, SQUARES_PER_CELL = 16 };

static size_t bytes_for(int size) {
  int cells = OCCUPIED * size + size * size / SQUARES_PER_CELL + 1;
  return sizeof(nq_board) + (size_t)cells * sizeof(int);
}

static int cell(const nq_board *board, Array array, int index) {
  return (int)array * board->size + index;
}

typedef struct {
  int lines[LINES_THROUGH_A_SQUARE]; // the cells that count the queens on each line
  int occupied, bit;
} SquareCells;

static SquareCells cells_of(const nq_board *board, int row, int column) {
  int square = row * board->size + column;
  return (SquareCells){{cell(board, QUEENS_IN_ROW, row), cell(board, QUEENS_IN_COLUMN, column),
                        cell(board, QUEENS_ON_RISING, row - column + board->size - 1),
                        cell(board, QUEENS_ON_FALLING, row + column)},
                       cell(board, OCCUPIED, square / SQUARES_PER_CELL),
                       1 << square % SQUARES_PER_CELL};
}

static bool has_line(const nq_board *board, int index) {
  return board && index >= 0 && index < board->size;
}

static bool has_square(const nq_board *board, int row, int column) {
  return has_line(board, row) && has_line(board, column);
}

// Adds a queen for a change of 1, and takes it away for -1.
static void change_square(nq_board *board, int row, int column, int change) {
  SquareCells square = cells_of(board, row, column);
  for (int line = 0; line < LINES_THROUGH_A_SQUARE; line++) {
    int *queens = &board->cells[square.lines[line]];
    int others = change > 0 ? *queens : *queens - 1;
    if (others) board->clashes += change;
    *queens += change;
  }
  board->cells[square.occupied] ^= square.bit;
  board->cells[cell(board, COLUMN_OF_ROW, row)] += change * (column + 1);
  board->cells[cell(board, ROW_OF_COLUMN, column)] += change * (row + 1);
  board->queens += change;
}

nq_status nq_board_new(int size, nq_board **board) {
  if (!board) return NQ_ERROR_ARGUMENT;
  *board = NULL;
  if (size < 1 || size > NQ_BOARD_MAX_SIZE) return NQ_ERROR_SIZE;
  nq_board *fresh = calloc(1, bytes_for(size));
  if (!fresh) return NQ_ERROR_MEMORY;
  fresh->size = size;
  for (int line = 0; line < size; line++) {
    fresh->cells[cell(fresh, COLUMN_OF_ROW, line)] = NQ_NO_QUEEN;
    fresh->cells[cell(fresh, ROW_OF_COLUMN, line)] = NQ_NO_QUEEN;
  }
  *board = fresh;
  return NQ_OK;
}

nq_status nq_board_clone(const nq_board *board, nq_board **clone) {
  if (clone) *clone = NULL;
  if (!board || !clone) return NQ_ERROR_ARGUMENT;
  *clone = malloc(bytes_for(board->size));
  if (!*clone) return NQ_ERROR_MEMORY;
  memcpy(*clone, board, bytes_for(board->size));
  return NQ_OK;
}

void nq_board_free(nq_board *board) { free(board); }

nq_status nq_board_place(nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return NQ_ERROR_ARGUMENT;
  return nq_board_can_place(board, row, column) ? nq_board_force(board, row, column)
                                                : NQ_ERROR_MOVE;
}

nq_status nq_board_force(nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return NQ_ERROR_ARGUMENT;
  if (nq_board_has_queen(board, row, column)) return NQ_ERROR_MOVE;
  change_square(board, row, column, 1);
  return NQ_OK;
}

nq_status nq_board_remove(nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return NQ_ERROR_ARGUMENT;
  if (!nq_board_has_queen(board, row, column)) return NQ_ERROR_MOVE;
  change_square(board, row, column, -1);
  return NQ_OK;
}

int nq_board_size(const nq_board *board) { return board ? board->size : 0; }

int nq_board_queens(const nq_board *board) { return board ? board->queens : 0; }

bool nq_board_can_place(const nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return false;
  SquareCells square = cells_of(board, row, column);
  for (int line = 0; line < LINES_THROUGH_A_SQUARE; line++)
    if (board->cells[square.lines[line]]) return false;
  return true;
}

bool nq_board_has_queen(const nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return false;
  SquareCells square = cells_of(board, row, column);
  return board->cells[square.occupied] & square.bit;
}

static int queen_in_line(const nq_board *board, Array queens, Array place, int index) {
  if (!has_line(board, index)) return NQ_NO_QUEEN;
  if (board->cells[cell(board, queens, index)] > 1) return NQ_SEVERAL_QUEENS;
  return board->cells[cell(board, place, index)];
}

int nq_board_column_of(const nq_board *board, int row) {
  return queen_in_line(board, QUEENS_IN_ROW, COLUMN_OF_ROW, row);
}

int nq_board_row_of(const nq_board *board, int column) {
  return queen_in_line(board, QUEENS_IN_COLUMN, ROW_OF_COLUMN, column);
}

bool nq_board_row_has_queen(const nq_board *board, int row) {
  return nq_board_column_of(board, row) != NQ_NO_QUEEN;
}

bool nq_board_column_has_queen(const nq_board *board, int column) {
  return nq_board_row_of(board, column) != NQ_NO_QUEEN;
}

bool nq_board_is_valid(const nq_board *board) { return board && !board->clashes; }

bool nq_board_is_solved(const nq_board *board) {
  return nq_board_is_valid(board) && board->queens == board->size;
}

static char symbol_at(const void *board, int row, int column) {
  return nq_board_has_queen(board, row, column) ? GRID_QUEEN : GRID_EMPTY;
}

size_t nq_board_format(const nq_board *board, char *buffer, size_t capacity) {
  if (!buffer) capacity = 0;
  if (capacity) buffer[0] = 0;
  return board ? format_grid(board->size, symbol_at, board, buffer, capacity) : 0;
}
