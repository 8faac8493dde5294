#include "board/listed_marks.h"

#include <stdlib.h>

ListedMarks *listed_marks_new(int n) {
  return calloc(1, sizeof(ListedMarks) + 2 * (size_t)n * sizeof(uint32_t));
}

void listed_marks_free(ListedMarks *marks) {
  if (!marks) return;
  free(marks->queens.at);
  free(marks->blocked.at);
  free(marks);
}

void listed_marks_add(ListedMarks *marks, Square square, Mark mark) {
  MarkList *list = mark == MARK_QUEEN ? &marks->queens : &marks->blocked;
  marks->lacks_memory = marks->lacks_memory || !LIST_ADD(list, square);
}

static int compare_squares(const void *first, const void *second) {
  const Square *a = first, *b = second;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void settle(MarkList *list) {
  size_t kept = 1;
  while (kept < list->count && compare_squares(&list->at[kept - 1], &list->at[kept]) < 0) kept++;
  if (kept >= list->count) return; // as a list of columns always is
  qsort(list->at, list->count, sizeof *list->at, compare_squares);
  kept = 1;
  for (size_t i = 1; i < list->count; i++)
    if (compare_squares(&list->at[kept - 1], &list->at[i]) < 0) list->at[kept++] = list->at[i];
  list->count = kept;
}

void listed_marks_settle(ListedMarks *marks) {
  settle(&marks->queens);
  settle(&marks->blocked);
}

// The lines on which per_row * row + per_column * column is the same.
typedef struct {
  int per_row, per_column;
  ConflictKind kind;
} Direction;

static int line_of(Direction direction, int n, Square square) {
  return direction.per_row * square.row + direction.per_column * square.column +
         (direction.per_column < 0 ? n : 0);
}

// In the order of rows, the queens of any one line come in their order along it.
static bool visit_direction(ListedMarks *marks, int n, Direction direction, VisitConflict *visit,
                            void *data) {
  const Square *queens = marks->queens.at;
  bool goes_on = true;
  size_t met = 0;
  for (; met < marks->queens.count && goes_on; met++) {
    uint32_t *last = &marks->last_on_line[line_of(direction, n, queens[met])];
    if (*last) goes_on = visit((Conflict){direction.kind, queens[*last - 1], queens[met]}, data);
    *last = (uint32_t)met + 1;
  }
  while (met--) marks->last_on_line[line_of(direction, n, queens[met])] = 0;
  return goes_on;
}

void listed_marks_conflicts(ListedMarks *marks, int n, VisitConflict *visit, void *data) {
  static const Direction directions[] = {
      {1, 0, SAME_ROW}, {0, 1, SAME_COLUMN}, {1, -1, SAME_DIAGONAL}, {1, 1, SAME_DIAGONAL}};
  const MarkList *queens = &marks->queens;
  for (size_t i = 0; i < marks->blocked.count && queens->count; i++) {
    Square square = marks->blocked.at[i];
    if (bsearch(&square, queens->at, queens->count, sizeof square, compare_squares) &&
        !visit((Conflict){ON_BLOCKED_SQUARE, square, square}, data))
      return;
  }
  for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
    if (!visit_direction(marks, n, directions[i], visit, data)) return;
}
