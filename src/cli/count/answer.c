#include "cli/count/answer.h"

#include <stdlib.h>

#include "count/published.h"

enum { JSON_DIGITS = 6 };

void check_count(Session *session, const CountAnswer *answer, nq_status status) {
  session_clear(session);
  if (status == NQ_STOPPED && answer->has_total)
    fail(EXIT_INCOMPLETE, "stopped by %s while counting the symmetric solutions of size %d",
         stop_cause(session), answer->n);
  // The number is still printed, since it may be the published one that is wrong.
  if (answer->comparison == NOT_AS_PUBLISHED)
    note("%s", session->context.cause.text);
  else
    session_check(session, status);
}

void print_json(json_t *object) { print_json_to(JSON_DIGITS, object); }

void print_json_to(int digits, json_t *object) {
  char *text = allocated(json_dumps(allocated(object), JSON_REAL_PRECISION((size_t)digits)));
  print("%s\n", text);
  free(text);
  json_decref(object);
}

void append_json(json_t *array, json_t *value) {
  if (json_array_append_new(array, value) != 0) fail(EXIT_SYSTEM, "out of memory");
}

static json_t *row_json(const uint128 *counts, int n) {
  json_t *array = allocated(json_array());
  for (int column = 0; column < n; column++)
    append_json(array, json_string(decimal(counts[column]).text));
  return array;
}

static json_t *squares_json(const uint128 *squares, int n) {
  json_t *rows = allocated(json_array());
  for (int row = 0; row < n; row++) append_json(rows, row_json(squares + row * n, n));
  return rows;
}

static const char *standing_of(const CountAnswer *answer) {
  if (answer->comparison == NOT_PUBLISHED) return "unknown";
  return answer->unchanged_by ? "published" : published_standing(answer->n);
}

// A board may have millions of squares, which would take gigabytes as a tree of JSON values.
static void print_squares_member(const char *name, const Square *squares, size_t count) {
  if (!count) return;
  print(", \"%s\": [", name);
  for (size_t i = 0; i < count; i++)
    print("%s[%d, %d]", i ? ", " : "", squares[i].row, squares[i].column);
  print("]");
}

static json_t *light_rows_json(uint64_t rows) {
  json_t *array = allocated(json_array());
  for (; rows; rows &= rows - 1) append_json(array, json_integer(__builtin_ctzll(rows)));
  return array;
}

static void print_as_json(const CountQuestion *question, const CountAnswer *answer,
                          const nq_report *report, uint64_t confirmed) {
  static const char *const known[] = {[AS_PUBLISHED] = "match", [NOT_AS_PUBLISHED] = "mismatch"};
  static const char *const turns[] = {[HALF_TURN] = "half-turn", [QUARTER_TURN] = "quarter-turn"};
  int n = answer->n;
  json_t *object = allocated(
      json_pack("{si ss ss ss si sf ss? ss so* so* so* ss so* ss* so*}", "n", n, "count",
                decimal(count_asked_for(answer)).text, "engine", report->engine, "kernel",
                report->kernel, "threads", report->threads, "seconds", report->seconds, "known",
                known[answer->comparison], "standing", standing_of(answer), "columns",
                answer->kind == COUNT_BY_COLUMN ? row_json(answer->counts, n) : NULL, "squares",
                answer->kind == COUNT_BY_SQUARE ? squares_json(answer->counts, n) : NULL,
                "confirmed", confirmed ? json_integer((json_int_t)confirmed) : NULL, "version",
                NQ_VERSION, "unique", answer->kind == COUNT_UNIQUE ? json_true() : NULL, "symmetry",
                turns[answer->unchanged_by], "light_rows",
                question && question->light_rows ? light_rows_json(*question->light_rows) : NULL));
  char *members = allocated(json_dumps(object, JSON_EMBED | JSON_REAL_PRECISION(JSON_DIGITS)));
  print("{%s", members);
  if (question) {
    print_squares_member("placed", question->board.placed, question->board.placed_count);
    print_squares_member("blocked", question->board.blocked, question->board.blocked_count);
  }
  print("}\n");
  free(members);
  json_decref(object);
}

static void print_as_text(const CountAnswer *answer, bool with_size) {
  int n = answer->n;
  for (int line = 0; line < (answer->counts ? n : 1); line++) {
    if (with_size) print("%d ", n);
    if (!answer->counts)
      print("%s\n", decimal(count_asked_for(answer)).text);
    else if (answer->kind == COUNT_BY_COLUMN)
      print("%d %s\n", line, decimal(answer->counts[line]).text);
    else
      for (int column = 0; column < n; column++)
        print("%s%c", decimal(answer->counts[line * n + column]).text, column < n - 1 ? ' ' : '\n');
  }
}

ExitCode print_answer(const CountQuestion *question, const CountAnswer *answer,
                      const nq_report *report, uint64_t confirmed, AnswerForm form) {
  if (form == PRINT_JSON)
    print_as_json(question, answer, report, confirmed);
  else
    print_as_text(answer, form == PRINT_SIZE_AND_COUNT);
  print_flush();
  return answer->comparison == NOT_AS_PUBLISHED ? EXIT_CHECK_FAILED : EXIT_DONE;
}
