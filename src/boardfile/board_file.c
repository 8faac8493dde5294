// Each line either starts a form, which then reads on to its end, or is text.
#include "boardfile/board_file.h"

#include <sys/stat.h>

#include "boardfile/forms.h"

nq_status board_file_each(FILE *stream, const BoardFileOptions *options, VisitBoard *visit,
                          void *data, BoardFileReport *report) {
  Reader reader = {stream, options, &options->legend, visit, data, .numbering = FROM_UNKNOWN};
  reader_next_line(&reader);
  while (reader.line && reader_is_ok(&reader))
    if (!read_numerals(&reader) && !read_rows(&reader) && !read_chess(&reader))
      read_statements(&reader);
  end_file(&reader);
  while (reader.line) reader_next_line(&reader); // This frees what was read ahead of a failure.
  if (reader.utf16) iconv_close(reader.utf16);
  *report = reader.failure;
  return reader.status;
}

typedef struct {
  Position board;
  BoardFileReport report;
} OnlyBoard;

static const char *keep_only_board(Position board, const BoardFileReport *report, void *data) {
  OnlyBoard *only = data;
  if (!only->board.n) {
    *only = (OnlyBoard){board, *report};
    return NULL;
  }
  position_free(&board);
  return "a second board; only 'nq-board check' takes more than one";
}

nq_status board_file_read(FILE *stream, const BoardFileOptions *options, Position *position,
                          BoardFileReport *report) {
  OnlyBoard only = {0};
  struct stat facts;
  nq_status status = NQ_ERROR_CONTENT;
  *report = (BoardFileReport){0};
  if (fileno(stream) >= 0 && fstat(fileno(stream), &facts) == 0 && facts.st_size > MAX_BOARD_BYTES)
    snprintf(report->message, sizeof report->message, TOO_LARGE);
  else
    status = board_file_each(stream, options, keep_only_board, &only, report);
  if (status == NQ_OK) *report = only.report;
  if (status != NQ_OK) position_free(&only.board);
  *position = only.board;
  return status;
}
