// What the forms share: a cursor on the lines, what the file has said so far, and the way to hand
// over a board.
#ifndef NQ_BOARDFILE_READER_H
#define NQ_BOARDFILE_READER_H

#include "boardfile/lines.h"

// The number of the first row and column.
typedef enum { FROM_UNKNOWN = -1, FROM_0, FROM_1 } Numbering;

// What has been met since the last board.
typedef struct {
  int captions; // or since a size
  char title[TITLE_CAPACITY];
  BoardFileReport doubt; // why the title is an error, unless a grid follows it
  size_t size_line;      // of an "n = 8"
  char cross;            // x or X, if a symbol was one
  bool has_diagonals;
} Heading;

typedef struct {
  const BoardFileOptions *options;
  const Legend *legend;
  VisitBoard *visit;
  void *data;

  Lines lines;
  Line *line;     // null at the end, and after a failure
  const char *at; // in its text

  Heading heading;
  int size; // as the file last stated it, or 0
  Numbering numbering;
  int last_size; // of the board before, or 0
} Reader;

// ---- The cursor ----

void reader_next_line(Reader *reader);
// Looks ahead. Null at the end.
Line *reader_line_below(Reader *reader, Line *line);
size_t reader_line_number(const Reader *reader);
// Steps past spaces and line ends, and returns the character there; 0 at the end.
char reader_peek(Reader *reader);
// Steps past spaces, line ends and this text, if it is next.
bool reader_take(Reader *reader, const char *text);

// ---- Failures, each of which returns false ----

static inline bool reader_is_ok(const Reader *reader) { return reader->lines.status == NQ_OK; }
#define refuse_at(reader, ...) lines_fail(&(reader)->lines, NQ_ERROR_CONTENT, __VA_ARGS__)
#define refuse(reader, ...) refuse_at(reader, reader_line_number(reader), __VA_ARGS__)
// "expected <expected>, found <what is at the cursor>"
bool refuse_unexpected(Reader *reader, const char *expected);
// Says that the text is no square, and how to make it one.
bool refuse_symbol(Reader *reader, size_t line, const char *text);
// True, if there is no doubt of the title.
bool refuse_doubtful_title(Reader *reader);

// ---- Boards ----

// For the forms that list squares.
static inline int reader_max_size(const Reader *reader) {
  int wanted = reader->options->max_size;
  return wanted > NQ_BOARD_MAX_SIZE ? wanted : NQ_BOARD_MAX_SIZE;
}

// For a form that gives none: the file's, else the caller's, else 0.
static inline int reader_size(const Reader *reader) {
  return reader->size ? reader->size : reader->options->size;
}

#define NO_SUCH_SIZE "a board of size %d; sizes run from 1 to %d"
// An empty board, which must be passed to reader_deliver(). Its size is 0 after a failure.
Position reader_new_board(Reader *reader, size_t line, int n, int max_size);
// Hands the board over with the note, which may be empty; or frees it, after a failure.
bool reader_deliver(Reader *reader, Position board, size_t line, const char *note);

#endif
