// Board files, in the forms that docs/board-files.md describes.
#ifndef NQ_BOARD_BOARD_FILE_H
#define NQ_BOARD_BOARD_FILE_H

#include <stdio.h>

#include "board/position.h"

// The largest labelled grid takes 81 MiB.
enum { BOARD_FILE_MAX_MIB = 256 };

typedef struct {
  size_t line; // from 1; 0 if the fault is in no one line
  char cause[200];
} BoardFileError;

// Reads a stream to its end. On failure there is no position to free, `error` says why, and the
// status is NQ_ERROR_ARGUMENT for the content, NQ_ERROR_SYSTEM for I/O, or NQ_ERROR_MEMORY.
nq_status board_file_read(FILE *stream, Position *position, BoardFileError *error);

#endif
