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
  int marks[LEGEND_CAPACITY]; // Each is a Mark, or 0 for an empty square.
  int count;
} Legend;

// Adds an entry written as "X=queen". Returns null, or what it expected instead.
const char *legend_add(Legend *legend, const char *entry);

enum { BOARD_FILE_MAX_MIB = 256 }; // This is for one board. The largest labelled grid takes 81 MiB.

// What a file leaves unsaid. It starts zeroed.
typedef struct {
  Legend legend;
  int size;       // This is for the forms that may give none, and is 0 if unknown.
  int max_size;   // Forms that list their squares may go past NQ_BOARD_MAX_SIZE, up to this.
  bool has_flags; // Messages name the options of a command line, and not a call's arguments.
  bool may_lack_boards, cuts_diagonals;
  int first_diagonals; // How many of CSPLib's excluded diagonals to take, if they are cut.
  Progress *progress;  // This is optional. If it stops, so does reading, with NQ_STOPPED.
} BoardFileOptions;

typedef struct {
  size_t line; // Where the board or the fault is, from 1. It is 0 if no one line is at fault.
  // The cause of a failure. With a board it is empty, or says what else may have been meant.
  char message[256];
  int error; // This is errno, for NQ_ERROR_FILE.
} BoardFileReport;

// Takes a board, which it must free. Returns null, or a cause for which to refuse the file.
typedef const char *VisitBoard(Position board, const BoardFileReport *report, void *data);

#endif
