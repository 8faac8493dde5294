// What the reader of board files is given, and what it gives back.
#ifndef NQ_BOARDFILE_OPTIONS_H
#define NQ_BOARDFILE_OPTIONS_H

#include <stdio.h>

#include "base/progress.h"
#include "board/position.h"

enum { LEGEND_CAPACITY = 16, SYMBOL_CAPACITY = 16 };

// The user's own symbols for squares.
typedef struct {
  char symbols[LEGEND_CAPACITY][SYMBOL_CAPACITY];
  int marks[LEGEND_CAPACITY]; // a Mark, or 0 for an empty square
  int count;
} Legend;

// Adds an entry written as "X=queen". Returns null, or what it expected instead.
const char *legend_add(Legend *legend, const char *entry);

// For one board; the largest labelled grid takes 81 MiB. A JSON object is held whole, as a tree.
enum { BOARD_FILE_MAX_MIB = 256, JSON_MAX_MIB = 64 };

// What a file leaves unsaid. Starts zeroed.
typedef struct {
  Legend legend;
  int size;     // for the forms that may give none; 0 if unknown
  int max_size; // for the forms that list squares, if more than NQ_BOARD_MAX_SIZE is wanted
  bool may_lack_boards;
  bool cuts_diagonals;
  int first_diagonals; // how many of CSPLib's excluded diagonals to take, if they are cut
  Progress *progress;  // optional; if it stops, so does reading, with NQ_STOPPED
} BoardFileOptions;

typedef struct {
  size_t line; // of the board or the fault, from 1; 0 if the fault is in no one line
  // The cause of a failure. With a board it is empty, or says what else may have been meant.
  char message[256];
  int error; // errno, for NQ_ERROR_FILE
} BoardFileReport;

// Takes a board, which it must free. Returns null, or a cause for which to refuse the file.
typedef const char *VisitBoard(Position board, const BoardFileReport *report, void *data);

#endif
