// The marks of a position that is too large for a byte on every square. Position's own part.
#ifndef NQ_BOARD_LISTED_MARKS_H
#define NQ_BOARD_LISTED_MARKS_H

#include "base/list.h"
#include "board/marks.h"

typedef LIST_OF(Square) MarkList;

typedef struct {
  MarkList queens, blocked;
  bool lacks_memory; // some mark could not be kept
  // Room to find conflicts in: for each of 2n lines, the last queen met on it, from 1. It holds
  // zeros between uses, and takes no memory where it has not been used.
  uint32_t last_on_line[];
} ListedMarks;

// Null if memory ran out.
ListedMarks *listed_marks_new(int n);
void listed_marks_free(ListedMarks *marks);
void listed_marks_add(ListedMarks *marks, Square square, Mark mark);
// Sorts the lists by row and column, and drops repeats.
void listed_marks_settle(ListedMarks *marks);
void listed_marks_conflicts(ListedMarks *marks, int n, VisitConflict *visit, void *data);

#endif
