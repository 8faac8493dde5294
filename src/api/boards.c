// The boards in a file. The reader speaks of lines, and this adds the file's name.
#include <errno.h>

#include "api/questions.h"
#include "boardfile/board_file.h"

typedef struct {
  Context *context;
  BoardSource source;
  bool owns_stream, has_noted;
  nq_status status; // of a board that was refused here
  VisitBoard *visit;
  void *data;
} Reading;

static nq_status begin_reading(Reading *reading) {
  BoardSource *source = &reading->source;
  context_begin(reading->context);
  source->options.progress = &reading->context->progress;
  source->options.has_flags = reading->context->option_prefix != NULL;
  reading->owns_stream = !source->stream;
  if (!source->stream) source->stream = fopen(source->name, "rbe");
  return source->stream ? NQ_OK : file_failure(reading->context, source->name, errno);
}

// Only the first note is passed on, since a file's boards are alike.
static nq_status accept_board(Reading *reading, int n, const BoardFileReport *report) {
  const BoardSource *source = &reading->source;
  if (report->message[0] && !reading->has_noted)
    context_note(reading->context, "%s: %s", source->name, report->message);
  reading->has_noted |= report->message[0] != 0;
  if (n > source->options.max_size)
    return failure(reading->context, NQ_ERROR_CONTENT, "%s: size %d is past the limit of %d",
                   source->name, n, source->options.max_size);
  if (source->options.size && n != source->options.size)
    return failure(reading->context, NQ_ERROR_CONTENT, "%s has size %d, not %d; drop the size",
                   source->name, n, source->options.size);
  return NQ_OK;
}

static nq_status close_source(const Reading *reading, nq_status status,
                              const BoardFileReport *report) {
  const BoardSource *source = &reading->source;
  if (ferror(source->stream))
    status = file_failure(reading->context, source->name, report->error);
  else if (status != NQ_OK && report->line)
    failure(reading->context, status, "%s: line %zu: %s", source->name, report->line,
            report->message);
  else if (status != NQ_OK && report->message[0])
    failure(reading->context, status, "%s: %s", source->name, report->message);
  if (reading->owns_stream) fclose(source->stream);
  return status;
}

nq_status ask_board(Context *context, BoardSource source, Position *position) {
  Reading reading = {context, .source = source};
  *position = (Position){0};
  nq_status status = begin_reading(&reading);
  if (status != NQ_OK) return context_end(context, status);
  BoardFileReport report;
  status = board_file_read(reading.source.stream, &reading.source.options, position, &report);
  status = close_source(&reading, status, &report);
  if (status == NQ_OK) status = accept_board(&reading, position->n, &report);
  if (status != NQ_OK) position_free(position);
  return context_end(context, status);
}

static const char *visit_accepted(Position board, const BoardFileReport *report, void *data) {
  Reading *reading = data;
  reading->status = accept_board(reading, board.n, report);
  if (reading->status == NQ_OK) return reading->visit(board, report, reading->data);
  position_free(&board);
  return "";
}

nq_status ask_boards(Context *context, BoardSource source, VisitBoard *visit, void *data) {
  Reading reading = {context, source, .visit = visit, .data = data};
  nq_status status = begin_reading(&reading);
  if (status != NQ_OK) return context_end(context, status);
  BoardFileReport report;
  status = board_file_each(reading.source.stream, &reading.source.options, visit_accepted, &reading,
                           &report);
  if (reading.status != NQ_OK) report = (BoardFileReport){0}; // it has its cause already
  return context_end(context, close_source(&reading, status, &report));
}
