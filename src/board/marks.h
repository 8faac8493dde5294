// What a square can be marked as, and how marks can conflict.
#ifndef NQ_BOARD_MARKS_H
#define NQ_BOARD_MARKS_H

#include "board/setup.h"

typedef enum { MARK_QUEEN = 1, MARK_BLOCKED = 2 } Mark;

typedef enum { SAME_ROW, SAME_COLUMN, SAME_DIAGONAL, ON_BLOCKED_SQUARE } ConflictKind;

typedef struct {
  ConflictKind kind;
  Square first, second; // the same, for a queen on a blocked square
} Conflict;

typedef bool VisitConflict(Conflict conflict, void *data);

#endif
