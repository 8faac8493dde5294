// Rows of cells. Lines, brackets and JSON all become such a table, whose shape says what it holds.
#ifndef NQ_BOARDFILE_TABLE_H
#define NQ_BOARDFILE_TABLE_H

#include "boardfile/reader.h"

// A cell is a number, a blank, or SYMBOL plus the marks of a symbol.
typedef int Cell;
enum { BLANK = INT_MIN, SYMBOL, LARGEST_NUMBER = INT_MAX / 2 };
static inline bool is_number(Cell cell) { return cell >= -LARGEST_NUMBER; }

// The kinds of cell in a row form a set. A hole is a blank between two other cells. A bit is a
// number that may be a square, and HAS_NUMBER is for the others. HAS_EMPTY is for a "." or a "0".
enum { HAS_BLANK = 1, HAS_HOLE = 2, HAS_SYMBOL = 4, HAS_BIT = 8, HAS_NUMBER = 16, HAS_EMPTY = 32 };

typedef struct {
  size_t line;
  int first, width;       // Where its cells are, among the table's.
  int lead, filled, bits; // How many blanks come first, and how many cells are not blank, or bits.
  int lowest, highest; // The range of its numbers, widened to reach 1 from below and 0 from above.
  int axis;            // How many columns it numbers, if it may be an axis.
  uint8_t has;
  char separator;      // This is 0 where only spaces part the cells.
  char empty, cross;   // The first byte of its symbol for an empty square, and its x or X.
  bool axis_falls : 1; // As an axis it runs backwards, as in "d c b a".
  bool has_label : 1;  // Its first cell is written as a label, as in "3:" or "[3,]".
  bool has_run : 1;    // It has a word of several cells, as in "..Q." or "2413".
  bool is_uneven : 1;  // Separators part some of its cells, and spaces part others.
  bool is_dashes : 1;  // It has only dashes or underscores, so it may be a rule.
  bool is_framed : 1;  // Its first bar is a frame, since its blank cells have a space in them.
  bool is_plain : 1;   // It is one line, bare or in square brackets, with no name.
  bool is_list : 1;    // It has a name or square brackets, so by itself it is no pair.
  bool is_nested : 1;  // It is one row of a larger value in brackets.
  bool is_pair : 1;    // It is written as a pair, as in "3: 1" or "(3, 1)".
} Row;

// A table starts zeroed.
typedef struct {
  Row *rows;
  Cell *cells;
  int count, cell_count;
  size_t row_capacity, cell_capacity;
} Table;

// These return false after a failure. A cell goes in the last row.
bool table_add_row(Reader *reader, Table *table, size_t line);
bool table_add_cell(Reader *reader, Table *table, Cell cell);
// Joins the rows from this one on, without their labels and outer blanks.
void table_join(Table *table, int row);
void table_free(Table *table);
// A row with the `has`, `bits`, `cross`, `lowest` and `highest` of them all.
Row table_summary(Table table);
// A view of some rows, which is neither added to nor freed.
#define table_slice(table, first, length)                                                          \
  ((Table){(table).rows + (first), (table).cells, .count = (length)})
static inline Row *table_last(const Table *table) { return &table->rows[table->count - 1]; }
static inline Cell *table_row(Table table, int row) { return table.cells + table.rows[row].first; }

// ---- cells.c ----

// Reads a whole number, perhaps written as "1.0" or "1e+00". Returns where it ends, or null.
const char *scan_integer(const char *text, int *number);
#define A_NUMBER "a whole number that fits a board"
// Adds the squares of a string to the last row, or refuses it.
bool scan_string(Reader *reader, Table *table, const char *text, const char *end);
// Adds the text as a row, and returns null. If it is no row, returns where it stops being one.
const char *scan_row(Reader *reader, Table *table, const char *text, size_t line);
// The same, but it only looks. The row is zeroed if there is none.
const char *look_at_row(Reader *reader, const char *text, Row *row);
// Says that the text is no square, and how to make it one.
bool refuse_symbol(Reader *reader, size_t line, const char *text);

#endif
