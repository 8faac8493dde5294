#include "board/position.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/grid.h"

const char *scan_chess_square(const char *text, Square *square) {
  int letter = text[0] | ('a' - 'A');
  if (letter < 'a' || letter > 'z' || text[1] < '1' || text[1] > '9') return NULL;
  char *end;
  long rank = strtol(text + 1, &end, 10);
  if (rank > NQ_BOARD_MAX_SIZE) return NULL;
  *square = (Square){(int)rank - 1, letter - 'a'};
  return end;
}

static size_t square_count(int n) { return (size_t)n * (size_t)n; }

Position position_empty(int n) {
  Position position = {0};
  if (n > NQ_BOARD_MAX_SIZE)
    position.listed = listed_marks_new(n);
  else
    position.marks = calloc(square_count(n), 1);
  position.n = position.listed || position.marks ? n : 0;
  return position;
}

static void mark_all(Position *position, MarkList list, Mark mark) {
  for (size_t i = 0; i < list.count; i++) position_mark(position, list.at[i], mark);
}

Position position_copy(const Position *position) {
  Position copy = position_empty(position->n);
  memcpy(copy.title, position->title, sizeof copy.title);
  if (copy.marks) memcpy(copy.marks, position->marks, square_count(copy.n));
  if (!copy.listed) return copy;
  mark_all(&copy, position->listed->queens, MARK_QUEEN);
  mark_all(&copy, position->listed->blocked, MARK_BLOCKED);
  if (!position_settle(&copy)) position_free(&copy);
  return copy;
}

void position_free(Position *position) {
  free(position->marks);
  listed_marks_free(position->listed);
  *position = (Position){0};
}

bool position_settle(Position *position) {
  if (!position->listed) return true;
  listed_marks_settle(position->listed);
  return !position->listed->lacks_memory;
}

// Counts them, and stores them if there is somewhere to.
static size_t list_marked(const Position *position, Mark mark, Square *squares) {
  if (position->listed) {
    MarkList list = mark == MARK_QUEEN ? position->listed->queens : position->listed->blocked;
    if (squares && list.count) memcpy(squares, list.at, list.count * sizeof *squares);
    return list.count;
  }
  size_t count = 0;
  for (Square at = {0, 0}; at.row < position->n; at.row++)
    for (at.column = 0; at.column < position->n; at.column++) {
      if (!position_has(position, at, mark)) continue;
      if (squares) squares[count] = at;
      count++;
    }
  return count;
}

nq_status position_lists(const Position *position, nq_position *lists) {
  size_t queens = list_marked(position, MARK_QUEEN, NULL);
  size_t blocks = list_marked(position, MARK_BLOCKED, NULL);
  Square *squares = calloc(queens + blocks + 1, sizeof *squares);
  if (!squares) return NQ_ERROR_MEMORY;
  *lists = (nq_position){position->n, squares, queens, squares + queens, blocks};
  list_marked(position, MARK_QUEEN, lists->placed);
  list_marked(position, MARK_BLOCKED, lists->blocked);
  return NQ_OK;
}

nq_status position_setup(const Position *position, nq_position *lists, Setup *setup) {
  const ListedMarks *own = position->listed;
  int n = position->n;
  nq_status status = own ? NQ_OK : position_lists(position, lists);
  *setup =
      own ? (Setup){n, own->queens.at, own->blocked.at, own->queens.count, own->blocked.count}
          : (Setup){n, lists->placed, lists->blocked, lists->placed_count, lists->blocked_count};
  return status;
}

char position_symbol(const void *position, int row, int column) {
  Square square = {row, column};
  if (position_has(position, square, MARK_QUEEN)) return GRID_QUEEN;
  return position_has(position, square, MARK_BLOCKED) ? GRID_BLOCKED : GRID_EMPTY;
}

nq_board *position_board(const Position *position) {
  nq_board *board;
  if (nq_board_new(position->n, &board) != NQ_OK) return NULL;
  for (Square at = {0, 0}; at.row < position->n; at.row++)
    for (at.column = 0; at.column < position->n; at.column++)
      if (position_has(position, at, MARK_QUEEN)) nq_board_force(board, at.row, at.column);
  return board;
}

// Each line is followed in one direction only, so a pair is met once, and a square four times.
static bool visit_conflicts_of(const Position *position, Square queen, VisitConflict *visit,
                               void *data) {
  static const struct {
    Square step;
    ConflictKind kind;
  } rays[] = {
      {{0, 1}, SAME_ROW}, {{1, 0}, SAME_COLUMN}, {{1, 1}, SAME_DIAGONAL}, {{1, -1}, SAME_DIAGONAL}};

  if (position_has(position, queen, MARK_BLOCKED) &&
      !visit((Conflict){ON_BLOCKED_SQUARE, queen, queen}, data))
    return false;
  for (size_t ray = 0; ray < sizeof rays / sizeof *rays; ray++) {
    Square at = queen;
    do at = (Square){at.row + rays[ray].step.row, at.column + rays[ray].step.column};
    while (position_contains(position, at) && !position_has(position, at, MARK_QUEEN));
    if (position_contains(position, at) && !visit((Conflict){rays[ray].kind, queen, at}, data))
      return false;
  }
  return true;
}

void position_conflicts(const Position *position, VisitConflict *visit, void *data) {
  if (position->listed) {
    listed_marks_conflicts(position->listed, position->n, visit, data);
    return;
  }
  for (Square at = {0, 0}; at.row < position->n; at.row++)
    for (at.column = 0; at.column < position->n; at.column++)
      if (position_has(position, at, MARK_QUEEN) && !visit_conflicts_of(position, at, visit, data))
        return;
}

ConflictText describe_conflict(Conflict conflict) {
  static const char *const lines[] = {
      [SAME_ROW] = "row", [SAME_COLUMN] = "column", [SAME_DIAGONAL] = "diagonal"};
  ConflictText out;
  Square a = conflict.first, b = conflict.second;
  if (conflict.kind == ON_BLOCKED_SQUARE)
    snprintf(out.text, sizeof out.text, "the queen at %d,%d stands on a blocked square", a.row,
             a.column);
  else
    snprintf(out.text, sizeof out.text,
             "the queens at %d,%d and %d,%d attack each other along a %s", a.row, a.column, b.row,
             b.column, lines[conflict.kind]);
  return out;
}

int position_queens(const Position *position) {
  if (position->listed) return (int)position->listed->queens.count;
  int queens = 0;
  for (size_t square = 0; square < square_count(position->n); square++)
    queens += (position->marks[square] & MARK_QUEEN) != 0;
  return queens;
}

static bool stop_at_conflict(Conflict conflict, void *found) {
  (void)conflict;
  *(bool *)found = true;
  return false;
}

Verdict position_verdict(const Position *position) {
  bool found = false;
  position_conflicts(position, stop_at_conflict, &found);
  if (found) return VERDICT_INVALID;
  return position_queens(position) == position->n ? VERDICT_SOLVED : VERDICT_VALID;
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {
      [VERDICT_INVALID] = "invalid", [VERDICT_VALID] = "valid", [VERDICT_SOLVED] = "solved"};
  return names[verdict];
}
