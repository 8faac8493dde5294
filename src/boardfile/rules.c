// The rules that hold for every form. What a file says about a board may come before it or after
// it, so each rule is checked when a board is delivered, and again when the file ends.
#include "boardfile/forms.h"

#define NO_SUCH_SIZE "a board of size %d; sizes run from 1 to %d"
#define OTHER_SIZE "n is %d, but the board has %d rows"

// A size is for the boards below it, unless it follows squares that have none.
void state_size(Reader *reader, int n, size_t line) {
  Heading *heading = &reader->heading;
  int max_size = reader_max_size(reader);
  if (reader->size) end_draft(reader);
  if (n < 1 || n > max_size) refuse_at(reader, line, NO_SUCH_SIZE, n, max_size);
  if (heading->size_line && n != reader->size)
    refuse_at(reader, line, "size %d, but it was %d above", n, reader->size);
  heading->size_follows |= reader->draft && !reader->size;
  heading->size_line = line;
  heading->skipped = 0;
  reader->size = n;
}

static void check_lone_number(Reader *reader) {
  int number = reader->lone_number;
  if (reader->lone_line && number != reader->last_size && (size_t)number != reader->boards)
    refuse_at(reader, reader->lone_line, "%d is neither the size nor the count of the boards",
              number);
}

bool note_lone_number(Reader *reader, int number) {
  if (reader->lone_line) end_draft(reader);
  check_lone_number(reader);
  close_draft(reader);
  reader->lone_number = number;
  reader->lone_line = reader->line->number;
  reader_next_line(reader);
  return true;
}

void note_unlisted(Reader *reader, const char *text, size_t line) {
  if (reader->unlisted.line) return;
  reader->unlisted.line = line;
  snprintf(reader->unlisted.message, sizeof reader->unlisted.message,
           "'%.*s' is not understood, and the board is not whole; take it out, " OR_REMARK,
           shown_bytes(text, ""), text);
}

// Checks the text since the last board against a board of size n.
static void check_text(Reader *reader, int n, int traits) {
  const Heading *heading = &reader->heading;
  refuse_doubtful_title(reader);
  if (heading->blocked_line) refuse_at(reader, heading->blocked_line, HOW_TO_BLOCK);
  if ((reader->all_traits |= traits) & IS_LOOSE && reader->unlisted.line)
    refuse_at(reader, reader->unlisted.line, "%s", reader->unlisted.message);
  if (traits & SIZE_IS_INFERRED && heading->largest > n)
    refuse_at(reader, heading->largest_line, "the size may be %d or %d; add 'n = %d', or give %s",
              heading->largest, n, n, SIZE_OPTION(reader));
}

Position new_board(Reader *reader, size_t line, int n, int max_size) {
  end_draft(reader);
  if (n < 1 || n > max_size) refuse_at(reader, line, NO_SUCH_SIZE, n, max_size);
  if (reader->size && n != reader->size) refuse_at(reader, line, OTHER_SIZE, reader->size, n);
  Position board = reader_is_ok(reader) ? position_empty(n) : (Position){0};
  if (!board.n) out_of_memory(reader);
  return board;
}

bool deliver(Reader *reader, Position board, size_t line, int traits, const char *note) {
  if (reader->boards && (traits ^ reader->last_traits) & IS_PROBLEM)
    refuse_at(reader, line, "init, blocks, diags and num() cannot share a file with another form");
  check_text(reader, board.n, traits);
  if (reader->options->cuts_diagonals && !(traits & HAS_DIAGONALS))
    refuse_at(reader, 0, "%s needs a CSPLib file with 'diags = [...]'", CUT_OPTION(reader));
  if (!position_settle(&board)) out_of_memory(reader);
  if (!reader_is_ok(reader)) return position_free(&board), false;
  if (reader->lone_number == board.n) reader->lone_line = 0;
  if (reader->heading.size_follows) reader->size = 0;
  reader->heading = (Heading){0};
  reader->board_bytes = 0;
  reader->boards++;
  reader->last_size = board.n;
  reader->last_traits = traits;
  BoardFileReport report = {.line = line};
  snprintf(report.message, sizeof report.message, "%s", note);
  const char *cause = reader->visit(board, &report, reader->data);
  return !cause || refuse_at(reader, line, "%s", cause);
}

// A size that no board has followed must be that of the last board.
void end_size(Reader *reader) {
  end_draft(reader);
  size_t line = reader->heading.size_line;
  if (!line || !reader->boards) return;
  if (reader->size != reader->last_size)
    refuse_at(reader, line, OTHER_SIZE, reader->size, reader->last_size);
  reader->heading.size_line = 0;
  reader->last_traits &= ~SIZE_IS_INFERRED;
}

// A size with nothing else in the file is an empty board.
void end_file(Reader *reader) {
  end_size(reader);
  size_t line = reader->heading.size_line;
  if (line && !reader->heading.skipped)
    deliver(reader, new_board(reader, line, reader->size, reader->size), line, IS_LOOSE, "");
  check_lone_number(reader);
  check_text(reader, reader->last_size, reader->last_traits);
  if (!reader->boards && !reader->options->may_lack_boards) refuse(reader, "no board in the file");
}
