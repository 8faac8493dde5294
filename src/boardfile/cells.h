// Text to cells: a number, a word, a line.
#ifndef NQ_BOARDFILE_CELLS_H
#define NQ_BOARDFILE_CELLS_H

#include "boardfile/table.h"

enum { LONGEST_RUN = 10 }; // of digits that can all differ, as in "2413"

// A whole number, perhaps written as "1.0" or "1e+00". Returns where it ends, or null.
const char *scan_integer(const char *text, int *number);
// What scan_integer() wanted instead of this text.
const char *expected_number(const char *text);

// Adds the cells of a word, which has no space in it, to the last row. With `splits`, a word of
// digits gives a cell for each. Returns `end`, or else the first character that is no cell.
const char *scan_word(Reader *reader, Table *table, const char *at, const char *end, bool splits);

// Adds the text as a row, and returns null. If it is no row, returns where it stops being one.
const char *scan_row(Reader *reader, Table *table, const char *text, size_t line);
// The same, but only looks.
const char *row_fault(Reader *reader, const char *text);

// Says that the text is no square, and how to make it one.
bool refuse_symbol(Reader *reader, size_t line, const char *text);

#endif
