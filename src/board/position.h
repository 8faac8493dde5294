// A board as a person sets it up: any queens and blocked squares, legal or not, at any size.
#ifndef NQ_BOARD_POSITION_H
#define NQ_BOARD_POSITION_H

#include "board/listed_marks.h"
#include "board/problem.h"

// Reads chess notation, in which "c1" is row 0, column 2. Returns where it ends, or null.
const char *scan_chess_square(const char *text, Square *square);

enum { TITLE_CAPACITY = 200 };

// Past NQ_BOARD_MAX_SIZE the marks are kept in lists. Such a position can be marked, copied, listed
// and judged, but not asked about one square.
typedef struct {
  int n;
  uint8_t *marks; // n * n sets of Mark, row by row; or null, and then:
  ListedMarks *listed;
  char title[TITLE_CAPACITY]; // from a board file; any bytes
} Position;

// The size is 0 if memory ran out.
Position position_empty(int n);
Position position_copy(const Position *position);
void position_free(Position *position);

static inline bool position_contains(const Position *position, Square square) {
  return square.row >= 0 && square.row < position->n && square.column >= 0 &&
         square.column < position->n;
}

static inline uint8_t *position_marks(const Position *position, Square square) {
  return &position->marks[square.row * position->n + square.column];
}

static inline bool position_has(const Position *position, Square square, Mark mark) {
  return *position_marks(position, square) & mark;
}

static inline void position_mark(Position *position, Square square, Mark mark) {
  if (position->listed)
    listed_marks_add(position->listed, square, mark);
  else
    *position_marks(position, square) |= (uint8_t)mark;
}

// Marking a position that may be large ends with this. False if memory ran out on the way.
bool position_settle(Position *position);

// The squares, in the order of rows. Both lists share one allocation, which starts at `placed`.
nq_status position_lists(const Position *position, nq_position *lists);

// The same squares. A large position lends its own lists; otherwise they are put in `lists`.
nq_status position_setup(const Position *position, nq_position *lists, Setup *setup);

// The GridSymbol of a Position.
char position_symbol(const void *position, int row, int column);

// A new array board with the same queens. Null if memory ran out.
nq_board *position_board(const Position *position);

// Visits each queen on a blocked square, and each pair of queens on a line with no queen between
// them, until `visit` returns false.
void position_conflicts(const Position *position, VisitConflict *visit, void *data);

typedef struct {
  char text[96];
} ConflictText;

// As "the queens at 0,0 and 2,2 attack each other along a diagonal".
ConflictText describe_conflict(Conflict conflict);

typedef enum { VERDICT_INVALID, VERDICT_VALID, VERDICT_SOLVED } Verdict;

int position_queens(const Position *position);
Verdict position_verdict(const Position *position);
const char *verdict_name(Verdict verdict);

#endif
