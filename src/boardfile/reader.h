// A cursor on the lines of a board file, and what the file has said so far.
#ifndef NQ_BOARDFILE_READER_H
#define NQ_BOARDFILE_READER_H

#include <iconv.h>
#include <limits.h>

#include "boardfile/characters.h"

enum { CHUNK_BYTES = 1 << 13, MAX_BOARD_BYTES = BOARD_FILE_MAX_MIB << 20, MAX_DEPTH = 16 };
#define TOO_DEEP "brackets more than %d deep", MAX_DEPTH
#define TOO_LARGE "larger than %d MiB, the limit for one board", BOARD_FILE_MAX_MIB

// A line that is not blank, in plain UTF-8. Lines count from 1, so elsewhere 0 stands for no line.
typedef struct TextLine {
  struct TextLine *next; // This is null until the next line has been read.
  size_t number;
  bool follows_blank; // A blank line or a comment is above it.
  char comment_sign;  // If this is not 0, the rest of the comment follows the text's end.
  char *text;
} TextLine;

typedef enum { FROM_UNKNOWN = -1, FROM_0, FROM_1 } Numbering; // The number of the first row.

// What the file has said since the last board.
typedef struct {
  int skipped; // Lines of text since the last board or size.
  char title[TITLE_CAPACITY];
  size_t doubtful_line;           // The title's line, if it is an error unless a grid follows.
  size_t size_line, blocked_line; // Where it gave a size, and where it spoke of blocked squares.
  size_t largest_line;
  int largest;       // The largest number in skipped text, which is on that line.
  bool size_follows; // The size came after its board, and does not hold for the next.
} Heading;

typedef struct {
  FILE *stream;
  const BoardFileOptions *options;
  const Legend *legend;
  VisitBoard *visit;
  void *data;
  nq_status status; // The first failure is final, and later causes are dropped.
  BoardFileReport failure;

  char bytes[CHUNK_BYTES], decoded[2 * CHUNK_BYTES]; // A chunk, as read and as UTF-8.
  size_t bytes_left, decoded_at, decoded_end, board_bytes, line_count;
  iconv_t utf16;      // This is null for UTF-8.
  const char *closer; // What closes the block comment that opened on `comment_line`.
  size_t comment_depth, comment_line;
  TextLine *line; // This is null at the end, and after a failure.
  const char *at; // The cursor, in that line's text.
  int depth;      // How many JSON values are open around it.

  Heading heading;
  struct Draft *draft;   // The squares that wait for the rest of their board, or null.
  int size;              // The size that the file last stated, or 0.
  bool has_pair_heading; // A heading such as "row,col" has been read.
  Numbering numbering;
  int lone_number; // A number by itself on `lone_line`, which must prove to be a size or a count.
  size_t lone_line, boards;
  size_t numeral_line;      // The last line of a list that runs down the page.
  BoardFileReport unlisted; // The refusal of the first text that the manual does not list.
  int last_size, last_traits, all_traits; // These describe the boards so far.
} Reader;

void reader_next_line(Reader *reader);
// Looks ahead, and returns null at the end.
TextLine *reader_line_below(Reader *reader, TextLine *line);
// Steps past spaces and line ends, and returns the character there, or 0 at the end.
char reader_peek(Reader *reader);
// Steps past spaces and line ends, and past this text if it is next.
bool reader_take(Reader *reader, const char *text);
// Notes steps of work. It is false after any failure, or once the caller has asked to stop.
bool reader_goes_on(Reader *reader, size_t steps);

#define reader_is_ok(reader) ((reader)->status == NQ_OK)
#define reader_line_number(reader) ((reader)->line ? (reader)->line->number : (reader)->line_count)
// The size that the file states, or else the caller, or else 0.
#define reader_size(reader) ((reader)->size ? (reader)->size : (reader)->options->size)
// The limit for the forms that list their squares.
#define reader_max_size(reader) MAX((reader)->options->max_size, NQ_BOARD_MAX_SIZE)

// Every failure returns false.
PRINTF_LIKE(4)
bool reader_fail(Reader *reader, nq_status status, size_t line, const char *format, ...);
#define out_of_memory(reader) reader_fail(reader, NQ_ERROR_MEMORY, 0, "out of memory")
#define refuse_at(reader, ...) reader_fail(reader, NQ_ERROR_CONTENT, __VA_ARGS__)
#define refuse(reader, ...) refuse_at(reader, reader_line_number(reader), __VA_ARGS__)
// Says what was expected, and what is at the cursor instead.
bool refuse_unexpected(Reader *reader, const char *expected);

// A message names an option as its caller knows it.
#define LEGEND(reader) ((reader)->options->has_flags ? "--legend" : "option legend")
#define SIZE_OPTION(reader) ((reader)->options->has_flags ? "-n" : "the argument n")
#define CUT_OPTION(reader) ((reader)->options->has_flags ? "--first-diagonals" : "first_diagonals")
#define OR_REMARK "or start the line with # to make it a remark"

#endif
