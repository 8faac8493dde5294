// What the parsers of the board file forms share: a cursor on plain text, and the first error.
#ifndef NQ_BOARD_READER_H
#define NQ_BOARD_READER_H

#include "board/board_file.h"

typedef struct {
  const char *text; // without comments; the only white space is ' ' and '\n'
  const char *at;
  Position *position;
  nq_status status;
  BoardFileError *error;
} Reader;

// Each of these records an error at the cursor's line and returns false.
__attribute__((format(printf, 2, 3))) bool reader_fail(Reader *reader, const char *format, ...);
// "expected <expected>, found <what is at the cursor>"
bool reader_expected(Reader *reader, const char *expected);
bool reader_out_of_memory(Reader *reader);

void reader_skip(Reader *reader, const char *characters);
// Steps past spaces and this literal, in either letter case, if it is next on the line.
bool reader_take(Reader *reader, const char *literal);
// A whole number, perhaps negative.
bool reader_number(Reader *reader, int *number);
// Makes the empty position, if that is a size that a board can have.
bool reader_start_board(Reader *reader, int n);

// The start of the line at or after `at` that holds more than spaces and separators, or "".
const char *filled_line(const char *at);
const char *next_filled_line(const char *line);

// For each form: whether a file with this first line is in it, and the parser of a whole file.
bool starts_grid(const char *line);
bool read_grid(Reader *reader);
bool starts_columns(const char *line);
bool read_columns(Reader *reader);
bool starts_statements(const char *line);
bool read_statements(Reader *reader);

#endif
