// The last rows of a random filling, where chance would nearly always fail, are searched in full.
// Their safe squares are the bits of one number.
#ifndef NQ_SEARCH_ENDGAME_H
#define NQ_SEARCH_ENDGAME_H

#include "base/wide.h"
#include "search/guide.h"

enum { ENDGAME_MAX_ROWS = 64, ENDGAME_MAX_SQUARES = 128 };

typedef uint128 SquareSet;

typedef struct {
  SquareLines lines;
  uint8_t row, column; // among the endgame's own
  SquareSet spared;    // by a queen here
} EndgameSquare;

typedef struct {
  int rows;
  uint64_t count; // of the ways to fill them
  int steps;      // that the search took
  SquareSet in_row[ENDGAME_MAX_ROWS], in_column[ENDGAME_MAX_ROWS];
  EndgameSquare squares[ENDGAME_MAX_SQUARES];
} Endgame;

// Counts the ways to take the turns from `turn` on. False if they have too many squares, or the
// search is too long. is_free[line] is 0xff or 0. `on_line` has a set for each line, which is empty
// before and after.
bool endgame_count(Endgame *endgame, const Guide *guide, int turn, const uint8_t *is_free,
                   SquareSet *on_line);
// The columns of the solution with this number, which is below the count.
void endgame_solution(Endgame *endgame, uint64_t number, uint16_t *columns);

#endif
