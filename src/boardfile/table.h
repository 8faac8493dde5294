// Rows of cells. Lines, brackets and atoms are all turned into these, and the shape of the table
// then says what board it is.
#ifndef NQ_BOARDFILE_TABLE_H
#define NQ_BOARDFILE_TABLE_H

#include <limits.h>

#include "boardfile/reader.h"

// A number, a blank, or SYMBOL plus the marks of a symbol.
typedef int Cell;
enum { BLANK = INT_MIN, SYMBOL, LARGEST_NUMBER = INT_MAX / 2 };

static inline bool is_number(Cell cell) { return cell >= -LARGEST_NUMBER; }

// Kinds of cell, as a set.
enum {
  HAS_BLANK = 1,
  HAS_HOLE = 2,    // a blank between two other cells
  HAS_SYMBOL = 4,  // as Q
  HAS_BIT = 8,     // a number that may be a square
  HAS_NUMBER = 16, // one that may not
  HAS_EMPTY = 32,  // a symbol or number for an empty square
  HAS_COLUMNS = 64 // numbers that are no squares, and more than a label
};

typedef struct {
  size_t line;
  int first, width;    // among the table's cells
  int lead, filled;    // how many blanks come first, and how many cells are not blank
  int lowest, highest; // of its numbers, but at most 1 and at least 0
  int axis;            // how many columns it numbers, if it may be an axis
  uint8_t has;
  char separator;      // or 0, where only spaces part the cells
  char empty;          // the first byte of its symbol for an empty square
  bool has_label : 1;  // its first cell is written as one: "3:" or "[3,]"
  bool has_run : 1;    // a word of several cells, as "..Q." or "2413"
  bool is_uneven : 1;  // separators part some cells, and spaces others
  bool is_numeral : 1; // its text is a single number
  bool is_dashes : 1;  // only dashes or underscores, so that it may be a rule
  bool is_framed : 1;  // its first bar cannot follow a blank cell, since those have a space
  bool is_plain : 1;   // one line, bare or in square brackets, with no name
  bool is_nested : 1;  // in brackets within brackets
  bool is_pair : 1;    // written as one: "3: 1" or "3-1"
} Row;

// Starts zeroed.
typedef struct {
  Row *rows;
  Cell *cells;
  int count, cell_count;
  size_t row_capacity, cell_capacity;
} Table;

// Each is false after a failure. A cell goes in the last row.
bool table_add_row(Reader *reader, Table *table, size_t line);
bool table_add_cell(Reader *reader, Table *table, Cell cell);
bool table_add_pair(Reader *reader, Table *table, int first, int second);
// Joins the rows from this one on, without their labels and outer blanks.
void table_join(Table *table, int row);
void table_free(Table *table);

// A view, which is neither added to nor freed.
static inline Table table_slice(Table table, int first, int count) {
  return (Table){table.rows + first, table.cells, .count = count};
}

static inline Row *table_last(const Table *table) { return &table->rows[table->count - 1]; }
static inline Cell *table_row(Table table, int row) { return table.cells + table.rows[row].first; }
// A row with the `has`, `lowest` and `highest` of them all.
Row table_summary(Table table);
// The marks of a cell that is taken for a square, or NO_SQUARE.
int cell_marks(const Reader *reader, Cell cell);

// ---- From text ----

// A whole number, perhaps written as "1.0" or "1e+00". Returns where it ends, or null.
const char *scan_integer(const char *text, int *number);
#define A_NUMBER "a whole number that fits a board"
// Adds the cells of a word, which has no space in it, to the last row. With `splits`, a word of
// digits gives a cell for each. Returns `end`, or else the first character that is no cell.
const char *scan_word(Reader *reader, Table *table, const char *at, const char *end, bool splits);
// Adds the text as a row, and returns null. If it is no row, returns where it stops being one.
const char *scan_row(Reader *reader, Table *table, const char *text, size_t line);
// The same, but only looks.
const char *row_fault(Reader *reader, const char *text);

#endif
