#include "board/position.h"

#include <stdio.h>
#include <stdlib.h>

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

Position position_empty(int n) {
  Position position = {.n = n, .last_on_line = calloc(2 * (size_t)n, sizeof(uint32_t))};
  if (n <= NQ_BOARD_MAX_SIZE) position.marks = calloc((size_t)n, (size_t)n);
  if (!position.last_on_line || (n <= NQ_BOARD_MAX_SIZE && !position.marks))
    position_free(&position);
  return position;
}

void position_free(Position *position) {
  free(position->marks);
  free(position->queens.at);
  free(position->blocked.at);
  free(position->last_on_line);
  *position = (Position){0};
}

char position_symbol(const void *position, int row, int column) {
  Square square = {row, column};
  if (position_has(position, square, MARK_QUEEN)) return GRID_QUEEN;
  return position_has(position, square, MARK_BLOCKED) ? GRID_BLOCKED : GRID_EMPTY;
}

// ---- The lists ----

static void list_square(Position *position, Square square, Mark mark) {
  MarkList *list = mark == MARK_QUEEN ? &position->queens : &position->blocked;
  position->lacks_memory = position->lacks_memory || !LIST_ADD(list, square);
}

void position_mark(Position *position, Square square, Mark mark) {
  if (position->marks)
    *position_marks(position, square) |= (uint8_t)mark;
  else
    list_square(position, square, mark);
}

static void list_marks(Position *position) {
  position->queens.count = position->blocked.count = 0;
  for (Square at = {0, 0}; at.row < position->n; at.row++)
    for (at.column = 0; at.column < position->n; at.column++) {
      uint8_t marks = *position_marks(position, at);
      if (marks & MARK_QUEEN) list_square(position, at, MARK_QUEEN);
      if (marks & MARK_BLOCKED) list_square(position, at, MARK_BLOCKED);
    }
}

static int compare_squares(const void *first, const void *second) {
  const Square *a = first, *b = second;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Most lists are in order already, and checking that is far quicker than sorting.
static void sort_and_drop_repeats(MarkList *list) {
  size_t kept = 1;
  while (kept < list->count && compare_squares(&list->at[kept - 1], &list->at[kept]) < 0) kept++;
  if (kept >= list->count) return;
  qsort(list->at, list->count, sizeof *list->at, compare_squares);
  kept = 1;
  for (size_t i = 1; i < list->count; i++)
    if (compare_squares(&list->at[kept - 1], &list->at[i]) < 0) list->at[kept++] = list->at[i];
  list->count = kept;
}

bool position_settle(Position *position) {
  if (position->marks) list_marks(position);
  sort_and_drop_repeats(&position->queens);
  sort_and_drop_repeats(&position->blocked);
  return !position->lacks_memory;
}

nq_status position_lists(const Position *position, nq_position *lists) {
  size_t queens = position->queens.count, blocked = position->blocked.count;
  Square *squares = calloc(queens + blocked + 1, sizeof *squares);
  if (!squares) return NQ_ERROR_MEMORY;
  *lists = (nq_position){position->n, squares, queens, squares + queens, blocked};
  for (size_t i = 0; i < queens; i++) lists->placed[i] = position->queens.at[i];
  for (size_t i = 0; i < blocked; i++) lists->blocked[i] = position->blocked.at[i];
  return NQ_OK;
}

nq_board *position_board(const Position *position) {
  nq_board *board;
  if (nq_board_new(position->n, &board) != NQ_OK) return NULL;
  for (size_t i = 0; i < position->queens.count; i++)
    nq_board_force(board, position->queens.at[i].row, position->queens.at[i].column);
  return board;
}

// ---- Conflicts ----

// A direction has the lines along which per_row * row + per_column * column stays the same.
typedef struct {
  int per_row, per_column;
  ConflictKind kind;
} Direction;

static int line_of(Direction direction, int n, Square square) {
  return direction.per_row * square.row + direction.per_column * square.column +
         (direction.per_column < 0 ? n : 0);
}

// The queens are sorted, so those of any one line come in their order along it.
static bool visit_direction(const Position *position, Direction direction, VisitConflict *visit,
                            void *data) {
  const Square *queens = position->queens.at;
  bool goes_on = true;
  size_t met = 0;
  for (; met < position->queens.count && goes_on; met++) {
    uint32_t *last = &position->last_on_line[line_of(direction, position->n, queens[met])];
    if (*last) goes_on = visit((Conflict){direction.kind, queens[*last - 1], queens[met]}, data);
    *last = (uint32_t)met + 1;
  }
  while (met--) position->last_on_line[line_of(direction, position->n, queens[met])] = 0;
  return goes_on;
}

bool position_conflicts(const Position *position, VisitConflict *visit, void *data) {
  static const Direction directions[] = {
      {1, 0, SAME_ROW}, {0, 1, SAME_COLUMN}, {1, -1, SAME_DIAGONAL}, {1, 1, SAME_DIAGONAL}};
  const MarkList *blocked = &position->blocked;
  for (size_t i = 0; i < position->queens.count && blocked->count; i++) {
    Square queen = position->queens.at[i];
    if (bsearch(&queen, blocked->at, blocked->count, sizeof queen, compare_squares) &&
        !visit((Conflict){ON_BLOCKED_SQUARE, queen, queen}, data))
      return false;
  }
  for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
    if (!visit_direction(position, directions[i], visit, data)) return false;
  return true;
}

static bool keep_and_stop(Conflict conflict, void *kept) {
  *(Conflict *)kept = conflict;
  return false;
}

bool position_first_conflict(const Position *position, Conflict *conflict) {
  return !position_conflicts(position, keep_and_stop, conflict);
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

Verdict position_verdict(const Position *position) {
  if (position_first_conflict(position, &(Conflict){0})) return VERDICT_INVALID;
  return position_queens(position) == position->n ? VERDICT_SOLVED : VERDICT_VALID;
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {
      [VERDICT_INVALID] = "invalid", [VERDICT_VALID] = "valid", [VERDICT_SOLVED] = "solved"};
  return names[verdict];
}
