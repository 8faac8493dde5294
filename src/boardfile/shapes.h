// What a table stands for, by its shape: a grid, pairs of row and column, or lists of columns.
#ifndef NQ_BOARDFILE_SHAPES_H
#define NQ_BOARDFILE_SHAPES_H

#include "boardfile/table.h"

// Delivers the boards of a table, or of several that brackets held.
bool read_tables(Reader *reader, Table table);

// The rows below the table's axis, and below a number that is its title.
Table grid_body(Table table);
// The size of the grid that the whole table is, or 0. `axis` is the width of an axis below it.
int grid_size(Reader *reader, Table table, int axis);
// Delivers that grid. If there is none, says why.
bool read_grid(Reader *reader, Table table, int axis);
// Whether the table is a grid or a failed one, and so no lists.
bool is_meant_as_grid(Table table);

// Whether the numbers, taken together and each row without `labels`, are the columns of one board.
bool are_distinct_columns(Reader *reader, Table table, int labels);
// Whether an axis above lists of columns shows that they start with labels.
bool has_numbered_lists(Table table);

// The size of a board on which these pairs are the queens. Fails for a partial board without one.
int size_for_pairs(Reader *reader, Table pairs, Numbering numbering);
// Marks the square of each pair, which has the row first.
void mark_pairs(Reader *reader, Position *board, Table pairs, Numbering numbering, Mark mark);

#endif
