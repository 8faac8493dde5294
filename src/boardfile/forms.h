// A line starts a form, whose cells make a table, whose shape says what board it is. Any other line
// is a caption.
#ifndef NQ_BOARDFILE_FORMS_H
#define NQ_BOARDFILE_FORMS_H

#include "boardfile/table.h"

// Each looks at the line under the cursor. If that is not its own, it returns false and moves
// nothing. Otherwise it reads on, and delivers boards or refuses the file: none gets a second try.
bool read_rows(Reader *reader);       // lines of cells: grids, and lists of columns
bool read_statements(Reader *reader); // atoms, assignments and values in brackets
bool read_fen(Reader *reader);
bool read_chess_squares(Reader *reader);

// ---- What a table stands for ----

// Delivers the boards of a table.
bool read_table(Reader *reader, Table table);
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

// ---- Values in brackets ----

// Whether the text opens a bracket, perhaps after the name of a type, as in "array([".
bool starts_brackets(const char *text);
// Adds the rows of the value at the cursor to the table, and steps past it. A list of tables is
// delivered instead, if the value `holds_boards`.
bool scan_brackets(Reader *reader, Table *table, bool holds_boards);
// Whether the cursor is at a brace with a name after it. Quoted numbers are a mapping instead.
bool starts_json_object(Reader *reader);
// Delivers the boards of the object at the cursor, and steps past it.
bool read_json_object(Reader *reader);
// The text of a quoted string, for the caller to free. Null after a failure.
char *decode_json_string(Reader *reader, const char *quote, size_t bytes);

// ---- Captions ----

// A rule or a piece of a frame, as "=====" or "+---+"; or "Columns 1 through 16:", with which
// Octave and MATLAB fold a long list.
bool is_border(const char *text);
// Words, with nothing among them that could be a row, a list, a square or a fact.
bool is_prose(const Reader *reader, const char *text);
// As "wall(1,2).", whatever its name.
bool holds_fact(const char *at, const char *end);
// Whether a name speaks of blocked squares or the like, so that its value is not the queens.
bool names_constraints(const char *name, size_t length);
// Whether the line is the "[[2]]" with which R heads an item of a list.
bool is_item_number(Reader *reader);
// Keeps the line under the cursor as the title of a grid that may follow.
void keep_title(Reader *reader);
// Refuses the line under the cursor for what keeps it from being a row.
void refuse_as_row(Reader *reader);
// For a line that starts no form: skips it, or refuses the file.
void skip_caption(Reader *reader);

#endif
