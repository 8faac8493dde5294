// A subboard as an exact cover problem: choose safe squares so that each row and column has one,
// and no diagonal has two. Unlike a Problem, it does not mind where on the board the lines lie.
#ifndef NQ_SEARCH_COVER_H
#define NQ_SEARCH_COVER_H

#include <stdatomic.h>

#include "search/subboard.h"

enum { COVER_MAX_ROWS = 1 << 13, COVER_MAX_SQUARES = 1 << 22 };
enum { LINES_OF_A_SQUARE = 4 };

// Its lines are the subboard's rows, then its columns, then the diagonals that have a safe square.
typedef struct {
  const Subboard *subboard;
  int rows, squares;
  int (*lines_of)[LINES_OF_A_SQUARE]; // of each square: the row, the column, the two diagonals
  int *members;                       // the squares of one line after another
  int *start;                         // of each line in `members`, and the end of the last
  size_t bytes;
} Cover;

// NQ_ERROR_SIZE past the limits above. Whatever the status, it is to be released.
nq_status cover_init(Cover *cover, const Subboard *subboard, const atomic_bool *stop);
void cover_release(Cover *cover);

#endif
