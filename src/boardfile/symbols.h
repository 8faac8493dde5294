// What stands for a square: the legend's symbols, then the usual ones.
#ifndef NQ_BOARDFILE_SYMBOLS_H
#define NQ_BOARDFILE_SYMBOLS_H

#include <stdbool.h>

enum { LEGEND_CAPACITY = 16, SYMBOL_CAPACITY = 16, NO_SQUARE = -1 };

typedef struct {
  struct {
    char symbol[SYMBOL_CAPACITY];
    int marks; // a Mark, or 0 for an empty square
  } entries[LEGEND_CAPACITY];
  int count;
} Legend;

// Adds an entry written as "X=queen". Returns null, or what it expected instead.
const char *legend_add(Legend *legend, const char *entry);

typedef struct {
  int length; // in bytes; 0 for no symbol
  int marks;
} Symbol;

Symbol legend_symbol(const Legend *legend, const char *text);
// Digits are left out, as they may be labels or columns too.
Symbol symbol_at(const Legend *legend, const char *text);
// The marks of a number that is taken for a square, or NO_SQUARE.
int number_marks(const Legend *legend, int number);

#endif
