// Bipartite matching by augmenting paths, each found breadth first.
#include "search/matching.h"

#include <string.h>

#include "run/ordered.h"

enum { NONE = -1, ARRAYS = 4 };

typedef struct {
  int *row_of, *column_of; // the matching
  int *reached_from;       // for each column, the row from which this search came to it
  int *queue;              // of rows
} Matching;

size_t matching_scratch_bytes(int rows) { return ARRAYS * (size_t)rows * sizeof(int); }

// Each row on the way to this free column takes the next column, and gives up its own.
static void shift_along(const Matching *matching, int column) {
  while (column != NONE) {
    int row = matching->row_of[column] = matching->reached_from[column];
    int given_up = matching->column_of[row];
    matching->column_of[row] = column;
    column = given_up;
  }
}

static bool match_row(const Matching *matching, const Cover *cover, int first) {
  memset(matching->reached_from, NONE, (size_t)cover->rows * sizeof(int));
  matching->queue[0] = first;
  for (int head = 0, tail = 1; head < tail; head++) {
    int row = matching->queue[head];
    for (int member = cover->start[row]; member < cover->start[row + 1]; member++) {
      int column = cover->lines_of[cover->members[member]][1] - cover->rows;
      if (matching->reached_from[column] != NONE) continue;
      matching->reached_from[column] = row;
      if (matching->row_of[column] == NONE) {
        shift_along(matching, column);
        return true;
      }
      matching->queue[tail++] = matching->row_of[column];
    }
  }
  return false;
}

bool rows_can_be_matched(const Cover *cover, const atomic_bool *stop, void *scratch) {
  int rows = cover->rows, *arrays = memset(scratch, NONE, matching_scratch_bytes(rows));
  Matching matching = {arrays, arrays + rows, arrays + 2 * rows, arrays + 3 * rows};
  for (int row = 0; row < rows && !is_stopped(stop); row++)
    if (!match_row(&matching, cover, row)) return false;
  return true;
}
