// What the reader makes of a board file, as text that a test can compare.
#ifndef NQ_TESTS_SUPPORT_BOARD_OUTCOMES_H
#define NQ_TESTS_SUPPORT_BOARD_OUTCOMES_H

#include <fnmatch.h>
#include <string.h>

#include "boardfile/board_file.h"
#include "support/check.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const BoardFileOptions plain = {.has_flags = true};

static inline char *put_board(char *at, const Position *position) {
  for (int row = position->n - 1; row >= 0; row--) {
    for (int column = 0; column < position->n; column++)
      *at++ = position_symbol(position, row, column);
    if (row) *at++ = '/';
  }
  return at;
}

static inline const char *put_outcome(Position board, const BoardFileReport *report, void *text) {
  char *at = strchr(text, 0);
  if (at > (char *)text) *at++ = ' ';
  *(at = put_board(at, &board)) = 0;
  if (report->message[0]) sprintf(at, " (%s)", report->message);
  position_free(&board);
  return NULL;
}

// Each board as its rows from the top, as "-Q/x-", and any note in brackets; a space between
// boards; and the error, as "2: cause".
static inline const char *outcome_of_stream(FILE *stream, const BoardFileOptions *options) {
  static char text[2000];
  text[0] = 0;
  BoardFileReport report;
  nq_status status = board_file_each(stream, options, put_outcome, text, &report);
  if (status != NQ_OK) {
    assert_int_equal(status, NQ_ERROR_CONTENT);
    sprintf(strchr(text, 0), "%s%zu: %s", *text ? " " : "", report.line, report.message);
  }
  fclose(stream);
  return text;
}

static inline FILE *stream_of(const char *text) {
  return fmemopen((void *)text, strlen(text), "rb");
}

static inline const char *outcome_of_bytes(const char *bytes, size_t length) {
  return outcome_of_stream(fmemopen((void *)bytes, length, "rb"), &plain);
}

static inline const char *outcome(const char *text) {
  return outcome_of_stream(stream_of(text), &plain);
}

// A '*' in what is expected stands for any text.
static inline void assert_matches(const char *file, const char *found, const char *expected) {
  if (fnmatch(expected, found, FNM_NOESCAPE) != 0)
    fail_msg("\n%.300s\ngives '%s', not '%s'", file, found, expected);
}

static inline void assert_outcomes(const char *const cases[][2], size_t count) {
  for (size_t index = 0; index < count; index++)
    assert_matches(cases[index][0], outcome(cases[index][0]), cases[index][1]);
}

static inline void assert_all_read_as(const char *const files[], size_t count, const char *board) {
  for (size_t index = 0; index < count; index++)
    assert_matches(files[index], outcome(files[index]), board);
}

static inline const char *outcome_with(const BoardFileOptions *options, const char *text) {
  return outcome_of_stream(stream_of(text), options);
}

#endif
