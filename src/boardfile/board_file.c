// Each line either starts a form, which then reads on to its end, or is a caption.
#include "boardfile/board_file.h"

#include <sys/stat.h>

#include "boardfile/forms.h"

// A size that no board has followed is an empty board, or else the size of the last one.
static void read_end(Reader *reader) {
  size_t line = reader->heading.size_line;
  refuse_doubtful_title(reader);
  if (line && reader->size && reader->last_size && reader->size != reader->last_size)
    refuse_at(reader, line, "n is %d, but the board has %d rows", reader->size, reader->last_size);
  if (reader->last_size) return;
  if (line && !reader->heading.captions)
    reader_deliver(reader, reader_new_board(reader, line, reader->size, reader->size), line, "");
  else if (!reader->options->may_lack_boards)
    refuse(reader, "no board in the file");
}

nq_status board_file_each(FILE *stream, const BoardFileOptions *options, VisitBoard *visit,
                          void *data, BoardFileReport *report) {
  Reader reader = {options, &options->legend, visit, data, .numbering = FROM_UNKNOWN};
  reader.lines = (Lines){.stream = stream, .options = options};
  reader.line = lines_next(&reader.lines);
  while (reader.line && reader_is_ok(&reader)) {
    reader.at = reader.line->text;
    if (!read_rows(&reader) && !read_chess_squares(&reader) && !read_fen(&reader) &&
        !read_statements(&reader))
      skip_caption(&reader);
  }
  read_end(&reader);
  while (reader.line) reader_next_line(&reader); // frees what was read ahead of a failure
  lines_free(&reader.lines);
  *report = reader_is_ok(&reader) ? (BoardFileReport){0} : reader.lines.failure;
  return reader.lines.status;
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
