// A stream as lines of plain UTF-8 text, without comments. Blank lines are only counted.
#ifndef NQ_BOARDFILE_LINES_H
#define NQ_BOARDFILE_LINES_H

#include <iconv.h>

#include "boardfile/characters.h"

enum { CHUNK_BYTES = 1 << 13, MAX_BOARD_BYTES = BOARD_FILE_MAX_MIB << 20 };
#define TOO_LARGE "larger than %d MiB, the limit for one board", BOARD_FILE_MAX_MIB

typedef struct Line {
  struct Line *next;   // if it has been read
  size_t number;       // from 1
  const char *comment; // with its sign, or empty
  bool follows_blank;  // or a comment line
  char text[];
} Line;

// Starts zeroed, but for the first two.
typedef struct {
  FILE *stream;
  const BoardFileOptions *options;
  nq_status status; // the first failure is final, and later causes are dropped
  BoardFileReport failure;

  char chunk[CHUNK_BYTES]; // as read; a character that its end cuts in two stays in it
  size_t chunk_length;
  iconv_t decoder;
  bool is_utf16;
  char *text; // decoded; what is not yet in a line runs from `start` to a 0 at `end`
  size_t start, end, capacity;
  size_t count;       // of lines so far
  size_t board_bytes; // read since the last board

  const char *closer; // of the block comment that is open
  int depth;
  size_t opened_at;
  bool lacks_closer; // no "*%" is left in the stream
  char square_sign;  // of the last comment that could be squares
  size_t square_sign_line;
} Lines;

// A new line, for the caller to free. Null at the end, and after any failure.
Line *lines_next(Lines *lines);
void lines_free(Lines *lines);

// Each returns false.
__attribute__((format(printf, 4, 5))) bool lines_fail(Lines *lines, nq_status status, size_t line,
                                                      const char *format, ...);
#define lines_out_of_memory(lines) lines_fail(lines, NQ_ERROR_MEMORY, 0, "out of memory")

// Notes steps of work. False after any failure, or once the caller has asked to stop.
static inline bool lines_go_on(Lines *lines, size_t steps) {
  if (!progress_poll(lines->options->progress, steps)) lines->status = NQ_STOPPED;
  return lines->status == NQ_OK;
}

#endif
