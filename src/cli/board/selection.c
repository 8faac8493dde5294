#include "cli/board/selection.h"

const Option selection_options[] = {
    {"unique", NULL,
     "Only the first of each set of rotations and reflections. Not with constraints", take_flag,
     .offset = offsetof(Selection, unique)},
    {0},
};

void exclude_unique_with_constraints(const Arguments *arguments) {
  options_exclude(arguments, "unique", "place");
  options_exclude(arguments, "unique", "block");
  options_exclude(arguments, "unique", "board");
}

enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

static bool image_comes_first(const int *columns, const int *rows, int n, int symmetry) {
  const int *source = symmetry & TRANSPOSE ? rows : columns;
  for (int row = 0; row < n; row++) {
    int column = source[symmetry & FLIP_ROWS ? n - 1 - row : row];
    if (symmetry & FLIP_COLUMNS) column = n - 1 - column;
    if (column != columns[row]) return column < columns[row];
  }
  return false;
}

static bool is_first_of_its_class(const int *columns, int n) {
  int rows[PROBLEM_MAX_SIZE];
  for (int row = 0; row < n; row++) rows[columns[row]] = row;
  for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
    if (image_comes_first(columns, rows, n, symmetry)) return false;
  return true;
}

typedef struct {
  Selection selection;
  VisitSolution *visit;
  Poll *poll;
  void *context;
  long long visited;
} Filter;

static bool filter_solution(const int *columns, int n, void *context) {
  Filter *filter = context;
  if (filter->selection.unique && !is_first_of_its_class(columns, n)) return true;
  filter->visited++;
  return filter->visit(columns, n, filter->context) && filter->visited != filter->selection.limit;
}

static bool pass_poll(void *context) {
  Filter *filter = context;
  return !filter->poll || filter->poll(filter->context);
}

long long visit_selection(Problem problem, Selection selection, VisitSolution *visit, Poll *poll,
                          void *context) {
  if (selection.unique) problem.allowed[0] &= low_bits((problem.n + 1) / 2); // the rest are mirrors
  Filter filter = {selection, visit, poll, context, 0};
  if (enumerate_with_poll(&problem, filter_solution, pass_poll, &filter) == NQ_ERROR_MEMORY)
    fail(EXIT_SYSTEM, "out of memory");
  return filter.visited;
}
