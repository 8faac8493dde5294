// A position is a board as a person sets it up: any queens and blocked squares, legal or not, at
// any size. Its squares are marked in any order, and position_settle() then lists them.
#ifndef NQ_BOARD_POSITION_H
#define NQ_BOARD_POSITION_H

#include "base/list.h"
#include "board/setup.h"

// Reads chess notation, in which "c1" is row 0, column 2. Returns where it ends, or null.
const char *scan_chess_square(const char *text, Square *square);

typedef enum { MARK_QUEEN = 1, MARK_BLOCKED = 2 } Mark;
typedef LIST_OF(Square) MarkList;

enum { TITLE_CAPACITY = 200 };

typedef struct {
  int n;
  // This has the set of Marks of each square, row by row. Past NQ_BOARD_MAX_SIZE it is null, and
  // the position cannot be asked about one square.
  uint8_t *marks;
  // Once the position is settled, these are sorted by row and column, and have no repeats.
  MarkList queens, blocked;
  bool lacks_memory; // Some square could not be listed.
  // This is room to find conflicts in: for each of 2n lines, the last queen met on it, from 1. It
  // holds zeros between uses, so the pages that are never used take no memory.
  uint32_t *last_on_line;
  char title[TITLE_CAPACITY]; // It comes from a board file, and may hold any bytes.
} Position;

// The size is 0 if memory ran out.
Position position_empty(int n);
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

// This is the GridSymbol of a Position.
char position_symbol(const void *position, int row, int column);

void position_mark(Position *position, Square square, Mark mark);
// Brings the lists up to date after any change of the marks. It returns false if memory ran out.
bool position_settle(Position *position);

// ---- The rest needs a position that is settled ----

static inline int position_queens(const Position *position) { return (int)position->queens.count; }

// The setup borrows the position's lists.
static inline Setup position_setup(const Position *position) {
  return (Setup){position->n, position->queens.at, position->blocked.at, position->queens.count,
                 position->blocked.count};
}

// Copies the lists into one allocation, which starts at `placed`.
nq_status position_lists(const Position *position, nq_position *lists);

// Returns a new array board with the same queens, or null if memory ran out.
nq_board *position_board(const Position *position);

typedef enum { SAME_ROW, SAME_COLUMN, SAME_DIAGONAL, ON_BLOCKED_SQUARE } ConflictKind;

typedef struct {
  ConflictKind kind;
  Square first, second; // They are the same for a queen on a blocked square.
} Conflict;

// Visits each queen on a blocked square, and each pair of queens on a line with no queen between
// them, until `visit` returns false. It returns false if that happened.
typedef bool VisitConflict(Conflict conflict, void *data);
bool position_conflicts(const Position *position, VisitConflict *visit, void *data);
// Returns whether there is a conflict, and gives the first.
bool position_first_conflict(const Position *position, Conflict *conflict);

typedef struct {
  char text[96];
} ConflictText;

// The text is such as "the queens at 0,0 and 2,2 attack each other along a diagonal".
ConflictText describe_conflict(Conflict conflict);

typedef enum { VERDICT_INVALID, VERDICT_VALID, VERDICT_SOLVED } Verdict;

Verdict position_verdict(const Position *position);
const char *verdict_name(Verdict verdict);

#endif
